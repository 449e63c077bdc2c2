package dev.arrestor.rules.closures;

import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class AccumulatorMiscountTest {
  private final RuleTester tester = RuleTester.of(AccumulatorMiscount.class);

  @Test
  void aSortRunsItsInputTwice() {
    tester
        .check(
            """
        var seen = sc.sc().longAccumulator();
        sc.textFile("a").map(row -> { seen.add(1); return row; }).sortBy(row -> row, true, 2).saveAsTextFile("b");
        System.out.println(seen.value()); // expect: value
        """)
        .only()
        .message("more than once")
        .related("sortBy");
  }

  @Test
  void leavesExclusiveActionsAndAccumulatorsFromOutside() {
    tester.check(
        """
        void run(JavaSparkContext sc, boolean flag, org.apache.spark.util.LongAccumulator given) {
          var seen = sc.sc().longAccumulator();
          JavaRDD<String> rows = sc.textFile("a").map(row -> { seen.add(1); given.add(1); return row; });
          System.out.println(given.value());
          if (flag) { rows.saveAsTextFile("b"); } else { rows.count(); }
          System.out.println(seen.value());
        }
        """);
  }

  @Test
  void aCountRunsNoUdf() {
    tester.check(
        """
        var seen = spark.sparkContext().longAccumulator();
        var noted = udf((UDF1<String, String>) name -> { seen.add(1); return name; }, DataTypes.StringType);
        Dataset<Row> names = spark.table("people").withColumn("name", noted.apply(col("name")));
        names.count();
        System.out.println(seen.value()); // expect: value
        names.write().json("names");
        System.out.println(seen.value());
        """);
  }

  @Test
  void aMaximumIsTheSameAfterASecondRun() {
    tester.check(
        """
        static class Peak extends org.apache.spark.util.AccumulatorV2<Long, Long> {
          long most;
          public void add(Long x) { most = Math.max(most, x); }
          public void merge(org.apache.spark.util.AccumulatorV2<Long, Long> other) { add(other.value()); }
          public Long value() { return most; }
          public boolean isZero() { return most == 0; }
          public void reset() { most = 0; }
          public Peak copy() { Peak copy = new Peak(); copy.add(most); return copy; }
        }
        static long run(JavaSparkContext sc) {
          Peak peak = new Peak();
          sc.sc().register(peak);
          JavaRDD<String> rows = sc.textFile("a").map(row -> { peak.add((long) row.length()); return row; });
          rows.saveAsTextFile("b");
          rows.saveAsTextFile("c");
          return peak.value();
        }
        """);
  }

  @Test
  void leavesABaselineForALaterValue() {
    tester.check(
        """
        var seen = sc.sc().longAccumulator();
        JavaRDD<String> rows = sc.textFile("a").map(row -> { seen.add(1); return row; });
        long before = seen.value();
        long total = seen.value(); // expect: value
        System.out.println(total);
        rows.saveAsTextFile("b");
        System.out.println(seen.value() - before);
        """);
  }
}
