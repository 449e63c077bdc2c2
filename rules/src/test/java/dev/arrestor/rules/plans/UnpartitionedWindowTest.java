package dev.arrestor.rules.plans;

import dev.arrestor.rules.testing.Fixture;
import dev.arrestor.rules.testing.RuleTester;
import dev.arrestor.rules.testing.VerdictTester;
import org.junit.jupiter.api.Test;

class UnpartitionedWindowTest {
  private final RuleTester tester = RuleTester.of(UnpartitionedWindow.class);

  @Test
  void reportsWindowsOverAllOfASource() {
    tester
        .check(
            """
            Dataset<Row> eggs = spark.table("farm.eggs").where("whole");
            eggs.withColumn("mean", avg("weight").over(Window.partitionBy(lit(1)))).show(); // expect: over
            eggs.withColumn("n", row_number().over(Window.orderBy("laid"))).where("n <= 5000").show(); // expect
            """)
        .get(0)
        .message("avg(weight)", "farm.eggs")
        .label("constant");
  }

  @Test
  void leavesFewRowsAndUnknownPartitions() {
    tester.check(
        """
        static void number(SparkSession spark, Column[] keys, Dataset<Row> given) {
          Dataset<Row> eggs = spark.table("farm.eggs");
          eggs.withColumn("n", count("id").over(Window.partitionBy(keys))).show();
          eggs.withColumn("n", row_number().over(Window.orderBy("laid"))).limit(3).show();
          given.withColumn("n", row_number().over(Window.orderBy("laid"))).show();
          spark.sql("SELECT barn, count(*) / sum(count(*)) OVER () FROM farm.eggs GROUP BY barn").show();
        }
        """);
  }

  @Test
  void knowsThatOlderSparkDoesNotRescueATopN() {
    tester.check(
        Fixture.of(
                """
        spark.table("farm.eggs").withColumn("n", rank().over(Window.orderBy("laid"))).where("n <= 3").show(); // expect
        """)
            .spark("3.3"));
  }

  @Test
  void sparkPlansASinglePartition() {
    VerdictTester.of(UnpartitionedWindow.class)
        .check(
            """
            spark.table("farm.eggs").withColumn("n", row_number().over(Window.orderBy("laid"))).show(); // expect
            """)
        .allConfirmed();
  }

  @Test
  void seesThroughAConstantColumn() {
    tester.check(
        """
        spark.table("farm.eggs").withColumn("all", lit(1))
            .select(sum("grams").over(Window.partitionBy("all"))).show(); // expect
        """);
  }
}
