package dev.arrestor.rules.plans;

import dev.arrestor.rules.testing.FixTester;
import dev.arrestor.rules.testing.Fixture;
import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class UselessCacheTest {
  private final RuleTester tester = RuleTester.of(UselessCache.class);

  @Test
  void reportsACacheThatNoRunReadsTwice() {
    tester
        .check(
            """
            Dataset<Row> eggs = spark.table("farm.eggs").where("whole").cache(); // expect: cache
            if (spark.version().startsWith("4")) eggs.write().parquet("a"); else eggs.write().json("b");
            sc.textFile("feed.txt").persist(StorageLevel.DISK_ONLY()); // expect: persist
            """)
        .get(1)
        .message("no action uses it");
  }

  @Test
  void leavesACacheThatIsReadAgain() {
    tester.check(
        """
        static void run(SparkSession spark, List<String> barns) {
          spark.read().csv("sorted").cache().orderBy("laid").write().parquet("a");
          Dataset<Row> eggs = spark.read().csv("eggs").cache();
          for (String barn : barns) eggs.where(col("barn").equalTo(barn)).show();
          spark.read().csv("hens").as("h").cache().show();
          spark.read().csv("hens").show();
          spark.read().csv("feed").cache().createOrReplaceTempView("for_other_code");
        }
        """);
  }

  @Test
  void needsEveryCallerOfAHelperToAgree() {
    tester.check(
        """
        private static Dataset<Row> load(SparkSession spark) { return spark.read().csv("eggs").cache(); }
        static void once(SparkSession spark) { load(spark).show(); }
        static void twice(SparkSession spark) { Dataset<Row> eggs = load(spark); eggs.show(); eggs.write().csv("out"); }
        """);
  }

  @Test
  void reportsMicroBatchesThatAreNeverReleased() {
    tester
        .check(
            """
            VoidFunction2<Dataset<Row>, Long> save = (batch, id) -> {
              batch.persist(); // expect: persist
              batch.write().parquet("a");
              batch.write().json("b");
            };
            spark.readStream().format("rate").load().writeStream().foreachBatch(save).start();
            """)
        .only()
        .message("none is released");
  }

  @Test
  void reportsASecondLevel() {
    tester
        .check(
            """
            JavaRDD<String> feed = sc.textFile("feed.txt").cache();
            feed.persist(StorageLevel.MEMORY_ONLY());
            feed.persist(StorageLevel.DISK_ONLY()); // expect
            System.out.println(feed.count() + feed.first());
            """)
        .only()
        .message("DISK_ONLY throws")
        .noFix();
  }

  @Test
  void removesTheCacheAndItsRelease() {
    FixTester.of(UselessCache.class)
        .fix(
            """
            Dataset<Row> eggs = spark.table("farm.eggs").where("whole");
            eggs.cache(); // expect
            eggs.write().parquet("out");
            eggs.unpersist();
            """)
        .safe()
        .lacks("cache", "unpersist");
  }

  @Test
  void leavesACacheThatMayComeBackFromCodeOutOfSight() {
    tester.check(
        """
        static void report(SparkSession spark, java.util.function.Supplier<Dataset<Row>> again) {
          spark.read().csv("eggs").cache().show();
          Dataset<Row> eggs = again.get();
          eggs.show();
        }
        """);
  }

  @Test
  void leavesACacheThatOnePlanReadsAgainAndAgain() {
    tester.check(
        """
        static void run(SparkSession spark, Dataset<Row> all, List<String> barns) throws Exception {
          Dataset<Row> eggs = spark.read().csv("eggs").cache();
          for (String barn : barns) all = all.union(eggs.where(barn));
          all.write().csv("all");
          Dataset<Row> hens = spark.read().csv("hens").cache();
          spark.readStream().format("rate").load().join(hens, "value").writeStream().start();
          Dataset<Row> feed = spark.read().csv("feed");
          for (String barn : barns) feed.cache().where(barn).show();
        }
        """);
  }

  @Test
  void asksToMoveACacheThatComesAfterCostlyWork() {
    tester
        .check(
            """
        Dataset<Row> totals = spark.table("farm.eggs").groupBy("barn").count();
        totals.write().csv("a");
        totals.cache(); // expect
        totals.write().json("b");
        """)
        .only()
        .help("before its first action")
        .noFix();
  }

  @Test
  void countsOneUseThroughEitherArmOfABranch() {
    tester.check(
        """
        static void show(SparkSession spark, boolean all) {
          Dataset<Row> eggs = spark.read().orc("eggs").cache(); // expect
          if (all) eggs = eggs.union(spark.read().orc("more"));
          eggs.write().orc("out");
          Dataset<Row> hens = spark.read().orc("hens").cache();
          if (all) hens = hens.union(hens.where("old"));
          hens.write().orc("flock");
        }
        """);
  }

  @Test
  void keepsACacheThatBelongsOnAnEarlierResult() {
    tester
        .check(
            """
        Dataset<Row> totals = spark.table("farm.eggs").groupBy("barn").count();
        totals.where("count > 1").cache().write().orc("many"); // expect
        totals.write().orc("all");
        """)
        .only()
        .help("earlier result")
        .noFix();
  }

  @Test
  void knowsWhenSparkReleasesEachRoundsCachedView() {
    String job =
        """
        static void each(SparkSession spark, List<String> days) {
          for (String day : days) {
            spark.read().orc(day).createOrReplaceTempView("laid");
            spark.catalog().cacheTable("laid"); %s
            spark.table("laid").write().orc(day + "-a");
            spark.table("laid").write().orc(day + "-b");
            %s
          }
        }
        """;
    tester.check(Fixture.of(job.formatted("", "")).spark("3.5"));
    tester.check(
        Fixture.of(job.formatted("", "spark.catalog().dropTempView(\"laid\");")).spark("2.4"));
    tester
        .check(Fixture.of(job.formatted("// expect", "")).spark("2.4"))
        .only()
        .message("caches laid");
  }

  @Test
  void leavesACacheThatAFallbackReadsAgain() {
    tester.check(
        """
        Dataset<Row> eggs = spark.read().orc("eggs").cache();
        try {
          eggs.write().orc("out");
        } catch (RuntimeException failure) {
          eggs.write().orc("spare");
        }
        """);
  }

  @Test
  void namesASliceByTheVariableThatTakesIt() {
    tester
        .check(
            """
        static void each(SparkSession spark, List<Long> ids) {
          Dataset<Row> all = spark.read().orc("eggs").cache();
          for (long id : ids) {
            Dataset<Row> one = all.filter("id = " + id).cache(); // expect
            one.show();
            one.write().json("out" + id);
          }
        }
        """)
        .only()
        .message("each round caches one anew");
  }

  @Test
  void reportsRoundsThatHandOnOnlyWhatTheyMakeFromTheCache() {
    tester
        .check(
            """
        static void each(SparkSession spark, List<String> days, java.util.function.Consumer<Dataset<Row>> sink) {
          for (String day : days) {
            Dataset<Row> eggs = spark.read().orc(day).cache(); // expect
            sink.accept(eggs.where("whole"));
            sink.accept(eggs.where("NOT whole"));
            sink.accept(spark.read().json(day).cache());
          }
        }
        """)
        .only()
        .message("none is released");
  }
}
