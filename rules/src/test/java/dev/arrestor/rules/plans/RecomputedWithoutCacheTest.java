package dev.arrestor.rules.plans;

import dev.arrestor.rules.testing.RuleTester;
import dev.arrestor.rules.testing.VerdictTester;
import org.junit.jupiter.api.Test;

class RecomputedWithoutCacheTest {
  private final RuleTester tester = RuleTester.of(RecomputedWithoutCache.class);

  @Test
  void reportsTheSecondActionOnce() {
    tester
        .check(
            """
            Dataset<Row> laid = spark.table("farm.eggs").join(spark.table("farm.hens"), "hen");
            laid.where("whole").write().parquet("whole");
            laid.groupBy("barn").count().write().parquet("barns"); // expect: parquet
            laid.write().json("all");
            """)
        .only()
        .message("the join runs a second time")
        .related("join");
  }

  @Test
  void reportsAnRddThatIsMappedTwice() {
    tester.check(
        """
        JavaRDD<Integer> weights = sc.textFile("eggs.txt").map(Integer::parseInt);
        long total = weights.reduce(Integer::sum);
        System.out.println(total / weights.count()); // expect: count
        """);
  }

  @Test
  void seesThatACacheIsGone() {
    tester.check(
        """
        Dataset<Row> totals = spark.table("farm.eggs").groupBy("barn").count().cache();
        totals.write().parquet("a");
        totals.unpersist();
        totals.write().parquet("b");
        totals.write().parquet("c"); // expect
        """);
  }

  @Test
  void leavesWorkThatIsNotRepeated() {
    tester.check(
        """
        Dataset<Row> eggs = spark.table("farm.eggs");
        Dataset<Row> shares = eggs.withColumn("all", sum("weight").over(Window.partitionBy("barn")));
        System.out.println(shares.count());
        shares.write().parquet("shares");
        Dataset<Row> saved = eggs.groupBy("barn").count().localCheckpoint();
        saved.write().parquet("a");
        saved.write().parquet("b");
        Dataset<Row> hens = spark.read().jdbc("jdbc:h2:farm", "hens", new Properties());
        long before = hens.count();
        eggs.write().mode("append").jdbc("jdbc:h2:farm", "hens", new Properties());
        System.out.println(hens.count() - before);
        """);
  }

  @Test
  void aCacheReadsFewerRecords() {
    VerdictTester.of(RecomputedWithoutCache.class)
        .check(
            """
            Dataset<Row> totals = spark.read().schema("barn STRING").csv("s3a://farm/eggs").groupBy("barn").count();
            totals.write().parquet("a");
            totals.write().json("b"); // expect
            """)
        .allConfirmed();
  }

  @Test
  void followsAUdfOnlyToActionsThatNeedItsColumn() {
    tester
        .check(
            """
            UserDefinedFunction grade = udf((UDF1<String, Integer>) String::hashCode, DataTypes.IntegerType);
            Dataset<Row> graded = spark.table("farm.eggs").withColumn("grade", grade.apply(col("id")));
            graded.write().parquet("all");
            graded.groupBy("barn").count().write().parquet("barns");
            graded.select(col("grade").plus(1).as("next")).write().parquet("next"); // expect
            """)
        .only()
        .message("the UDF");
  }

  @Test
  void knowsThatAnRddReusesItsShuffle() {
    tester.check(
        """
        JavaPairRDD<String, Integer> counts =
            sc.textFile("eggs.txt").mapToPair(hen -> new Tuple2<>(hen, 1)).reduceByKey(Integer::sum);
        counts.saveAsTextFile("counts");
        System.out.println(counts.collectAsMap());
        """);
  }

  @Test
  void leavesALimitedRunAndOneThatOnlyDebugs() {
    tester.check(
        """
        org.slf4j.Logger log = org.slf4j.LoggerFactory.getLogger("farm");
        Dataset<Row> laid = spark.table("farm.eggs").join(spark.table("farm.hens"), "hen");
        if (log.isDebugEnabled()) laid.write().json("debug");
        laid.limit(5).collectAsList();
        laid.write().parquet("all");
        """);
  }

  @Test
  void followsTheArmThatRanTheFirstAction() {
    tester.check(
        """
        static void sorted(JavaSparkContext sc, boolean inOrder) {
          JavaRDD<String> eggs = sc.textFile("eggs").filter(egg -> !egg.isEmpty());
          if (!inOrder) {
            eggs = eggs.mapToPair(egg -> new Tuple2<>(egg, 1)).sortByKey().keys();
            System.out.println(eggs.collect());
          }
          eggs.saveAsTextFile("out");
        }
        static Dataset<Row> store(SparkSession spark, Dataset<Row> totals, Runnable check) {
          try {
            check.run();
            return totals;
          } catch (RuntimeException failure) {
            totals.write().parquet("rejects");
            return spark.emptyDataFrame();
          }
        }
        static long stored(SparkSession spark, Runnable check) {
          return store(spark, spark.table("farm.eggs").groupBy("barn").count(), check).count();
        }
        static void audited(SparkSession spark, boolean audit) {
          Dataset<Row> totals = spark.table("farm.eggs").groupBy("barn").count();
          if (audit) {
            totals.write().parquet("audit");
            totals = totals.where("count > 1");
          }
          totals.write().parquet("out"); // expect
        }
        """);
  }

  @Test
  void showsBothCallsOfAHelperAndBlamesTheHeaviestStep() {
    tester
        .check(
            """
        static void save(Dataset<Row> rows, String path) {
          rows.write().parquet(path); // expect
        }
        static void report(SparkSession spark) {
          Dataset<Row> totals = spark.table("farm.eggs").groupBy("barn").count()
              .filter((FilterFunction<Row>) row -> row.getLong(1) > 1);
          save(totals, "a");
          save(totals, "b");
        }
        """)
        .only()
        .message("the aggregation")
        .related("save");
  }

  @Test
  void knowsThatADatasetsRddKeepsItsShuffleFiles() {
    tester
        .check(
            """
        Dataset<Row> eggs = spark.table("farm.eggs").join(spark.table("farm.hens"), "hen");
        Dataset<Row> totals = eggs.groupBy("barn").count();
        totals.toJavaRDD().saveAsTextFile("a");
        totals.toJavaRDD().saveAsTextFile("b"); // expect
        eggs.write().orc("c"); // expect
        """)
        .get(1)
        .message("the join");
  }

  @Test
  void reportsTheUsualPathBeforeAFailures() {
    tester.check(
        """
        static void report(SparkSession spark, Runnable check) {
          Dataset<Row> totals = spark.table("farm.eggs").groupBy("barn").count();
          totals.write().orc("a");
          try {
            check.run();
          } catch (RuntimeException failure) {
            totals.write().orc("rejects");
          }
          totals.write().orc("b"); // expect
        }
        """);
  }

  @Test
  void leavesAnEmptyWriteAndAPathThatSkipsTheWork() {
    tester.check(
        """
        static void create(SparkSession spark) {
          Dataset<Row> totals = spark.table("farm.eggs").groupBy("barn").count();
          totals.limit(0).write().orc("a");
          totals.where("1 = 0").write().orc("b");
          totals.write().mode("append").orc("a");
        }
        static void either(SparkSession spark, boolean together) {
          Dataset<Row> totals = spark.table("farm.eggs").groupBy("barn").count();
          Dataset<Row> all = spark.table("farm.totals");
          if (together) all = all.union(totals);
          all.write().orc("a");
          if (!together) totals.write().orc("b");
        }
        """);
  }
}
