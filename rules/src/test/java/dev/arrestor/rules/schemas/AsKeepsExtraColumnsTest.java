package dev.arrestor.rules.schemas;

import dev.arrestor.rules.testing.*;
import dev.arrestor.rules.testing.Findings;
import dev.arrestor.rules.testing.FixTester;
import dev.arrestor.rules.testing.RuleTester;
import dev.arrestor.rules.testing.VerdictTester;
import org.junit.jupiter.api.Test;

class AsKeepsExtraColumnsTest {
  private static final String PATIENT =
      """
      public static class Patient implements Serializable {
        public int getId() { return 0; }
        public void setId(int id) {}
      }
      static final Encoder<Patient> PATIENT = Encoders.bean(Patient.class);
      static Dataset<Row> visits(SparkSession spark) {
        return spark.read().schema("id INT, diagnosis STRING").json("s3a://clinic/visits");
      }
      """;

  private final RuleTester rule = RuleTester.of(AsKeepsExtraColumns.class);

  @Test
  void followsTheColumnsToWhereTheyMatter() {
    Findings found =
        rule.check(
            PATIENT
                + """
        static void run(SparkSession spark, Dataset<Patient> known) {
          visits(spark).as(PATIENT).filter((FilterFunction<Patient>) p -> p.getId() > 0).repartition(2).write().saveAsTable("t"); // expect: as
          known.union(visits(spark).as(PATIENT)).show(); // expect: as
          spark.table("far").withColumn("scratch", lit(1)).as(PATIENT).dropDuplicates().show(); // expect: as
        }
        """);
    found.get(0).message("Patient lacks diagnosis", "write").related("saveAsTable");
    found.get(1).message("union");
    found.get(2).message("scratch", "distinct");
  }

  @Test
  void leavesAloneColumnsThatAreHarmlessOrWanted() {
    rule.check(
        PATIENT
            + """
        static void run(SparkSession spark) {
          visits(spark).as(PATIENT).collectAsList();
          visits(spark).as(PATIENT).dropDuplicates("id").count();
          visits(spark).as(PATIENT).select("id").distinct().count();
          visits(spark).as(PATIENT).map((MapFunction<Patient, Patient>) p -> p, PATIENT).write().json("a");
          visits(spark).as(PATIENT).write().partitionBy("diagnosis").json("b");
          visits(spark).as(PATIENT).drop("diagnosis").write().json("c");
        }
        """);
  }

  @Test
  void selectsTheBeansColumns() {
    FixTester.of(AsKeepsExtraColumns.class)
        .fix(
            PATIENT
                + "static void run(SparkSession spark) { visits(spark).as(PATIENT).write().json(\"out\"); }")
        .unsafe()
        .contains(".select(\"id\").as(PATIENT)");
  }

  @Test
  void sparkConfirmsIt() {
    VerdictTester.of(AsKeepsExtraColumns.class)
        .check(
            PATIENT
                + """
        static void run(SparkSession spark) {
          visits(spark).as(PATIENT).write().json("out"); // expect
        }
        """)
        .allConfirmed();
  }

  @Test
  void anRddHoldsOnlyTheObjects() {
    rule.check(
"""
public static class Tag {
  public String getLabel() { return ""; }
  public void setLabel(String label) {}
}

void run(SparkSession spark) {
  Dataset<Row> rows = spark.table("far").select("label", "secret");
  rows.as(Encoders.bean(Tag.class)).javaRDD().distinct().count();
  rows.as(Encoders.bean(Tag.class)).toJSON().show(); // expect: as
}
""");
  }

  @Test
  void aFieldIsPartOfTheClassThoughSparkFindsNoGetter() {
    rule.check(
        """
        public static class Award {
          private Boolean gold;
          public int getId() { return 0; }
          public void setId(int id) {}
          public Boolean isGold() { return gold; }
        }
        void run(SparkSession spark) {
          spark.table("far").select("id", "gold").as(Encoders.bean(Award.class)).write().json("a");
          spark.table("far").select("id", "tin").as(Encoders.bean(Award.class)).write().json("b"); // expect: as
        }
        """);
  }
}
