package dev.arrestor.rules.core;

import dev.arrestor.rules.testing.FixTester;
import dev.arrestor.rules.testing.RuleTester;
import dev.arrestor.rules.testing.VerdictTester;
import org.junit.jupiter.api.Test;

class RankTiesTopNTest {
  private final RuleTester tester = RuleTester.of(RankTiesTopN.class);

  @Test
  void reportsEverySpellingOfTheCut() {
    tester
        .check(
            """
            WindowSpec byEggs = Window.partitionBy("barn").orderBy(desc("eggs"));
            Dataset<Row> hens = spark.table("farm.hens");
            hens.withColumn("r", rank().over(byEggs)).where(col("r").between(1, 5)).show(); // expect: rank
            hens.withColumn("r", rank().over(byEggs)).where(not(col("r").gt(2))).show(); // expect
            hens.withColumn("r", dense_rank().over(byEggs)).where("r IN (1, 2)").show(); // expect: dense_rank
            hens.withColumn("top", rank().over(byEggs).leq(3)).where(col("top")).show(); // expect
            hens.withColumn("r", rank().over(byEggs).cast("long")).where("r < 4").show(); // expect
            """)
        .get(0)
        .message("\"top 5\" can return more than 5 rows for each barn")
        .label("equal eggs")
        .noFix();
  }

  @Test
  void leavesRanksThatAreNotCutToATop() {
    tester.check(
        """
        Dataset<Row> ranked = spark.table("farm.hens").withColumn("r", dense_rank().over(Window.orderBy("eggs")));
        ranked.where("r > 3").show();
        ranked.where("r = 2").show();
        ranked.where("r <= 3 OR prized").show();
        ranked.where("r < previous").show();
        """);
  }

  @Test
  void followsAKeyThroughALookup() {
    tester.check(
        """
        Dataset<Row> totals = spark.table("farm.eggs").groupBy("hen").agg(sum("weight").as("total"));
        Dataset<Row> names = spark.table("farm.hens").select("hen", "name").dropDuplicates("hen");
        totals.join(names, "hen")
            .withColumn("r", rank().over(Window.orderBy(col("total"), col("hen")))).where("r <= 3").show();
        """);
  }

  @Test
  void breaksTiesByTheKnownKey() {
    FixTester.of(RankTiesTopN.class)
        .fix(
            """
            spark.table("farm.eggs").groupBy("barn", "hen").agg(sum("weight").as("total"))
                .withColumn("r", rank().over(Window.partitionBy("barn").orderBy(desc("total")))) // expect
                .where("r <= 3").show();
            """)
        .unsafe()
        .contains("row_number()", "col(\"hen\")");
  }

  @Test
  void moreRowsComeBackThanAskedFor() {
    VerdictTester.of(RankTiesTopN.class)
        .check(
            """
            spark.read().schema("barn STRING, hen STRING, eggs INT").csv("s3a://farm/hens")
                .withColumn("r", rank().over(Window.partitionBy("barn").orderBy(desc("eggs")))) // expect
                .where("r <= 2").show();
            """)
        .allConfirmed();
  }

  @Test
  void followsFlagsAndUnknownNames() {
    tester.check(
        """
        static void best(Dataset<Row> hens, String place) {
          WindowSpec byEggs = Window.partitionBy("barn").orderBy("eggs");
          hens.withColumn("top", when(rank().over(byEggs).leq(3), 1).otherwise(0)) // expect
              .where("top = 1");
          hens.withColumn("top", when(rank().over(byEggs).leq(3), 1).otherwise(0)).where("top = 0");
          hens.withColumn(place, rank().over(byEggs)).where(col(place).leq(3)); // expect
        }
        """);
  }

  @Test
  void breaksTiesByTheColumnsSelectedBesideTheRank() {
    FixTester.of(RankTiesTopN.class)
        .fix(
            """
        spark.sql("SELECT ring, rank() OVER (ORDER BY eggs) AS r FROM farm.hens") // expect
            .where("r <= 3").show();
        """)
        .contains("row_number() OVER (ORDER BY eggs, ring)");
  }

  @Test
  void leavesACutThatTiesCannotLengthen() {
    tester.check(
        """
        WindowSpec heaviest = Window.partitionBy("barn").orderBy(desc("weight"));
        Dataset<Row> eggs = spark.table("farm.eggs");
        eggs.withColumn("r", rank().over(heaviest)).groupBy("barn", "r").count().where("r <= 3").show();
        eggs.withColumn("r", dense_rank().over(heaviest)).where("r <= 3").select("barn", "weight").distinct().show();
        eggs.withColumn("r", rank().over(heaviest)).withColumn("n", row_number().over(heaviest)).where("r <= 3 AND n <= 3").show();
        eggs.withColumn("r", rank().over(heaviest)).where("r <= 3").select("barn", "hen").distinct().show(); // expect
        """);
  }
}
