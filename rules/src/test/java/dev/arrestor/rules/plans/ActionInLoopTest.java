package dev.arrestor.rules.plans;

import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class ActionInLoopTest {
  private final RuleTester tester = RuleTester.of(ActionInLoop.class);

  @Test
  void reportsASourceThatEveryRoundScans() {
    tester
        .check(
            """
            static void profile(SparkSession spark, String path, List<String> barns) {
              Dataset<Row> eggs = spark.read().csv(path);
              for (String name : eggs.columns()) {
                System.out.println(eggs.agg(max(name)).first()); // expect: first
              }
              barns.forEach(barn -> eggs.where(col("barn").equalTo(barn)).write().csv(barn)); // expect: csv
              for (String barn : barns) {
                spark.read().parquet(path).where(col("barn").equalTo(barn)).write().json(barn); // expect: json
              }
            }
            """)
        .get(0)
        .message("is scanned again in every round");
  }

  @Test
  void leavesLoopsThatPollOrChangeTheSource() {
    tester.check(
        """
        static void watch(SparkSession spark, List<String> barns) throws Exception {
          Dataset<Row> jobs = spark.table("farm.jobs");
          while (jobs.count() < 10) {
            Thread.sleep(1000);
          }
          Dataset<Row> eggs = spark.table("farm.eggs");
          for (String barn : barns) {
            eggs.where(col("barn").equalTo(barn)).write().insertInto("farm.eggs");
          }
          for (String day : List.of("mon", "tue", "wed")) {
            spark.read().csv(day).write().parquet("out/" + day);
          }
        }
        """);
  }

  @Test
  void tellsARetryFromALoopThatCatchesEachFailure() {
    tester.check(
        """
        static void export(SparkSession spark, int attempts) {
          Dataset<Row> eggs = spark.table("farm.eggs");
          for (int attempt = 0; attempt < attempts; attempt++) {
            try {
              eggs.where("whole").write().csv("out");
              break;
            } catch (RuntimeException failure) {
              System.err.println(failure);
            }
          }
          for (String barn : List.of("north", "south")) {
            try {
              eggs.where(col("barn").equalTo(barn)).write().csv(barn); // expect
            } catch (RuntimeException failure) {
              System.err.println(failure);
            }
          }
        }
        """);
  }

  @Test
  void reportsACacheOfOneRoundsRowsAndACaughtFailure() {
    tester.check(
        """
        static void split(SparkSession spark, List<String> barns) {
          Dataset<Row> eggs = spark.table("farm.eggs");
          for (String barn : barns) {
            Dataset<Row> own = eggs.where(col("barn").equalTo(barn)).cache();
            own.write().csv(barn); // expect
            own.write().json(barn + "-json");
            try {
              eggs.select(barn).write().orc(barn + "-orc"); // expect
            } catch (RuntimeException ignored) {
            }
          }
        }
        """);
  }

  @Test
  void leavesALoopThatEndsOnceItHasItsAnswer() {
    tester.check(
        """
        static void find(SparkSession spark, List<String> barns) {
          Dataset<Row> eggs = spark.table("farm.eggs");
          for (String barn : barns) {
            if (barn.isBlank()) {
              eggs.where(col("barn").equalTo(barn)).write().csv("first");
              break;
            }
          }
          for (int poll = 0; poll < 5; poll++) {
            if (eggs.count() > 100) break;
          }
          for (String barn : barns) {
            if (eggs.where(col("barn").equalTo(barn)).count() > 100) break; // expect
          }
        }
        """);
  }

  @Test
  void leavesATableThatACommandChangesInEachRound() {
    tester.check(
        """
        static void cull(SparkSession spark, String table, List<String> barns) {
          for (String barn : barns) {
            spark.table(table).where(col("barn").equalTo(barn)).write().csv(barn);
            spark.sql("DELETE FROM " + table + " WHERE cracked");
          }
          for (String barn : barns) {
            spark.table("farm.eggs").where(col("barn").equalTo(barn)).write().csv(barn);
            spark.sql("MERGE INTO farm.eggs e USING farm.laid l ON e.id = l.id WHEN MATCHED THEN DELETE");
          }
          for (String barn : barns) {
            spark.table("farm.hens").where(col("barn").equalTo(barn)).write().csv(barn); // expect
            spark.sql("UPDATE farm.barns SET counted = true");
          }
        }
        """);
  }

  @Test
  void leavesATableThatAStatementEmptiesOrMoves() {
    tester.check(
        """
        static void export(SparkSession spark, List<String> farms) {
          for (String farm : farms) {
            spark.sql("USE " + farm);
            spark.table("eggs").write().csv(farm);
          }
          for (String farm : farms) {
            spark.table("farm.staged").write().csv(farm);
            spark.sql("TRUNCATE TABLE farm.staged");
            spark.table("vets").where(col("farm").equalTo(farm)).write().csv(farm); // expect
            spark.table("farm.hens").where(col("farm").equalTo(farm)).write().csv(farm); // expect
          }
        }
        """);
  }

  @Test
  void leavesWhatTheFirstRoundKeepsAndACommandThatIsPicked() {
    tester.check(
        """
        static void export(SparkSession spark, JavaSparkContext sc, List<String> words) {
          JavaPairRDD<String, Integer> eggs = sc.textFile("eggs").mapToPair(barn -> new Tuple2<>(barn, 1));
          JavaPairRDD<String, Integer> totals = eggs.reduceByKey(Integer::sum);
          Dataset<Row> hens = spark.table("farm.hens").localCheckpoint(false);
          for (String word : words) {
            System.out.println(totals.lookup(word));
            hens.where(col("barn").equalTo(word)).write().csv(word);
            if (word.equals("vets")) spark.table("farm.vets").write().csv("vets");
            System.out.println(eggs.reduceByKey(Math::max).lookup(word)); // expect
          }
        }
        """);
  }

  @Test
  void aPartlyKnownNameIsAViewOnlyIfItFitsOne() {
    RuleTester.of(ActionInLoop.class)
        .check(
"""
void run(SparkSession spark, String suffix) {
  spark.range(3).createOrReplaceTempView("small_ids");
  for (String day : List.of("a", "b")) {
    spark.table("orders_" + suffix).where(col("day").equalTo(day)).write().parquet(day); // expect
    spark.table("small_" + suffix).where(col("day").equalTo(day)).write().json(day);
  }
}
""");
  }

  @Test
  void leavesANameThatStandsForAnotherTableInEachRound() {
    tester.check(
        """
        static void byDatabase(SparkSession spark, List<String> farms) {
          for (String farm : farms) {
            spark.catalog().setCurrentDatabase(farm);
            spark.table("eggs").write().orc(farm);
            spark.table("shared.hens").write().json(farm); // expect
          }
        }
        static void byCatalog(SparkSession spark, List<String> farms) {
          for (String farm : farms) {
            spark.sql("SET CATALOG " + farm);
            spark.table("barn.eggs").write().orc(farm);
          }
        }
        static void byVariable(SparkSession spark, List<String> farms) {
          for (String farm : farms) {
            spark.sql("SET farm=" + farm);
            spark.sql("SELECT * FROM ${farm}.eggs").write().orc(farm);
            spark.sql("SELECT * FROM shared.hens WHERE farm = '${farm}'").write().json(farm); // expect
          }
          for (String farm : farms) {
            spark.conf().set("farm", farm);
            spark.sql("SELECT * FROM ${farm}.feed").write().orc(farm);
          }
        }
        """);
  }
}
