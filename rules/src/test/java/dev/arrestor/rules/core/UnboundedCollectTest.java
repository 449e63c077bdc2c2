package dev.arrestor.rules.core;

import dev.arrestor.rules.testing.RuleTester;
import dev.arrestor.rules.testing.VerdictTester;
import org.junit.jupiter.api.Test;

class UnboundedCollectTest {
  private static final String TABLES =
      """
      [[table]]
      match = "farm.hens"
      size = "3GB"
      unique = ["id"]

      [[table]]
      match = "farm.barns"
      size = "2MB"
      """;

  private final RuleTester tester = RuleTester.of(UnboundedCollect.class).toml(TABLES);

  @Test
  void reportsRowsThatOnlyFiltersAndJoinsHaveTouched() {
    tester
        .check(
            """
            spark.table("farm.hens").where("age > 2").distinct().collectAsList(); // expect: collectAsList
            spark.table("farm.eggs").join(spark.table("farm.barns"), "barn").collect(); // expect: collect
            sc.textFile("feed.txt").mapToPair(s -> new Tuple2<>(s, 1)).groupByKey().collectAsMap(); // expect
            """)
        .get(0)
        .message("farm.hens (3 GB)")
        .related("table");
  }

  @Test
  void leavesBoundedRows() {
    tester.check(
        """
        Dataset<Row> hens = spark.table("farm.hens");
        spark.table("farm.barns").collectAsList();
        hens.selectExpr("max(age)").collectAsList();
        hens.where(col("id").isin(1, 2)).collectAsList();
        hens.sample(0.001).collectAsList();
        hens.join(hens.orderBy("age").limit(3).select("id"), "id").collectAsList();
        hens.withColumn("n", row_number().over(Window.partitionBy("barn").orderBy("age"))).where("n = 1").collectAsList();
        sc.textFile("feed.txt").mapToPair(s -> new Tuple2<>(s, 1)).groupByKey().mapValues(v -> 1).collect();
        """);
  }

  @Test
  void trustsOnlyAGuardOfTheSameRows() {
    tester.check(
        """
        Dataset<Row> eggs = spark.table("farm.eggs");
        if (eggs.count() < 500) {
          eggs.select("id").collectAsList();
          spark.table("farm.hens").collectAsList(); // expect
        }
        """);
  }

  @Test
  void isSilentWhereTheOriginIsOutOfSight() {
    tester.check(
        """
        static void define(SparkSession spark) { spark.range(3).createOrReplaceTempView("few"); }
        static List<Row> read(SparkSession spark) { return spark.sql("SELECT * FROM few").collectAsList(); }
        static List<Row> pick(SparkSession spark, Column[] all) { return spark.table("farm.eggs").select(all).collectAsList(); }
        static List<Row> ask(SparkSession spark, String url) {
          return spark.read().jdbc(url, "(SELECT max(id) FROM eggs) t", new Properties()).collectAsList();
        }
        """);
  }

  @Test
  void theResultGrowsWithTheSource() {
    VerdictTester.of(UnboundedCollect.class)
        .toml(TABLES)
        .check(
            """
            spark.table("farm.hens").where("age > 2").collectAsList(); // expect
            """)
        .allConfirmed();
  }

  @Test
  void leavesRowsThatKeysOrASmallSidePick() {
    RuleTester.of(UnboundedCollect.class)
        .toml(
            """
        [[table]]
        match = "hens"
        unique = ["ring"]
        [[table]]
        match = "barns"
        size = "1MB"
        [[table]]
        match = "sheds"
        size = "2MB"
        """)
        .check(
            """
        Dataset<Row> hens = spark.read().parquet("hens");
        hens.where("ring = 1 OR ring = 2").collectAsList();
        hens.where("ring = 1 OR age = 2").collectAsList(); // expect
        spark.read().parquet("barns").join(hens, "barn", "left_semi").collectAsList();
        spark.read().parquet("barns", "sheds").collectAsList();
        hens.join(hens.groupBy("barn").agg(max("age").as("age")), new String[] {"barn", "age"}).collectAsList();
        """);
  }

  @Test
  void leavesWhatTheJobReducedBeforeItStoredIt() {
    tester.check(
        """
        spark.table("farm.eggs").groupBy("barn").count().write().parquet("totals");
        spark.read().parquet("totals").collectAsList();
        spark.table("farm.eggs").groupBy("barn").count().write().mode("append").parquet("history");
        spark.read().parquet("history").collectAsList(); // expect
        """);
  }

  @Test
  void needsAGuardOnEachInput() {
    tester.check(
        """
        Dataset<Row> eggs = spark.table("farm.eggs");
        Dataset<Row> late = spark.table("farm.late_eggs");
        if (eggs.count() < 100 && late.count() < 100) eggs.union(late).collectAsList();
        if (eggs.count() < 100) eggs.union(late).collectAsList(); // expect
        """);
  }

