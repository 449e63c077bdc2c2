package dev.arrestor.rules.schemas;

import dev.arrestor.rules.testing.Fixture;
import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class SqlSyntaxTest {
  private final RuleTester rule = RuleTester.of(SqlSyntax.class);

  @Test
  void pointsAtTheTokenThroughEscapesAndConcatenation() {
    rule.check(
            """
            String from = "FROM sales";
            spark.sql("SELECT \\"a\\",\\n\\tshop " + from
                + "GROUP BY shop").show(); // expect: shop
            """)
        .only()
        .message("`shop` is out of place")
        .help("missing space")
        .related("sql");
  }

  @Test
  void readsExpressionsAndSchemas() {
    rule.check(
        """
        Dataset<Row> sales = spark.table("sales");
        sales.selectExpr("shop", "CASE WHEN a THEN 1 END b c").show(); // expect
        sales.where("shop = 'Oslo").show(); // expect: '
        StructType.fromDDL("id INT, , name STRING"); // expect: ,
        sales.select(col("a").cast("in t")).show();
        """);
  }

  @Test
  void readsTheSqlFilesThatAreConfigured() {
    String script =
        """
        SELECT 1;
        SELECT shop FROM sales WHERE amount >> > 1; -- expect
        SELECT ${columns} FROM;
        """;
    rule.check(Fixture.of("spark.stop();").file("daily.sql", script).toml("sql = [\"**.sql\"]"));
  }

  @Test
  void leavesAloneWhatMayBeValid() {
    rule.check(
        """
        void run(SparkSession spark, String rest) {
          spark.sql("SELECT a FROM t WHERE (b " + rest).show();
          spark.sql("ALTER TABLE t WRITE ORDERED BY a");
          spark.conf().set("spark.sql.ansi.doubleQuotedIdentifiers", true);
          spark.sql("SELECT a FROM \\"my table\\"").show();
        }
        """);
  }

  @Test
  void tellsSlipsInCommandsFromExtensions() {
    rule.check(
"""
spark.sql("CREATE TEMP VEIW v AS SELECT 1"); // expect: VEIW
spark.sql("ALTER TABLE t SET TBLPROPERTIES ('a' = 'b'"); // expect
spark.sql("ALTER TABLE db.t RENAME COLUMN a b"); // expect: b
spark.sql("ALTER TABLE t ADD PARTITION FIELD days(at)");
spark.sql("MERGE BRANCH dev INTO main IN nessie");
""");
  }

  @Test
  void blamesAMisspeltKeywordAndNotTheWordAfterIt() {
    rule.check(
            """
            spark.sql("SELECT a FROM t GROUP BY a ORDERR BY a"); // expect: ORDERR
            spark.sql("SELECT a FORM t"); // expect: FORM
            spark.sql("SELECT a FROM t WHER a > 1"); // expect: WHER
            spark.sql("SELECT a FROM t grout x"); // expect: x
            """)
        .get(0)
        .message("`ORDERR`", "expected `ORDER`");
  }
}
