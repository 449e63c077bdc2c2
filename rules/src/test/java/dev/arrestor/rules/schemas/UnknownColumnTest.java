package dev.arrestor.rules.schemas;

import dev.arrestor.model.repair.Remedy.Safety;
import dev.arrestor.rule.Severity;
import dev.arrestor.rules.testing.*;
import dev.arrestor.rules.testing.FixTester;
import dev.arrestor.rules.testing.RuleTester;
import dev.arrestor.rules.testing.VerdictTester;
import org.junit.jupiter.api.Test;

class UnknownColumnTest {
  private static final String BOOKS =
      """
      [[table]]
      match = "books"
      schema = "isbn STRING, title STRING, price DOUBLE, author STRUCT<name: STRING, born: INT>"
      """;

  private final RuleTester rule = RuleTester.of(UnknownColumn.class).toml(BOOKS);

  @Test
  void suggestsTheNearestName() {
    rule.check("spark.table(\"books\").where(col(\"prcie\").gt(3)).show(); // expect: prcie")
        .only()
        .message("no column prcie")
        .help("did you mean price?")
        .severity(Severity.ERROR)
        .fix(Safety.UNSAFE);
  }

  @Test
  void listsTheColumnsWhereNoneIsNear() {
    rule.check(
            "spark.table(\"books\").select(\"isbn\", \"title\").groupBy(\"shelf\").count().show(); // expect")
        .only()
        .help("isbn, title")
        .noFix();
  }

  @Test
  void findsEveryPlaceThatNeedsAColumn() {
    rule.check(
        """
        Dataset<Row> books = spark.table("books");
        books.select("author.nmae").show(); // expect
        books.select(col("author").getField("nmae")).show(); // expect: nmae
        books.drop(books.col("titel")).show(); // expect
        books.select(books.col("titel")).show(); // expect
        books.selectExpr("upper(titel)").show(); // expect: titel
        books.dropDuplicates("ibsn").show(); // expect
        books.na().fill(0, new String[] {"cost"}).show(); // expect
        books.join(spark.range(3), "isbn").show(); // expect
        books.select("isbn").unionByName(books.select("title")).show(); // expect: unionByName
        books.write().partitionBy("year").parquet("out"); // expect
        String title = books.first().getAs("TITLE"); // expect
        books.withColumnRenamed("price", "cost").select("price").show(); // expect
        spark.sql("SELECT b.prize FROM books b").show(); // expect
        """);
  }

  @Test
  void namesTheBeanThatNeedsIt() {
    rule.check(
            """
        public static class Book {
          public String getIsbnCode() { return ""; }
          public void setIsbnCode(String code) {}
        }
        static Dataset<Book> books(SparkSession spark) {
          return spark.table("books").withColumnRenamed("isbn", "isbn_code").as(Encoders.bean(Book.class)); // expect: as
        }
        """)
        .only()
        .message("isbnCode", "Book")
        .help("isbn_code");
  }

  @Test
  void leavesAloneWhatMayBeThere() {
    rule.check(
        """
        static void run(SparkSession spark, String name, boolean taxed, Column extra, List<String> names) {
          Dataset<Row> books = spark.table("books");
          books.withColumn(name, lit(1)).select("anything").show();
          books.withColumnRenamed("price", name).select("cost").show();
          books.select(col("isbn"), extra).select("anything").show();
          books.groupBy("isbn").pivot("title").count().select("Emma").show();
          books.join(spark.table("unknown"), "isbn").select("stock").show();
          books.select("_metadata.file_name").show();
          Dataset<Row> priced = taxed ? books.withColumn("tax", lit(1)) : books;
          priced.select("tax").show();
          Dataset<Row> grown = books;
          for (String each : names) {
            grown = grown.withColumn(each, lit(0));
          }
          grown.select("anything").show();
          spark.sql("DECLARE VARIABLE ceiling DOUBLE DEFAULT 3");
          spark.sql("SELECT isbn FROM books WHERE price < ceiling").show();
        }
        """);
  }

