package dev.arrestor.rules.core;

import dev.arrestor.model.repair.Remedy;
import dev.arrestor.rule.Severity;
import dev.arrestor.rules.testing.Findings;
import dev.arrestor.rules.testing.FixTester;
import dev.arrestor.rules.testing.Fixture;
import dev.arrestor.rules.testing.RuleTester;
import dev.arrestor.rules.testing.VerdictTester;
import org.junit.jupiter.api.Test;

class UdfHasBuiltinTest {
  private static final RuleTester RULE = RuleTester.of(UdfHasBuiltin.class);
  private static final FixTester FIXES = FixTester.of(UdfHasBuiltin.class);

  @Test
  void givesTheExpressionAndItsDifferences() {
    RULE.check(
            "spark.udf().register(\"halve\", (Integer n) -> n / 2, DataTypes.IntegerType); // expect: register")
        .only()
        .message("the UDF halve", "CAST(n DIV 2 AS INT)")
        .help("fails on a null n")
        .fix(Remedy.Safety.UNSAFE);
  }

  @Test
  void followsClassesHelpersAndConstantsInOtherFiles() {
    Fixture fixture =
        Fixture.of("udf(new Postcode(), DataTypes.BooleanType); // expect: udf")
            .file(
                "Postcode.java",
                """
                import org.apache.spark.sql.api.java.UDF1;
                public class Postcode implements UDF1<String, Boolean> {
                  public Boolean call(String code) { return !Checks.isMissing(code) && Checks.DIGITS.matcher(code).matches(); }
                }
                """)
            .file(
                "Checks.java",
                """
                import java.util.regex.Pattern;
                class Checks {
                  static final Pattern DIGITS = Pattern.compile("[0-9]{" + 5 + "}");
                  static boolean isMissing(String text) { return text == null; }
                }
                """);
    RULE.check(fixture)
        .only()
        .message("code IS NOT NULL AND code RLIKE '^[0-9]{5}")
        .help("the results are the same")
        .fix(Remedy.Safety.SAFE);
  }

  @Test
  void readsCapturedValuesButNoneThatChange() {
    RULE.check(
            """
            static final String PREFIX = "constant";
            UserDefinedFunction above(int limit) {
              return udf((Integer n) -> n > limit, DataTypes.BooleanType); // expect
            }
            UserDefinedFunction parser() {
              java.text.SimpleDateFormat format = new java.text.SimpleDateFormat("dd.MM.yyyy");
              return udf((String s) -> new java.sql.Timestamp(format.parse(s).getTime()), DataTypes.TimestampType); // expect
            }
            UserDefinedFunction parserInAnotherZone() {
              java.text.SimpleDateFormat format = new java.text.SimpleDateFormat("dd.MM.yyyy");
              format.setTimeZone(java.util.TimeZone.getTimeZone("UTC"));
              return udf((String s) -> new java.sql.Timestamp(format.parse(s).getTime()), DataTypes.TimestampType);
            }
            UserDefinedFunction hidesAConstant(StringBuilder PREFIX) {
              return udf((String s) -> PREFIX + s, DataTypes.StringType);
            }
            UserDefinedFunction looksUp(java.util.Set<String> known) {
              return udf((String s) -> known.contains(s), DataTypes.BooleanType);
            }
            """)
        .get(0)
        .message("n > limit");
  }

  @Test
  void readsAReferenceToAMethodOfAConstant() {
    RULE.check(
            """
            static final Set<String> BENELUX = Set.of("BE", "NL", "LU");
            UserDefinedFunction inBenelux() {
              return udf((UDF1<String, Boolean>) BENELUX::contains, DataTypes.BooleanType); // expect
            }
            """)
        .only()
        .message("IN ('BE', 'NL', 'LU')");
  }

  @Test
  void hasNoFixForAStruct() {
    RULE.check(
            "udf((String s) -> RowFactory.create(s, s.trim()), StructType.fromDDL(\"a STRING, b STRING\")); // expect")
        .only()
        .message("struct(s, trim(s))")
        .noFix();
  }

  @Test
  void inlinesConstantsInAHelperToo() {
    RULE.check(
            """
            static final String SPACES = " +";
            UserDefinedFunction squeeze() {
              String gap = "_";
              return udf((String s) -> s.replaceAll(SPACES, gap), DataTypes.StringType); // expect
            }
            void run(SparkSession spark) {
              spark.table("t").select(squeeze().apply(col("name"))).show();
            }
            """)
        .only()
        .message("regexp_replace(s, ' +', '_')");
  }

