package dev.arrestor.rules.closures;

import dev.arrestor.rule.Severity;
import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class SparkInClosureTest {
  private final RuleTester tester = RuleTester.of(SparkInClosure.class);

  @Test
  void reportsTheFirstUseOfEachChain() {
    tester
        .check(
            """
        Dataset<Row> prices = spark.table("prices");
        spark.udf().register("price", (UDF1<String, Long>) sku -> prices.where(col("sku").equalTo(sku)).count(), DataTypes.LongType); // expect: where
        sc.textFile("paths").foreachPartition(paths -> paths.forEachRemaining(path -> spark.read().text(path))); // expect: read
        """)
        .get(0)
        .severity(Severity.ERROR)
        .related("register");
  }

  @Test
  void aHelpersBranchIsOnlyAWarning() {
    tester
        .check(
            """
        static String name(String id, SparkSession spark) {
          if (id.isEmpty()) { return spark.table("names").first().getString(0); } // expect: table
          return id;
        }
        void run(JavaRDD<String> ids, SparkSession spark) { ids.map(id -> name(id, spark)).count(); }
        """)
        .only()
        .severity(Severity.WARNING);
  }

  @Test
  void leavesDriverCodeAndSparksOwnSharing() {
    tester.check(
        """
        Broadcast<String> prefix = sc.broadcast("p");
        sc.textFile("a").map(line -> prefix.value() + line + TaskContext.getPartitionId()).take(3).forEach(name -> spark.table(name).show());
        """);
  }

  @Test
  void leavesALazyGetterThatTheDriverHasCalled() {
    tester.check(
        """
     static class Total implements java.io.Serializable {
       transient SparkSession spark;
       Long rows;
       long get() { if (rows == null) { rows = spark.table("all").count(); } return rows; }
     }
     void run(JavaRDD<Long> counts, Total total) { total.get(); counts.map(n -> n / total.get()).count(); }
     """);
  }

  @Test
  void leavesTheGuardedPathOfAnObjectThatMayHoldAnRdd() {
    tester.check(
        """
        static class Values implements Serializable {
          JavaRDD<String> rdd;
          List<String> local;
          transient boolean remote;
          void setRemote() { remote = true; }
          List<String> get() {
            if (local != null) { return local; }
            if (remote) { throw new IllegalStateException(); }
            return rdd.collect();
          }
        }
        static long known(String id, JavaRDD<String> all) {
          if (id == null) { throw new IllegalArgumentException(); }
          if (id.isEmpty()) { return 0; }
          return all.count(); // expect: count
        }
        static void run(JavaRDD<String> ids, Values values, JavaRDD<String> all) {
          ids.map(id -> values.get().size()).count();
          ids.map(id -> known(id, all)).count();
        }
        """);
  }

  @Test
  void aTaskAlwaysHasAContext() {
    tester.check(
        """
        sc.textFile("paths").foreach(path -> {
          if (org.apache.spark.TaskContext.get() == null) { spark.table("a").show(); }
          if (org.apache.spark.TaskContext.get() != null) { spark.table("b").show(); } // expect: table
        });
        """);
  }
}
