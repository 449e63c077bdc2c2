package dev.arrestor.rules.plans;

import dev.arrestor.rules.testing.FixTester;
import dev.arrestor.rules.testing.RuleTester;
import dev.arrestor.rules.testing.VerdictTester;
import org.junit.jupiter.api.Test;

class SerialCoalesceTest {
  private static final String TABLES =
      """
      [[table]]
      match = "farm.feed"
      size = "80GB"
      """;

  private final RuleTester tester = RuleTester.of(SerialCoalesce.class).toml(TABLES);

  @Test
  void reportsHeavyWorkInTheSameStage() {
    tester
        .check(
            """
            UserDefinedFunction grade = udf((UDF1<String, Integer>) String::hashCode, DataTypes.IntegerType);
            spark.table("farm.eggs").withColumn("g", grade.apply(col("id"))).where("g > 1").coalesce(1).show(); // expect: coalesce
            sc.textFile("eggs.txt").map(String::trim).coalesce(1).saveAsTextFile("out"); // expect
            """)
        .get(0)
        .message("the UDF of farm.eggs")
        .help("repartition(1)");
  }

  @Test
  void leavesWorkThatAShuffleOrACacheSetsApart() {
    tester.check(
        """
        Dataset<Row> joined = spark.table("farm.eggs").join(spark.table("farm.hens"), "hen");
        joined.orderBy("laid").coalesce(1).show();
        joined.limit(10).coalesce(1).show();
        joined.coalesce(40).show();
        joined.select("hen").cache().coalesce(1).show();
        sc.textFile("eggs.txt").map(String::trim).coalesce(1, true).saveAsTextFile("out");
        """);
  }

  @Test
  void shufflesInstead() {
    FixTester.of(SerialCoalesce.class)
        .toml(TABLES)
        .fix(
            """
            spark.table("farm.eggs").join(spark.table("farm.hens"), "hen").coalesce(1).write().csv("out"); // expect
            """)
        .contains("repartition(1)");
  }

  @Test
  void dropsTheCallWhereOnePartitionIsTooLarge() {
    FixTester.of(SerialCoalesce.class)
        .toml(TABLES)
        .fix(
            """
            spark.table("farm.feed").join(spark.table("farm.hens"), "hen", "left").coalesce(1).write().csv("out"); // expect
            """)
        .unsafe()
        .lacks("coalesce", "repartition");
  }

  @Test
  void oneTaskRunsTheJoin() {
    VerdictTester.of(SerialCoalesce.class)
        .toml(TABLES)
        .check(
            """
            spark.table("farm.eggs").join(spark.table("farm.hens"), "hen").coalesce(1).write().csv("out"); // expect
            """)
        .allConfirmed();
  }

  @Test
  void takesAnUnknownFunctionForAUdf() {
    tester.check(
        """
        spark.sql("SELECT grade(egg) FROM farm.eggs").coalesce(1).write().csv("a"); // expect
        spark.sql("SELECT upper(egg) FROM farm.eggs").coalesce(1).write().csv("b");
        """);
  }

  @Test
  void pointsAtTheCallerThatAsksForOnePartition() {
    tester
        .check(
            """
        static Dataset<String> shape(Dataset<String> eggs, int shards) {
          return eggs.map((MapFunction<String, String>) String::trim, Encoders.STRING()).coalesce(shards); // expect
        }
        static void save(SparkSession spark) {
          shape(spark.read().textFile("eggs"), 1).write().text("out");
        }
        """)
        .only()
        .message("coalescing to one partition")
        .related("1");
  }
}
