package dev.arrestor.rules.wrong;

import dev.arrestor.rules.testing.Findings;
import dev.arrestor.rules.testing.FixTester;
import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class DiscardedResultTest {
  private static final RuleTester RULE = RuleTester.of(DiscardedResult.class);

  @Test
  void reportsEveryKindOfValue() {
    RULE.check(
            """
            Dataset<Row> cars = spark.table("cars");
            cars.where("seats > 2").withColumnRenamed("a", "b"); // expect: withColumnRenamed
            cars.na().fill(0); // expect
            cars.groupBy("make").count(); // expect
            Column price = col("price");
            price.cast("int"); // expect
            JavaRDD<String> lines = sc.textFile("log");
            lines.map(String::trim); // expect
            spark.sql("SELECT * FROM cars"); // expect
            """)
        .get(0)
        .message("withColumnRenamed returns a new Dataset");
  }

  @Test
  void tellsAProbeFromAJobInsideTry() {
    RULE.check(
        """
        Dataset<Row> cars = spark.table("cars");
        try {
          cars.where("colour IS NULL");
        } catch (Exception missing) {
          System.out.println("no colours");
        }
        try {
          cars.select("make");
          cars.dropDuplicates("plate"); // expect
          cars.write().parquet("out");
        } catch (Exception failed) {
          failed.printStackTrace();
        }
        """);
  }

  @Test
  void leavesCallsWithAnEffect() {
    RULE.check(
        """
        Dataset<Row> cars = spark.table("cars");
        cars.col("plate");
        spark.table("owners");
        spark.read().parquet("garages");
        cars.where("seats > 2").persist();
        cars.javaRDD().setName("cars");
        spark.sql("CACHE TABLE cars");
        spark.sql("SHOW TABLES");
        spark.sql("DROP TABLE " + System.getenv("TABLE"));
        spark.sql(System.getenv("STATEMENT"));
        spark.sql(System.getenv("FRESH") == null ? "USE garage" : "DROP TABLE cars");
        spark.sql("CREATE TEMP VIEW vans AS SELECT * FROM cars");
        """);
  }

  @Test
  void keepsTheResult() {
    FixTester.of(DiscardedResult.class)
        .fix(
            "Dataset<Row> cars = spark.table(\"cars\");\ncars.drop(\"vin\").distinct();\ncars.show();")
        .unsafe()
        .contains("cars = cars.drop(\"vin\").distinct();");
  }

  @Test
  void aSelectIsNoProbeOfWhatTheSameTryReadsAndWrites() {
    RULE.check(
        """
        try {
          Dataset<Row> cars = spark.table("cars");
          cars.select("make"); // expect
          cars.write().parquet("out");
        } catch (Exception failed) {
          failed.printStackTrace();
        }
        """);
  }

  @Test
  void namesWhatIsDropped() {
    Findings found =
        RuleTester.of(DiscardedResult.class)
            .check(
                """
                spark.table("t").groupBy("a"); // expect: groupBy
                sc.textFile("a").keyBy(String::length); // expect: keyBy
                """);
    found.get(0).message("a new RelationalGroupedDataset");
    found.get(1).message("a new RDD");
  }
}
