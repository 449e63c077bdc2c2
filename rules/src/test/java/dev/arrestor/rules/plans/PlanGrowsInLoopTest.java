package dev.arrestor.rules.plans;

import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class PlanGrowsInLoopTest {
  private final RuleTester tester = RuleTester.of(PlanGrowsInLoop.class);

  @Test
  void reportsAStepThatFeedsItselfForManyRounds() {
    tester
        .check(
            """
            Dataset<Row> eggs = spark.table("farm.eggs");
            for (StructField field : eggs.schema().fields()) {
              eggs = eggs.withColumn(field.name(), trim(col(field.name()))); // expect: withColumn
            }
            for (int day = 1; day <= 31; day++) {
              eggs = eggs.unionByName(spark.read().csv("day" + day)); // expect: unionByName
            }
            for (int round = 0; round < 500; round++) {
              eggs = eggs.join(spark.table("farm.hens"), "hen").cache(); // expect: join
            }
            eggs.show();
            """)
        .get(0)
        .message("for every column")
        .help("select");
  }

  @Test
  void leavesLoopsThatDoNotPileUpSteps() {
    tester.check(
        """
        Dataset<Row> eggs = spark.table("farm.eggs");
        for (String name : eggs.columns()) {
          eggs.withColumn("blank", col(name).isNull()).show();
        }
        for (int round = 0; round < 100; round++) {
          eggs = eggs.withColumn("age", col("age").plus(1));
          if (round % 10 == 0) {
            eggs = eggs.checkpoint();
          }
        }
        eggs.show();
        """);
  }

  @Test
  void multipliesTheRoundsOfNestedLoops() {
    tester
        .check(
            """
            Dataset<Row> eggs = spark.table("farm.eggs");
            for (int day = 0; day < 7; day++) {
              Dataset<Row> daily = spark.table("farm.hens");
              for (int hour = 0; hour < 24; hour++) {
                eggs = eggs.withColumn(day + "_" + hour, lit(0)); // expect
              }
              for (int hour = 0; hour < 24; hour++) {
                daily = daily.withColumn("h" + hour, lit(0));
              }
            }
            """)
        .only()
        .message("168 times");
  }

  @Test
  void leavesALoopThatLooksForOneColumn() {
    tester.check(
        """
        static Dataset<Row> keyed(Dataset<Row> eggs) {
          for (String name : eggs.columns()) {
            if (name.endsWith("_id")) eggs = eggs.withColumnRenamed(name, "key");
          }
          return eggs;
        }
        """);
  }

  @Test
  void leavesALoopOverAFewKnownColumns() {
    tester.check(
        """
        StructType shape = new StructType().add("name", "string").add("barn", "string");
        Dataset<Row> hens = spark.createDataFrame(new ArrayList<Row>(), shape);
        for (String name : hens.columns()) {
          hens = hens.withColumn(name, trim(col(name)));
        }
        Dataset<Row> vets = spark.createDataFrame(new ArrayList<Row>(), shape);
        for (String name : spark.table("farm.eggs").columns()) {
          vets = vets.withColumn(name, lit(null)); // expect
        }
        """);
  }

  @Test
  void sitsOnTheLeastGuardedStepAndDoesNotClaimEveryRound() {
    tester
        .check(
            """
        Dataset<Row> hens = spark.table("farm.hens");
        for (String name : hens.columns()) {
          if (name.startsWith("raw")) {
            if (name.endsWith("day")) hens = hens.withColumn(name, to_date(col(name)));
            hens = hens.withColumn(name, col(name).cast("string")); // expect
          }
        }
        """)
        .only()
        .message("in a loop over all columns");
  }
}