  @Test
  void aNameWithAHoleFitsOnlySomeNames() {
    rule.check(
        """
        static void run(SparkSession spark, String unit) {
          Dataset<Row> books = spark.table("books").withColumn("price_" + unit, lit(1));
          books.select("price_eur").show();
          books.select("titel").show(); // expect
        }
        """);
  }

  @Test
  void leavesAloneProbesAndGuardedCode() {
    rule.check(
        """
        static boolean hasYear(SparkSession spark) {
          try {
            spark.table("books").select("year");
            return true;
          } catch (Exception e) {
            return false;
          }
        }
        static void fallsBack(SparkSession spark) {
          try {
            spark.table("books").select("year").show();
          } catch (Exception e) {
            spark.table("books").show();
          }
        }
        static void tests(SparkSession spark) {
          Dataset<Row> books = spark.table("books");
          if (Arrays.asList(books.columns()).contains("year")) {
            books.select("year").show();
          }
        }
        static void leavesEarly(SparkSession spark) {
          Dataset<Row> books = spark.table("books");
          if (books.schema().getFieldIndex("year").isEmpty()) {
            return;
          }
          books.select("year").show();
        }
        """);
  }

  @Test
  void aTryOrAFlagAroundTheWholeJobExcusesNothing() {
    rule.check(
            """
        static void run(SparkSession spark, boolean verbose) {
          try {
            if (verbose) {
              spark.table("books").select("year").show(); // expect
            }
          } catch (Exception e) {
            e.printStackTrace();
          }
        }
        """)
        .only()
        .severity(Severity.ERROR);
  }

  @Test
  void partitionFoldersMayAddAColumn() {
    rule.check(
            """
        spark.read().schema("id INT").parquet("s3a://b/events").where("day = 3").show(); // expect
        spark.read().schema("id INT").option("basePath", "s3a://b/e").parquet("s3a://b/e/x").where("day = 3").show();
        spark.read().schema("id INT").parquet("s3a://b/events/day=*").where("day = 3").show();
        """)
        .only()
        .severity(Severity.WARNING)
        .message("folders named day=");
  }

  @Test
  void mindsCaseSensitivity() {
    rule.toml("[spark]\n\"spark.sql.caseSensitive\" = \"true\"")
        .check("spark.table(\"books\").select(\"Title\").show(); // expect")
        .only()
        .help("title");
  }

  @Test
  void correctsTheSpelling() {
    FixTester fixer = FixTester.of(UnknownColumn.class).toml(BOOKS);
    fixer
        .fix("spark.table(\"books\").select(\"author.nmae\").show();")
        .unsafe()
        .contains("\"author.name\"");
    fixer.fix("spark.sql(\"SELECT b.titel FROM books b\").show();").contains("SELECT b.title FROM");
    fixer
        .fix("String isbn = spark.table(\"books\").first().getAs(\"ISBN\");")
        .contains("getAs(\"isbn\")");
  }

  @Test
  void sparkConfirmsIt() {
    VerdictTester.of(UnknownColumn.class)
        .toml(BOOKS)
        .check(
            """
        Dataset<Row> books = spark.table("books");
        books.select("titel").show(); // expect
        books.select("author.nmae").show(); // expect
        books.join(spark.range(3), "isbn").show(); // expect
        books.select("isbn").unionByName(books.select("title")).show(); // expect
        books.write().partitionBy("year").parquet("out"); // expect
        String title = books.first().getAs("TITLE"); // expect
        """)
        .allConfirmed();
  }

  @Test
  void knowsTheColumnsOfAPivotAndATimeWindow() {
    rule.check(
"""
spark.sql("CREATE TABLE sales (shop STRING, kind STRING, qty INT) USING parquet");
Dataset<Row> wide = spark.sql("SELECT * FROM (SELECT shop, kind, qty FROM sales) PIVOT (sum(qty) FOR kind IN ('a' AS ale, 'b'))");
wide.select("shop", "ale", "b", "qty"); // expect: qty
spark.table("sales").groupBy("shop").pivot("kind", List.<Object>of("a")).agg(sum("qty").as("n"), max("qty")).select("a_n", "a_max(qty)", "b_n"); // expect: b_n
spark.table("far").groupBy(window(col("at"), "1 day")).count().select("window.start", "window.begin"); // expect: window.begin
""");
  }

