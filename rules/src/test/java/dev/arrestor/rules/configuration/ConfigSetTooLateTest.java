package dev.arrestor.rules.configuration;

import dev.arrestor.rule.Severity;
import dev.arrestor.rules.testing.Fixture;
import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class ConfigSetTooLateTest {
  private final RuleTester rule = RuleTester.of(ConfigSetTooLate.class);

  @Test
  void reportsCoreAndStaticKeysWhateverTheirValue() {
    rule.check(
            """
            void tune(SparkSession spark, String codec) {
              spark.conf().set("spark.io.compression.codec", codec); // expect: set
              spark.sqlContext().setConf("spark.sql.extensions", "a.B"); // expect: setConf
              spark.sql("set spark.serializer=" + codec); // expect: set
              spark.conf().set("spark.default.parallelism", "8");
              spark.conf().set("spark.hadoop.fs.s3a.endpoint", codec);
              spark.conf().set(codec, "1");
            }
            """)
        .get(0)
        .severity(Severity.ERROR);
  }

  @Test
  void aCopyIgnoresEvenARunTimeKey() {
    rule.check(
            """
            SparkConf copy = spark.sparkContext().getConf();
            copy.set("spark.sql.shuffle.partitions", "8"); // expect: set
            copy.set("shop.region", "north");
            """)
        .only()
        .message("no longer reads")
        .help("conf().set");
  }

  @Test
  void aCopyMayConfigureTheNextContext() {
    rule.check(
        """
        SparkConf next = sc.getConf().set("spark.executor.memory", "8g");
        sc.stop();
        new JavaSparkContext(next).stop();
        """);
  }

  @Test
  void theMasterIsFixedTooThoughNothingThrows() {
    rule.check(
"""
spark.conf().set("spark.master", "yarn"); // expect: set
""")
        .only()
        .severity(Severity.WARNING);
  }

  @Test
  void aContextCopiesItsConfigurationWhenItStarts() {
    rule.check(
"""
SparkConf conf = new SparkConf();
new JavaSparkContext(conf).stop();
conf.set("spark.executor.memory", "8g");
new JavaSparkContext(conf);
conf.set("spark.executor.cores", "4"); // expect: set
""");
  }

  @Test
  void theLegacySwitchPermitsCoreKeysOnly() {
    rule.check(
        """
        spark.conf().set("spark.driver.memory", "8g"); // expect: set
        spark.conf().set("spark.sql.legacy.setCommandRejectsSparkCoreConfs", false);
        spark.conf().set("spark.executor.memory", "8g");
        spark.conf().set("spark.sql.warehouse.dir", "/w"); // expect: set
        """);
  }

  @Test
  void spark2IgnoresALateCoreKey() {
    rule.check(
            Fixture.of("spark.conf().set(\"spark.executor.memory\", \"8g\"); // expect: set\n")
                .toml("spark-version = \"2.4\""))
        .only()
        .severity(Severity.WARNING);
  }

  @Test
  void aCopyIgnoresTheKeysOfOlderSparksToo() {
    rule.check(
            """
            sc.getConf().set("spark.kryoserializer.buffer.mb", "32"); // expect: set
            sc.getConf().set("spark.shop.region", "north");
            """)
        .only()
        .severity(Severity.WARNING);
  }
}
