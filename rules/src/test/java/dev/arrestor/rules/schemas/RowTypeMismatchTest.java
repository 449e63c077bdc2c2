package dev.arrestor.rules.schemas;

import dev.arrestor.rules.testing.*;
import dev.arrestor.rules.testing.Findings;
import dev.arrestor.rules.testing.FixTester;
import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class RowTypeMismatchTest {
  private final RuleTester rule =
      RuleTester.of(RowTypeMismatch.class)
          .toml("[[table]]\nmatch = \"laps\"\nschema = \"driver STRING, seconds FLOAT\"");

  @Test
  void followsRowsIntoLoopsAndLambdas() {
    Findings found =
        rule.check(
            """
        Dataset<Row> means = spark.table("laps").groupBy("driver").agg(avg("seconds").as("mean"));
        for (Row row : means.collectAsList()) {
          System.out.println(row.getFloat(1)); // expect: getFloat
          Integer mean = row.getAs("mean"); // expect: getAs
          System.out.println(row.getString(0) + row.getDouble(1) + row.getAs("mean"));
          Number any = row.getAs("mean");
        }
        means.javaRDD().map(row -> row.getLong(0)).count(); // expect: getLong
        means.foreach((ForeachFunction<Row>) row -> row.get(2)); // expect: get
        """);
    found.get(0).message("mean is DOUBLE").help("getDouble");
    found.get(1).message("reading it as Integer").help("Double").noFix();
    found.get(3).message("no field 2");
  }

  @Test
  void needsToKnowThePosition() {
    rule.check(
        """
        spark.table("far").withColumn("n", lit(1L)).first().getInt(0);
        spark.table("laps").withColumns(Map.of("a", lit(1), "b", lit("x"))).first().getString(2);
        spark.table("laps").javaRDD().map(row -> RowFactory.create(1)).map(row -> row.getInt(0)).count();
        """);
  }

  @Test
  void callsTheGetterThatFits() {
    FixTester.of(RowTypeMismatch.class)
        .fix("System.out.println(spark.range(3).toDF().first().getInt(0));")
        .unsafe()
        .contains("getLong(0)");
  }

  @Test
  void leavesAloneRowsThatAreTestedOrStoredWhole() {
    rule.check(
        """
        Row lap = spark.table("laps").first();
        if (lap.get(1) instanceof Double) {
          System.out.println(lap.getDouble(1));
        }
        spark.table("laps").map((MapFunction<Row, Row>) row -> row, Encoders.kryo(Row.class)).first().getString(0);
        """);
  }

  @Test
  void plainCsvHoldsStrings() {
    rule.check(
"""
Dataset<Row> laps = spark.read().option("header", true).csv("s3a://far/laps.csv");
laps.first().getInt(1); // expect: getInt
laps.withColumn("lap", col("lap").cast("int")).first().getInt(1);
laps.withColumn(System.getenv("NAME"), lit(1)).select("lap").first().getInt(0);
""")
        .only()
        .message("field 1 is STRING");
  }

  @Test
  void aChoiceBetweenGettersFollowsTheType() {
    rule.check(
"""
Row lap = spark.table("laps").first();
if (System.getenv("TYPE").equals("float")) {
  lap.getFloat(1);
} else {
  lap.getDouble(1);
}
""");
  }

  @Test
  void noSumIsAnInt() {
    rule.check(
"""
Row totals = spark.table("far").agg(sum("n"), max("n")).first();
totals.getInt(0); // expect: getInt
totals.getLong(0);
totals.getInt(1);
""")
        .only()
        .message("BIGINT or DOUBLE or DECIMAL")
        .noFix();
  }

  @Test
  void followsAStructIntoItsRow() {
    rule.check(
        """
        Row order = spark.read().schema("id INT, buyer STRUCT<age: BIGINT>").json("s3a://far/a").first();
        order.getStruct(1).getLong(0);
        order.getStruct(1).getInt(0); // expect: getInt
        Row buyer = order.getAs("buyer");
        buyer.getLong(1); // expect: getLong
        spark.table("far").first().getStruct(0).getInt(3);
        """);
  }

  @Test
  void aSummaryHoldsStrings() {
    rule.check(
        """
        Row count = spark.table("far").describe("amount").first();
        count.getString(0);
        count.getDouble(1); // expect: getDouble
        """);
  }

  @Test
  void keepsTypesThroughALoopThatAddsLikeRows() {
    rule.check(
        """
        static void like(SparkSession spark, List<String> paths) {
          Dataset<Row> all = null;
          for (String path : paths) {
            Dataset<Row> more = spark.read().schema("year INT").json(path);
            all = all == null ? more : all.union(more);
          }
          all.first().getString(0); // expect: getString
        }
        static void widened(SparkSession spark, List<String> paths) {
          Dataset<Row> all = spark.read().schema("year INT").json("first");
          for (String path : paths) {
            all.first().getLong(0);
            all = all.union(spark.read().schema("year BIGINT").json(path));
          }
        }
        """);
  }

  @Test
  void knowsNoPositionsWhereGroupingKeysAreDropped() {
    rule.check(
        """
        spark.conf().set("spark.sql.retainGroupColumns", false);
        spark.table("laps").groupBy("driver").count().first().getLong(0);
        """);
  }

  @Test
  void aMedianIsADouble() {
    rule.check(
        "spark.table(\"laps\").agg(median(col(\"seconds\"))).first().getFloat(0); // expect: getFloat\n");
  }

  @Test
  void arithmeticOnDecimalsGivesADecimal() {
    rule.check(
            """
        Dataset<Row> sales = spark.read().schema("price DECIMAL(10,2), items INT").json("sales.json");
        sales.agg(sum(col("price").multiply(col("items")))).first().getDouble(0); // expect: getDouble
        sales.select(col("price").multiply(1.2)).first().getDouble(0);
        """)
        .only()
        .message("DECIMAL(31,2)");
  }

  @Test
  void followsTheDatasetsThatAStreamReduces() {
    rule.check(
        """
        static void run(SparkSession spark, List<String> paths) {
          Dataset<Row> all = paths.stream().map(path -> spark.read().schema("year INT").json(path)).reduce(Dataset::union).get();
          all.first().getString(0); // expect: getString
        }
        """);
  }
}
