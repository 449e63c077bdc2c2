package dev.arrestor.rules.wrong;

import dev.arrestor.rules.testing.Findings;
import dev.arrestor.rules.testing.Fixture;
import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class UnescapedSqlValueTest {
  private static final String DOUBLED =
      """
      String name = spark.table("crm.people").first().getString(0).replace("'", "''");
      spark.table("shop.orders").where("buyer = '" + name + "'").show();""";

  private final RuleTester rule = RuleTester.of(UnescapedSqlValue.class);

  @Test
  void findsAValueAnywhereInsideAString() {
    Findings findings =
        rule.check(
            """
            for (Row person : spark.table("crm.people").takeAsList(5)) {
              StringBuilder query = new StringBuilder("SELECT 'it\\\\'s' FROM t WHERE a LIKE '%");
              query.append(person.getString(0)).append("%'"); // expect
              spark.sql(query.toString()).show();
              spark.range(1).selectExpr("\\"" + person.getString(1) + "\\" AS b").show(); // expect
            }
            """);
    findings.get(0).message("apostrophe").help(":name");
    findings.get(1).message("double quote").help("Column");
  }

  @Test
  void doublingHelpsOnlyOnSpark4() {
    rule.check(Fixture.of(DOUBLED + " // expect\n").spark("3.5")).only().message("OBrien");
    rule.check(Fixture.of(DOUBLED).spark("4.3"));
  }

  @Test
  void leavesAloneNamesAndComments() {
    rule.check(
        """
        String table = spark.sql("SHOW TABLES").first().getString(1);
        spark.sql("SELECT 'a' /* who's " + table + " */ FROM `" + table + "` -- it's " + table).show();
        """);
  }

  @Test
  void judgesAnUntypedGetterByItsColumn() {
    rule.check(
        """
        Row pub = spark.read().schema("name STRING, opened DATE").json("pubs").first();
        spark.sql("SELECT * FROM orders WHERE pub = '" + pub.getAs("name") + "'").show(); // expect
        spark.sql("SELECT * FROM orders WHERE day = '" + pub.get(pub.fieldIndex("opened")) + "'").show();
        """);
  }

  @Test
  void followsAnUntypedFieldWhoseQuotesAreDoubled() {
    rule.check(
            """
        Row first = spark.table("crm.people").first();
        spark.sql("SELECT * FROM t WHERE a = '" + first.get(0).toString().replace("'", "''") + "'").show(); // expect
        """)
        .only()
        .message("doubled apostrophe");
  }
}
