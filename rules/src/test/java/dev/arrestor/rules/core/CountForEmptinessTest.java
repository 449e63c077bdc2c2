package dev.arrestor.rules.core;

import dev.arrestor.model.repair.Remedy;
import dev.arrestor.rules.testing.FixTester;
import dev.arrestor.rules.testing.Fixture;
import dev.arrestor.rules.testing.RuleTester;
import dev.arrestor.rules.testing.VerdictTester;
import org.junit.jupiter.api.Test;

class CountForEmptinessTest {
  private final RuleTester tester = RuleTester.of(CountForEmptiness.class);

  @Test
  void reportsEveryWayOfTestingForEmptiness() {
    tester
        .check(
            """
            Dataset<Row> rows = spark.table("farm.eggs");
            boolean some = 1 <= rows.count(); // expect: count
            boolean none = !(rows.count() > 0L); // expect: count
            long lines = sc.textFile("eggs.txt").count(); // expect: count
            if (lines == 0) return;
            """)
        .get(0)
        .message("every row of rows")
        .help("isEmpty()");
  }

  @Test
  void leavesCountsThatAreNumbersOrCheap() {
    tester.check(
        """
        Dataset<Row> rows = spark.table("farm.eggs");
        boolean single = rows.count() == 1;
        boolean few = rows.limit(1).select("id").count() > 0;
        long total = rows.count();
        if (total > 0) System.out.println(total);
        """);
  }

  @Test
  void leavesOnlyTheCountThatFillsACache() {
    tester.check(
        """
        Dataset<Row> rows = spark.table("farm.eggs").cache();
        boolean some = rows.count() > 0;
        boolean still = rows.count() > 0; // expect
        """);
  }

  @Test
  void needsEveryCallerOfAHelperToAgree() {
    tester.check(
        """
        static long size(Dataset<Row> rows) { return rows.count(); }
        static boolean any(SparkSession spark) { return size(spark.table("farm.eggs")) > 0; }
        static long dozens(SparkSession spark) { return size(spark.table("farm.eggs")) / 12; }
        """);
  }

  @Test
  void offersNoFixWhereASortIsBuried() {
    tester
        .check(
            """
            boolean some = spark.table("farm.eggs").orderBy("laid").select("id").count() > 0; // expect
            """)
        .only()
        .help("before they are sorted")
        .noFix();
  }

  @Test
  void advisesTakeBeforeDatasetsHadIsEmpty() {
    tester
        .check(
            Fixture.of(
                    """
            boolean some = spark.table("farm.eggs").count() > 0; // expect
            """)
                .spark("2.3"))
        .only()
        .help("takeAsList(1)")
        .fix(Remedy.Safety.SAFE);
  }

  @Test
  void testsTheUnsortedRows() {
    FixTester.of(CountForEmptiness.class)
        .fix(
            """
            Dataset<Row> rows = spark.table("farm.eggs");
            boolean some = rows.orderBy("laid").count() > 0; // expect
            """)
        .safe()
        .contains("!rows.isEmpty()");
  }

  @Test
  void sparkReadsFewerRecordsForIsEmpty() {
    VerdictTester.of(CountForEmptiness.class)
        .check(
            """
            boolean some = spark.read().schema("id INT").csv("s3a://farm/eggs").count() > 0; // expect
            """)
        .allConfirmed();
  }

  @Test
  void leavesRowsThatEveryBranchLimitsOrCaches() {
    tester.check(
        """
        static boolean any(SparkSession spark, boolean old) {
          Dataset<Row> few = old ? spark.table("a").limit(1) : spark.table("b").limit(9).distinct();
          Dataset<Row> kept = old ? spark.table("c").cache() : spark.table("d").cache();
          return few.count() > 0 && kept.count() > 0;
        }
        """);
  }

  @Test
  void leavesACountThatOtherThingsNeedToRun() {
    tester.check(
        """
        static void check(SparkSession spark, JavaSparkContext sc, Observation weight) {
          Dataset<Row> eggs = spark.table("farm.eggs").localCheckpoint(false);
          boolean laid = eggs.count() > 0;
          boolean still = eggs.count() > 0; // expect
          boolean weighed = spark.table("farm.hens").observe(weight, sum("grams")).count() > 0;
          org.apache.spark.util.LongAccumulator seen = sc.sc().longAccumulator();
          if (sc.textFile("barns").map(barn -> { seen.add(1); return barn; }).count() > 0) {
            System.out.println(seen.value());
          }
        }
        """);
  }

  @Test
  void aCountOfPartOfACacheIsNotThereToFillIt() {
    tester.check(
        """
        Dataset<Row> eggs = spark.table("farm.eggs").cache();
        if (eggs.where("weight > 99").count() > 0) throw new IllegalStateException(); // expect
        eggs.write().orc("out");
        """);
  }
}