  @Test
  void followsNaturalAndLateralJoins() {
    rule.check(
"""
spark.sql("CREATE TABLE sales (shop STRING, kind STRING, qty INT) USING parquet");
spark.sql("SELECT shop, qtty FROM sales NATURAL JOIN (SELECT 'a' AS shop)"); // expect: qtty
spark.sql("SELECT twice, twise FROM sales, LATERAL (SELECT qty * 2 AS twice)"); // expect: twise
spark.sql("SELECT * FROM sales s JOIN LATERAL (SELECT s.qtty AS n) l ON l.n > 1"); // expect: s.qtty
""");
  }

  @Test
  void checksTheNamesInChangesAndSummaries() {
    rule.check(
"""
spark.sql("CREATE TABLE sales (shop STRING, kind STRING, qty INT) USING parquet");
spark.sql("INSERT INTO sales (shop, kinds) VALUES ('a', 'b')"); // expect: kinds
spark.sql("UPDATE sales SET qty = qtty + 1, kind = DEFAULT"); // expect: qtty
spark.table("sales").describe("qty", "shops"); // expect: shops
spark.table("sales").na().replace("knd", Map.of("a", "b")); // expect: knd
""");
  }

  @Test
  void suggestsAColumnThatASortOrHavingCanStillReach() {
    rule.check(
"""
spark.sql("CREATE TABLE sales (shop STRING, kind STRING, qty INT) USING parquet");
spark.sql("SELECT shop FROM sales GROUP BY shop HAVING sum(qtty) > 1"); // expect: qtty
""")
        .only()
        .help("did you mean qty?");
  }

  @Test
  void aTableMayHaveGainedColumns() {
    rule.check(
"""
spark.sql("CREATE TABLE sales (shop STRING, kind STRING, qty INT) USING parquet");
spark.table("far").write().mode("append").option("mergeSchema", "true").saveAsTable("sales");
spark.table("sales").select("price");
spark.sql("CREATE TABLE stock (qty INT) USING parquet");
spark.sql("ALTER TABLE " + System.getenv("TABLE") + " ADD COLUMNS (price INT)");
spark.table("stock").select("price");
""");
  }

  @Test
  void checksNamesInSyntaxThatIsNotModelled() {
    rule.check(
"""
spark.sql("CREATE TABLE sales (shop STRING, kind STRING, qty INT) USING parquet");
spark.sql("SELECT sum(qty) FILTER (WHERE knd = 'a') AS n FROM sales"); // expect: knd
spark.sql("SELECT shop FROM sales GROUP BY shop HAVING sum(qty) FILTER (WHERE kind = 'a') > 1");
spark.sql("SELECT qty FROM sales WHERE trim(BOTH 'a' FROM " + System.getenv("REST") + " knd) = 'b'");
""");
  }

  @Test
  void checksWhatAMergeReads() {
    rule.check(
"""
spark.table("far").select("shop", "qty").createOrReplaceTempView("fresh");
spark.sql("MERGE INTO lake t USING fresh s ON t.shop = s.shop AND region = 'n' WHEN MATCHED THEN UPDATE SET t.n = t.n + s.qty");
spark.sql("CREATE TABLE sales (shop STRING, kind STRING, qty INT) USING parquet");
spark.sql("MERGE INTO sales t USING fresh s ON t.shop = s.shop WHEN NOT MATCHED THEN INSERT (qty) VALUES (s.qtty)"); // expect: s.qtty
spark.sql("DROP TABLE sales");
spark.table("fresh").withColumn("price", lit(1)).write().mode("append").saveAsTable("sales");
spark.table("sales").select("price");
""");
  }

  @Test
  void anotherDatabaseHasOtherTables() {
    rule.check(
"""
spark.sql("CREATE TABLE sales (qty INT) USING parquet");
spark.sql("USE archive");
spark.table("sales").select("price");
""");
  }

