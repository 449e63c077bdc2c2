package dev.arrestor.rules.configuration;

import dev.arrestor.rules.testing.Findings;
import dev.arrestor.rules.testing.Fixture;
import dev.arrestor.rules.testing.RuleTester;
import org.junit.jupiter.api.Test;

class StreamWithoutCheckpointTest {
  private static final String TICKS =
      """
      SparkSession session = SparkSession.builder().getOrCreate();
      Dataset<Row> ticks = session.readStream().format("rate").load();
      """;

  private final RuleTester rule = RuleTester.of(StreamWithoutCheckpoint.class);

  @Test
  void aSessionsLocationCountsOnlyOnceItIsSet() {
    rule.check(
            TICKS
                + """
                ticks.writeStream().toTable("db.ticks"); // expect: toTable
                ticks.writeStream().format("memory").queryName("t").start();
                ticks.writeStream().option("CHECKPOINTLOCATION", "/c").start("/a");
                session.conf().set("spark.sql.streaming.checkpointLocation", "/checkpoints");
                ticks.writeStream().start("/b");
                """)
        .only()
        .message("refuses to start");
  }

  @Test
  void theClusterOrAnUnseenSessionMaySetIt() {
    rule.check("spark.readStream().format(\"rate\").load().writeStream().start(\"/a\");");
    rule.check(
        Fixture.of(TICKS + "ticks.writeStream().start(\"/a\");")
            .toml("[spark]\n\"spark.sql.streaming.checkpointLocation\" = \"/c\""));
  }

  @Test
  void saysThatInputIsRepeatedOnlyOfSourcesThatItKnows() {
    Findings found =
        rule.check(
            """
            SparkSession session = SparkSession.builder().getOrCreate();
            VoidFunction2<Dataset<Row>, Long> save = (batch, id) -> batch.write().json("/out/" + id);
            session.readStream().format("kafka").load().writeStream().foreachBatch(save).start(); // expect
            session.readStream().format("shop.Queue").load().writeStream().foreachBatch(save).start(); // expect
            """);
    found.get(0).message("repeats or skips");
    found.get(1).message("no record of its progress");
  }

  @Test
  void theDriversMemoryIsNotDurable() {
    rule.check(
        TICKS
            + """
            Set<Long> seen = new HashSet<>();
            VoidFunction2<Dataset<Row>, Long> keep = (batch, id) -> batch.collectAsList().forEach(row -> seen.add(row.getLong(1)));
            VoidFunction2<Dataset<Row>, Long> send = (batch, id) -> batch.collectAsList().forEach(row -> System.setProperty("last", row.json()));
            ticks.writeStream().foreachBatch(keep).start();
            ticks.writeStream().foreachBatch(send).start(); // expect: start
            """);
  }
}