  @Test
  void takesAnUnknownTableForAViewOnlyWhereViewsAreMade() {
    tester.check(
        """
        static List<Row> stored(SparkSession spark, String name) {
          return spark.table(name).collectAsList(); // expect
        }

        static List<Row> either(SparkSession spark, String name) {
          spark.range(5).createOrReplaceTempView("few");
          return spark.table(name).collectAsList();
        }
        """);
  }

  @Test
  void leavesAQueryThatNoRowPasses() {
    tester.check(
        """
        spark.sql("SELECT * FROM farm.eggs WHERE 1 = 0").collectAsList();
        spark.table("farm.eggs").where(lit(false)).collectAsList();
        spark.read().format("jdbc").option("query", "SELECT * FROM eggs WHERE 1=2").load().collectAsList();
        spark.read().format("jdbc").option("query", "SELECT * FROM eggs WHERE 1=1").load().collectAsList(); // expect
        spark.sql("SELECT * FROM farm.eggs WHERE 1 = 1").collectAsList(); // expect
        spark.sql("SELECT * FROM farm.eggs WHERE 1 = 0 OR whole").collectAsList(); // expect
        """);
  }

  @Test
  void leavesALambdaThatLooksUpAUniqueKey() {
    tester
        .toml(
            """
        [[table]]
        match = "farm.laid"
        schema = "id BIGINT, hen BIGINT"
        unique = ["id"]
        """)
        .check(
            """
        static void find(SparkSession spark, long id) {
          Dataset<Row> eggs = spark.table("farm.laid");
          eggs.filter((FilterFunction<Row>) egg -> egg.getLong(0) == 7).collectAsList();
          eggs.filter((FilterFunction<Row>) egg -> egg.<Long>getAs("id") == id).collectAsList();
          eggs.filter((FilterFunction<Row>) egg -> egg.getLong(1) == id).collectAsList(); // expect
        }
        """);
  }

  @Test
  void reportsASampleThatIsKnownToBeHuge() {
    tester
        .toml(
            """
        [[table]]
        match = "farm.laid"
        size = "800GB"
        """)
        .check(
            """
        spark.table("farm.laid").sample(0.5).collectAsList(); // expect
        spark.table("farm.laid").sample(0.00001).collectAsList();
        spark.table("farm.eggs").sample(0.5).collectAsList();
        """);
  }

  @Test
  void takesTheLengthOfTheFirstRowsAsAGuard() {
    tester.check(
        """
        Dataset<Row> eggs = spark.table("farm.eggs");
        if (eggs.takeAsList(1001).size() <= 1000) eggs.collectAsList();
        if (eggs.limit(1001).collectAsList().size() <= 1000) eggs.collectAsList();
        if (eggs.takeAsList(1).size() > 0) eggs.collectAsList(); // expect
        if (eggs.takeAsList(1).size() == 1) eggs.collectAsList(); // expect
        """);
  }

  @Test
  void leavesALookupThatIsCheckedToFindOneRow() {
    tester.check(
        """
        static void find(SparkSession spark, long id) {
          List<Row> egg = spark.table("farm.eggs").where(col("id").equalTo(id)).collectAsList();
          if (egg.size() != 1) throw new IllegalStateException();
          List<Row> own = spark.table("farm.eggs").where(col("hen").equalTo(id)).collectAsList(); // expect
          if (own.size() < 1) throw new IllegalStateException();
          List<Row> all = spark.table("farm.eggs").collectAsList(); // expect
          if (all.size() > 1) System.out.println("several");
        }
        """);
  }

  @Test
  void leavesMetadata() {
    tester.check(
        """
        spark.sql("SELECT table_name FROM lake.information_schema.tables").collectAsList();
        spark.read().jdbc("jdbc:x", "(SELECT name FROM sys.tables) t", new Properties()).collectAsList();
        spark.table("farm_sys.eggs").collectAsList(); // expect
        """);
  }

  @Test
  void needsAGuardThatCanFail() {
    tester.check(
        """
        Dataset<Row> eggs = spark.table("farm.eggs");
        if (eggs.takeAsList(10).size() <= 100) eggs.collectAsList(); // expect: collectAsList
        if (eggs.limit(10).count() <= 100) eggs.collectAsList(); // expect: collectAsList
        if (eggs.takeAsList(101).size() <= 100) eggs.collectAsList();
        """);
  }

  @Test
  void seesPastAnEmptyStandInForMissingInput() {
    tester.check(
        """
        static void load(JavaSparkContext sc, boolean missing, List<String> days) {
          JavaRDD<String> eggs = missing ? sc.emptyRDD() : sc.textFile("eggs");
          eggs.collect(); // expect
          JavaRDD<String> all = sc.emptyRDD();
          for (String day : days) all = all.union(sc.textFile(day));
          all.collect(); // expect
        }
        """);
  }
}