  @Test
  void knowsTheRarerWaysInWhichSqlFindsAName() {
    rule.check(
        """
        spark.sql("SELECT id + 1 FROM range(2) GROUP BY `(id + 1)`").show();
        spark.sql("SELECT count(*) FROM range(2) GROUP BY id + 1 ORDER BY `(id + 1)`").show();
        spark.sql("SELECT (WITH unused AS (SELECT id) SELECT 1) FROM range(1)").show();
        spark.sql("SELECT struct(1 AS b) AS c FROM (SELECT struct(0 AS a) AS c) GROUP BY c ORDER BY c.a").show();
        spark.sql("SELECT `(id|key)` FROM range(1)").show(); // expect
        spark.conf().set("spark.sql.parser.quotedRegexColumnNames", true);
        spark.sql("SELECT `(id|key)` FROM range(1)").select("id").show();
        """);
  }

  @Test
  void followsUnpivot() {
    rule.check(
        """
        spark.sql("SELECT 'a' AS shop, 1 AS q1, 2L AS q2, 3 AS n1, 4 AS n2").createOrReplaceTempView("sales");
        spark.sql("SELECT u.shop, u.quarter, total FROM sales UNPIVOT (total FOR quarter IN (q1, q2 AS later)) u").show();
        spark.sql("SELECT shop, q, v, n FROM sales UNPIVOT INCLUDE NULLS ((v, n) FOR q IN ((q1, n1), (q2, n2)))").show();
        spark.sql("SELECT q1 FROM sales UNPIVOT (q1 FOR quarter IN (q1, q2))").show();
        spark.sql("SELECT * FROM sales UNPIVOT (total FOR quarter IN (q1, q3))").show(); // expect: q3
        spark.sql("SELECT q2 FROM sales UNPIVOT (total FOR quarter IN (q1, q2))").show(); // expect: q2
        """);
  }

  @Test
  void knowsTheSchemaOfABeanEncoder() {
    rule.check(
        """
        public static class Tag {
          public String getLabel() { return ""; }
          public void setLabel(String label) {}
        }
        void run(SparkSession spark) {
          Dataset<Row> tags = spark.read().schema(Encoders.bean(Tag.class).schema().add("n", "int")).json("s3a://far/tags");
          tags.select("label", "n").show();
          tags.select("lable").show(); // expect
        }
        """);
  }

  @Test
  void checksStarsAndTheClausesOfAggregates() {
    rule.check(
        """
        Dataset<Row> orders = spark.sql("SELECT 1 AS qty, struct(2 AS age) AS buyer");
        orders.createOrReplaceTempView("orders");
        orders.select("buyer.*").show();
        orders.select("buyr.*").show(); // expect
        spark.sql("SELECT b.*, orders.* FROM orders JOIN (SELECT 1 AS qty) b USING (qty)").show();
        spark.sql("SELECT x.* FROM orders o").show(); // expect
        spark.sql("SELECT sum(qty) FILTER (WHERE qtty > 1) FROM orders").show(); // expect: qtty
        """);
  }

  @Test
  void followsASchemaThatIsTakenFromADataset() {
    rule.check(
        """
        Dataset<Row> orders = spark.sql("SELECT 1 AS qty");
        spark.createDataFrame(orders.javaRDD(), orders.schema()).select("qtty").show(); // expect
        Dataset<Row> more = spark.read().schema(orders.schema().add("note", "string")).json("s3a://far/a");
        more.select("qty", "note").show();
        more.select("notes").show(); // expect
        spark.createDataFrame(orders.javaRDD(), spark.table("far").schema().add("a", "int")).select("b").show();
        """);
  }

  @Test
  void checksTheColumnsOfStatisticsAndOfSortedBuckets() {
    rule.check(
        """
        Dataset<Row> orders = spark.sql("SELECT 1 AS qty, 2 AS price");
        orders.stat().corr("qty", "price", "pearson");
        orders.stat().cov("qty", "prize"); // expect: prize
        orders.stat().approxQuantile(new String[] {"qty", "prise"}, new double[] {0.5}, 0); // expect: prise
        orders.write().bucketBy(4, "qty").sortBy("day").saveAsTable("t"); // expect: day
        """);
  }
}
