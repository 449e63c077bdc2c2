package dev.arrestor.rules.plans;

import dev.arrestor.rule.Severity;
import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class ActionForLoggingTest {
  private final RuleTester tester = RuleTester.of(ActionForLogging.class);

  @Test
  void notesACountThatIsOnlyLogged() {
    tester
        .check(
            """
            Logger log = LoggerFactory.getLogger("farm");
            JavaRDD<String> lines = sc.textFile("eggs.txt");
            log.info(String.format("%d lines", lines.count())); // expect: count
            """)
        .only()
        .severity(Severity.NOTE)
        .message("only for a log message")
        .help("accumulator");
  }

  @Test
  void warnsWhereCostlyWorkIsRepeated() {
    tester
        .check(
            """
            Logger log = LoggerFactory.getLogger("farm");
            Dataset<Row> totals = spark.table("farm.eggs").groupBy("barn").count();
            log.info("{} barns", totals.count()); // expect
            totals.write().parquet("totals");
            """)
        .only()
        .severity(Severity.WARNING)
        .related("parquet");
  }

  @Test
  void leavesCountsThatAreNeededOrFree() {
    tester.check(
        """
        static void load(SparkSession spark, Logger log, Dataset<Row> given) {
          log.info("{} given", given.count());
          log.info("{} digits", spark.range(10).count());
          long eggs = spark.table("farm.eggs").count();
          log.info("{} eggs", eggs);
          if (eggs > 100) log.warn("too many");
        }
        """);
  }

  @Test
  void namesTheActionThatSharesTheMostWork() {
    tester
        .check(
            """
        static final org.slf4j.Logger LOG = org.slf4j.LoggerFactory.getLogger("farm");
        static void report(JavaSparkContext sc) {
          JavaRDD<String> eggs = sc.textFile("eggs").map(String::trim);
          eggs.foreach(egg -> {});
          JavaRDD<String> loud = eggs.map(String::toUpperCase);
          loud.saveAsTextFile("out");
          LOG.info("{} eggs", loud.count()); // expect
        }
        """)
        .only()
        .related("saveAsTextFile");
  }

  @Test
  void onlyNotesACountWhoseShuffleALaterActionUses() {
    var findings =
        tester.check(
            """
        Logger log = LoggerFactory.getLogger("farm");
        JavaPairRDD<String, Integer> eggs = sc.textFile("eggs").mapToPair(line -> new Tuple2<>(line, 1));
        log.info("{} eggs", eggs.count()); // expect
        JavaPairRDD<String, Iterable<Integer>> barns = eggs.groupByKey();
        log.info("{} barns", barns.count()); // expect
        barns.saveAsTextFile("barns");
        """);
    findings.get(0).severity(Severity.WARNING);
    findings.get(1).severity(Severity.NOTE);
  }
}
