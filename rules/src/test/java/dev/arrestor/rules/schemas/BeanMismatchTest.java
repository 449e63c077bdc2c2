package dev.arrestor.rules.schemas;

import dev.arrestor.rule.Severity;
import dev.arrestor.rules.testing.*;
import dev.arrestor.rules.testing.Fixture;
import dev.arrestor.rules.testing.RuleTester;
import dev.arrestor.rules.testing.VerdictTester;
import org.junit.jupiter.api.Test;

class BeanMismatchTest {
  private static final String BEANS =
      """
      public static class Score implements Serializable {
        public int getPoints() { return 0; }
        public void setPoints(int points) {}
      }
      static class Secret implements Serializable {
        public int getPoints() { return 0; }
        public void setPoints(int points) {}
      }
      """;

  private final RuleTester rule = RuleTester.of(BeanMismatch.class);

  @Test
  void namesTheColumnThatIsTooWide() {
    rule.check(
            BEANS
                + """
        static Dataset<Score> totals(Dataset<Score> scores) {
          return scores.agg(sum(col("points").cast("int")).as("points")).as(Encoders.bean(Score.class)); // expect: as
        }
        """)
        .only()
        .message("points is BIGINT", "INT");
  }

  @Test
  void reportsAClassOnlyWhereItIsDecoded() {
    rule.check(
            BEANS
                + """
        static void run(SparkSession spark, List<Secret> secrets) {
          spark.table("t").as(Encoders.bean(Secret.class)).limit(3).javaRDD().count(); // expect: bean
          spark.table("t").as(Encoders.bean(Secret.class)).show();
          spark.table("t").as(Encoders.bean(Secret.class)).toDF().collectAsList();
          spark.table("t").as(Encoders.bean(Secret.class)).select("points").first();
          spark.createDataFrame(secrets, Secret.class).collectAsList();
        }
        """)
        .only()
        .message("Secret", "not public");
  }

  @Test
  void reportsRecords() {
    rule.check(
            """
        public record Point(int x) {}
        static void run(SparkSession spark) {
          spark.createDataset(List.of(new Point(1)), Encoders.bean(Point.class)).show(); // expect
          spark.createDataFrame(List.of(new Point(1)), Point.class).show(); // expect
        }
        """)
        .get(0)
        .message("Point is a record");
  }

  @Test
  void sparkConfirmsIt() {
    VerdictTester.of(BeanMismatch.class)
        .check(
            BEANS
                + """
        public record Point(int points) {}
            static void run(SparkSession spark) {
              spark.table("points").as(Encoders.bean(Point.class)).show(); // expect
              spark.range(3).toDF("points").as(Encoders.bean(Score.class)).show(); // expect
          spark.range(3).select(lit(1).as("points")).as(Encoders.bean(Secret.class)).first(); // expect
        }
        """)
        .allConfirmed();
  }

  @Test
  void looksIntoNestedBeans() {
    rule.check(
"""
public static class Size {
  public Size(int grams) {}
  public int getGrams() { return 0; }
  public void setGrams(int grams) {}
}

public static class Box {
  public Size getSize() { return null; }
  public void setSize(Size size) {}
}

void narrowed(SparkSession spark) {
  spark.sql("SELECT struct(1L AS grams) AS size").as(Encoders.bean(Box.class)); // expect: as
}

void decoded(SparkSession spark) {
  spark.table("boxes").as(Encoders.bean(Box.class)).first(); // expect: bean
}
""")
        .get(0)
        .message("size.grams is BIGINT");
  }

  @Test
  void countsTheColumnsAndKnowsThatPlainCsvHoldsStrings() {
    rule.check(
"""
spark.table("far").select("a", "b").as(Encoders.STRING()); // expect: as
spark.read().option("header", true).csv("s3a://far/a.csv").select("a").as(Encoders.INT()); // expect: as
spark.read().option("inferSchema", true).csv("s3a://far/a.csv").select("_c0").as(Encoders.INT());
""");
  }

  @Test
  void objectsGoStraightFromOneFunctionToTheNext() {
    rule.check(
        BEANS
            + """
            static Dataset<Secret> secrets(SparkSession spark, Encoder<Secret> encoder) {
              return spark.range(3).map((MapFunction<Long, Secret>) id -> new Secret(), encoder);
            }
            static void run(SparkSession spark, JavaRDD<Secret> rdd) {
              secrets(spark, Encoders.bean(Secret.class)).foreach((ForeachFunction<Secret>) each -> {});
              secrets(spark, Encoders.bean(Secret.class)).reduce((ReduceFunction<Secret>) (a, b) -> a);
              spark.createDataset(rdd.rdd(), Encoders.bean(Secret.class)).alias("s").javaRDD().count();
              secrets(spark, Encoders.bean(Secret.class)).repartition(2).javaRDD().count(); // expect: bean
              secrets(spark, Encoders.bean(Secret.class)).first(); // expect: bean
              MapFunction<Secret, Integer> key = Secret::getPoints;
              secrets(spark, Encoders.bean(Secret.class)).groupByKey(key, Encoders.INT()).count().show();
              secrets(spark, Encoders.bean(Secret.class)).groupByKey(key, Encoders.INT()).reduceGroups((ReduceFunction<Secret>) (a, b) -> a).show(); // expect: bean
              spark.table("t").as(Encoders.bean(Secret.class)).groupByKey(key, Encoders.INT()).count().show(); // expect: bean
            }
            """);
  }

  @Test
  void aFunctionThatNeverRunsIsOnlyAWarning() {
    rule.check(
            BEANS
                + """
                static void run(SparkSession spark) {
                  Dataset<Secret> secrets = spark.table("t").as(Encoders.bean(Secret.class)); // expect: bean
                  secrets.map((MapFunction<Secret, Integer>) Secret::getPoints, Encoders.INT()).printSchema();
                }
                """)
        .only()
        .severity(Severity.WARNING);
  }

  @Test
  void reportsInterfaces() {
    rule.check(
            """
            public interface Named { String getName(); }
            static <T> Encoder<T> encoder(Class<T> type) {
              return type.isInterface() ? Encoders.kryo(type) : Encoders.bean(type);
            }
            static void run(SparkSession spark) {
              spark.createDataset(List.<Named>of(), encoder(Named.class)).show();
              spark.table("t").as(Encoders.bean(Row.class)).show(); // expect: bean
              spark.table("t").as(Encoders.bean(Named.class)).first(); // expect: bean
            }
            """)
        .get(0)
        .message("Row is an interface");
  }

  @Test
  void spark2ChecksABeanOnlyWhenItIsDecoded() {
    String code =
        """
        static void run(SparkSession spark) {
          Dataset<Row> words = spark.sql("SELECT 'many' AS points");
          words.as(Encoders.bean(Score.class)).show();
          words.as(Encoders.DATE()).show();
          words.as(Encoders.bean(Score.class)).first(); // expect: as
          words.as(Encoders.LONG()).show(); // expect: as
        }
        """;
    rule.check(Fixture.of(BEANS + code).toml("spark-version = \"2.4\""));
  }

  @Test
  void leavesAnInterfaceWithAFallback() {
    rule.check(
        """
        public interface Shape extends Serializable { double getArea(); }
        static Encoder<Shape> either() {
          try { return Encoders.bean(Shape.class); } catch (RuntimeException e) { return Encoders.kryo(Shape.class); }
        }
        static Encoder<Shape> only() {
          try { return Encoders.bean(Shape.class); } // expect: bean
          catch (RuntimeException e) { throw new IllegalStateException(e); }
        }
        """);
  }
}
