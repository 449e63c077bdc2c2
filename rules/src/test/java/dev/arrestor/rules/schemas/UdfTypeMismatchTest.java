package dev.arrestor.rules.schemas;

import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class UdfTypeMismatchTest {
  private static final RuleTester RULE = RuleTester.of(UdfTypeMismatch.class);

  @Test
  void reportsResultsThatSparkCannotStore() {
    RULE.check(
            """
            static class Point implements java.io.Serializable { int x; }
            enum Size { S, L }
            void define(SparkSession spark) {
              spark.udf().register("width", (UDF1<String, Integer>) String::length, DataTypes.LongType); // expect: register
              udf((UDF1<Long, java.util.Date>) java.util.Date::new, DataTypes.DateType); // expect
              udf((UDF1<Integer, List<Integer>>) n -> List.of(n), DataTypes.createArrayType(DataTypes.StringType)); // expect
              udf((UDF0<Point>) Point::new, StructType.fromDDL("x INT")); // expect
              udf((UDF0<Size>) () -> Size.S, DataTypes.StringType); // expect
              udf((String s) -> s.length() / 2.0, DataTypes.IntegerType); // expect
            }
            """)
        .get(0)
        .message("the UDF width returns Integer", "BIGINT")
        .help("make it return Long");
  }

  @Test
  void acceptsWhatSparkConverts() {
    RULE.check(
        """
        udf((UDF1<String, java.time.LocalDate>) java.time.LocalDate::parse, DataTypes.DateType);
        udf((UDF1<String, String[]>) s -> s.split(","), DataTypes.createArrayType(DataTypes.StringType));
        udf((UDF1<String, byte[]>) String::getBytes, DataTypes.BinaryType);
        udf((UDF1<String, Character>) s -> s.charAt(0), DataTypes.StringType);
        udf((UDF1<String, Number>) Long::valueOf, DataTypes.LongType);
        udf((UDF1<String, Map<String, Long>>) s -> Map.of(s, 1L), DataTypes.createMapType(DataTypes.StringType, DataTypes.LongType));
        udf((Integer n) -> n > 0 ? n : 0L, DataTypes.LongType);
        """);
  }

  @Test
  void anArrayIsNoString() {
    RuleTester.of(UdfTypeMismatch.class)
        .check(
"""
udf((UDF1<String, String[]>) text -> text.split(","), DataTypes.StringType); // expect: udf
""");
  }

  @Test
  void aTypeWithTooManyAlternativesIsUnknown() {
    RuleTester.of(UdfTypeMismatch.class)
        .check(
            """
        static DataType typeOf(int code) {
          switch (code) {
            case 0: return DataTypes.BooleanType;
            case 1: return DataTypes.ByteType;
            case 2: return DataTypes.ShortType;
            case 3: return DataTypes.IntegerType;
            case 4: return DataTypes.FloatType;
            case 5: return DataTypes.DoubleType;
            case 6: return DataTypes.DateType;
            case 7: return DataTypes.StringType;
            default: return DataTypes.LongType;
          }
        }
        static void run(SparkSession spark, int code) {
          spark.udf().register("one", (UDF1<String, Long>) text -> 1L, typeOf(code));
          spark.udf().register("two", (UDF1<String, Long>) text -> 2L, typeOf(7)); // expect
        }
        """);
  }

  @Test
  void followsAFunctionThatIsRegisteredByItsClass() {
    RuleTester.of(UdfTypeMismatch.class)
        .check(
            """
            public static class Size implements UDF1<String, Integer> {
              public Integer call(String text) { return text.length(); }
            }
            static void run(SparkSession spark, String other) {
              spark.udf().registerJava("a", Size.class.getName(), DataTypes.IntegerType);
              spark.udf().registerJava("b", Size.class.getName(), null);
              spark.udf().registerJava("c", other, DataTypes.StringType);
              spark.udf().registerJava("d", Size.class.getName(), DataTypes.StringType); // expect
            }
            """);
  }
}
