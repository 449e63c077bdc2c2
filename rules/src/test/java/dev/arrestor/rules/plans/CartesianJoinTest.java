package dev.arrestor.rules.plans;

import dev.arrestor.rules.testing.Fixture;
import dev.arrestor.rules.testing.RuleTester;
import dev.arrestor.rules.testing.VerdictTester;
import org.junit.jupiter.api.Test;

class CartesianJoinTest {
  private final RuleTester tester = RuleTester.of(CartesianJoin.class);

  @Test
  void reportsJoinsWithNoEqualityBetweenTheSides() {
    tester
        .check(
            """
            Dataset<Row> hens = spark.table("farm.hens");
            Dataset<Row> eggs = spark.table("farm.eggs");
            hens.join(eggs).show(); // expect: join
            hens.join(eggs, eggs.col("note").contains(hens.col("name")), "left").show(); // expect
            hens.join(eggs, hens.col("barn").equalTo(7).and(hens.col("born").lt(eggs.col("laid")))).show(); // expect
            hens.join(eggs, hens.col("barn").equalTo(hens.col("home"))).show(); // expect
            """)
        .get(0)
        .message("farm.hens", "farm.eggs")
        .help("crossJoin");
  }

  @Test
  void leavesJoinsThatHaveOrMayHaveOne() {
    tester.check(
        """
        static void join(SparkSession spark, Column unknown, Object other) {
          Dataset<Row> hens = spark.table("farm.hens");
          Dataset<Row> eggs = spark.table("farm.eggs");
          hens.join(eggs, unknown).show();
          hens.join(eggs, hens.col("id").equalTo(other)).show();
          hens.join(eggs, lower(hens.col("name")).eqNullSafe(eggs.col("hen"))).show();
          hens.join(eggs.agg(max("laid").as("last")), expr("born < last")).show();
          hens.join(broadcast(eggs), expr("born < laid")).show();
          spark.sql("SELECT * FROM farm.a, farm.b, farm.c WHERE a.x = c.x AND b.y = c.y").show();
        }
        """);
  }

  @Test
  void reportsANullSafeOrBeforeSparkFour() {
    tester.check(
        Fixture.of(
                """
        spark.sql("SELECT * FROM farm.a JOIN farm.b ON a.x = b.x OR (a.x IS NULL AND b.x IS NULL)").show(); // expect
        """)
            .spark("3.5"));
  }

  @Test
  void leavesANullSafeOrOnSparkFour() {
    tester.check(
        Fixture.of(
                """
        spark.sql("SELECT * FROM farm.a JOIN farm.b ON a.x = b.x OR (a.x IS NULL AND b.x IS NULL)").show();
        """)
            .spark("4.0"));
  }

  @Test
  void sparkPlansEveryPair() {
    VerdictTester.of(CartesianJoin.class)
        .check(
            """
            Dataset<Row> hens = spark.read().schema("born INT").csv("s3a://farm/hens");
            hens.join(spark.read().schema("laid INT").csv("s3a://farm/eggs"), expr("born < laid")).show(); // expect
            """)
        .allConfirmed();
  }

  @Test
  void isNotMisledByALaterJoinOnOneSide() {
    tester.check(
        """
        Dataset<Row> hens = spark.read().schema("hen INT, born DATE").csv("hens");
        Dataset<Row> eggs = spark.read().schema("laid DATE").csv("eggs");
        hens.join(eggs, expr("born < laid")) // expect
            .join(spark.table("farm.vets"), expr("hen = patient")).show();
        """);
  }

  @Test
  void leavesAJoinWhoseResultIsDropped() {
    tester.check(
        """
        Dataset<Row> hens = spark.table("farm.hens");
        hens.join(spark.table("farm.eggs"), expr("born < laid")).select("born");
        Dataset<Row> pairs = hens.join(spark.table("farm.vets")); // expect
        pairs.select("born");
        pairs.show();
        """);
  }

  @Test
  void saysThatSparkRefusesItForTwoStreams() {
    tester
        .check(
            """
        static Dataset<Row> pairs(SparkSession spark) {
          return spark.readStream().format("rate").load().join(spark.readStream().format("rate").load()); // expect
        }
        """)
        .only()
        .message("refuses");
  }
}
