package dev.arrestor.rules.plans;

import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class SinglePartitionJdbcTest {
  private static final String TABLES =
      """
      [[table]]
      match = "eggs"
      size = "11GB"

      [[table]]
      match = "barns"
      size = "1MB"
      """;

  private final RuleTester tester = RuleTester.of(SinglePartitionJdbc.class).toml(TABLES);

  @Test
  void reportsReadsThatOneTaskDoes() {
    tester
        .check(
            """
            spark.read().option("NUMPARTITIONS", "8").jdbc("jdbc:h2:farm", "hens", new Properties()).show(); // expect: jdbc
            spark.read().format("jdbc").option("dbtable", "eggs").load().show(); // expect: load
            """)
        .get(1)
        .message("all 11 GB of eggs");
  }

  @Test
  void leavesReadsThatAreOrMayBeSplit() {
    tester.check(
        """
        static void read(SparkSession spark, Map<String, String> options) {
          spark.read().format("jdbc").option("dbtable", "eggs").options(options).load().show();
          spark.read().format("jdbc").option("dbtable", "eggs").option("partitionColumn", "id").load().show();
          spark.read().format("jdbc").option("dbtable", "barns").option("numPartitions", 4).load().show();
          spark.read().format("jdbc").option("dbtable", "hens").load().show();
        }
        """);
  }

  @Test
  void leavesAReadThatOnlyGivesItsSchema() {
    tester.check(
        """
        DataFrameReader reader = spark.read().option("numPartitions", 8);
        System.out.println(reader.jdbc("jdbc:x", "eggs", new Properties()).schema());
        Dataset<Row> hens = reader.jdbc("jdbc:x", "hens", new Properties()); // expect
        System.out.println(hens.schema());
        hens.write().orc("hens");
        """);
  }
}