  @Test
  void isUnsafeWhereItWouldDrawARandomArgumentTwice() {
    RULE.check(
            """
            UserDefinedFunction square = udf((Double x) -> x == null ? null : x * x, DataTypes.DoubleType); // expect
            spark.range(9).select(square.apply(rand()).as("area")).show();
            """)
        .only()
        .fix(Remedy.Safety.UNSAFE);
  }

  @Test
  void replacesCallsInJavaAndSql() {
    FIXES
        .fix(
            """
            spark.udf().register("or_none", (String s) -> s == null ? "none" : s, DataTypes.StringType);
            spark.table("t").withColumn("a", callUDF("or_none", col("a"))).show();
            spark.sql("SELECT or_none(b) AS b FROM t").show();
            """)
        .safe()
        .contains("coalesce(col(\"a\"), lit(\"none\"))", "SELECT coalesce(b, 'none') AS b")
        .lacks("or_none");
  }

  @Test
  void sparkAgreesWithTheFunction() {
    VerdictTester.of(UdfHasBuiltin.class)
        .check(
            """
            udf((Integer n) -> n == null ? "none" : n % 2 == 0 ? "even" : "odd", DataTypes.StringType); // expect
            udf((String a, String b) -> a.trim() + "/" + b, DataTypes.StringType); // expect
            """)
        .allConfirmed();
  }

  @Test
  void confirmsAFunctionOfAnyObjectWithTheConstantThatItWasBuiltWith() {
    VerdictTester.of(UdfHasBuiltin.class)
        .check(
            """
     static class Is implements UDF1<Object, Boolean> {
       final String kind;
       Is(String kind) { this.kind = kind; }
       public Boolean call(Object value) {
         if (kind.equals("text")) { return value instanceof String; }
         throw new IllegalStateException();
       }
     }
     static Column isText(Column value) { return udf(new Is("text"), DataTypes.BooleanType).apply(value); } // expect
     void run(SparkSession spark) { spark.table("a").where(isText(col("b"))).show(); }
     """)
        .only()
        .confirmed("agree on all");
  }

  @Test
  void aCapturedBoxMayBeNull() {
    Findings found =
        RULE.check(
            """
            void run(Integer least, int most) {
              udf((Integer n) -> least == null || n >= least, DataTypes.BooleanType); // expect
              udf((Integer n) -> n == null || n <= most, DataTypes.BooleanType); // expect
            }
            """);
    found.get(0).message("least IS NULL OR n >= least");
    found.get(1).help("the results are the same");
  }

  @Test
  void speaksToTheProjectsOwnSpark() {
    Findings found =
        RULE.toml("spark-version = \"2.4\"")
            .check(
                """
                spark.udf().register("top", (String s) -> s.startsWith("A_"), DataTypes.BooleanType); // expect
                spark.sql("SELECT top(grade) AS top FROM t").show();
                udf((UDF1<Object, Boolean>) o -> o instanceof Long || o instanceof Integer, DataTypes.BooleanType); // expect
                udf((String s, String tail) -> s.endsWith(tail), DataTypes.BooleanType); // expect
                """);
    found.get(0).message("s LIKE 'A\\\\_%'").severity(Severity.WARNING).noFix();
    found
        .get(1)
        .message("from Spark 3.0 on: typeof(o) IN ('bigint', 'int')")
        .severity(Severity.NOTE)
        .noFix();
    found.get(2).message("instr(reverse(s), reverse(tail)) = 1").fix(Remedy.Safety.UNSAFE);
  }

  @Test
  void namesTheLongPartsThatRepeat() {
    RULE.check(
            """
            udf((UDF1<String, String>) line -> { // expect
              String name = line.replaceAll("[^a-zA-Z0-9 ]", "").replaceAll(" +", " ").replaceAll("^(Mr|Mrs|Dr) ", "").trim();
              return name.isEmpty() ? "nobody" : "Dear " + name;
            }, DataTypes.StringType);
            """)
        .only()
        .message(
            "step1 = trim(",
            "then CASE WHEN step1 = '' THEN 'nobody' ELSE concat('Dear ', step1) END")
        .help("a variable for each step")
        .noFix();
  }
}
