package dev.arrestor.rules.configuration;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Settings;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Sink;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Storage;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.Set;

@AutoService(Rule.class)
public final class StreamWithoutCheckpoint implements Rule {
  private static final String SESSION_KEY = "spark.sql.streaming.checkpointLocation";
  private static final Set<String> NOT_DURABLE =
      Set.of("console", "memory", "noop", Sink.COLLECTS_BATCHES);

  /** Spark gives these a temporary checkpoint, and refuses to start any other. */
  private static final Set<String> CALLBACKS = Set.of("foreach", "foreachbatch");

  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Event.Write write : facts.events(Event.Write.class)) {
      Sink sink = write.sink();
      if (!sink.streaming()
          || !isDurable(sink)
          || !sink.options().surelyLacks("checkpointLocation")) {
        continue;
      }
      Settings settings = Settings.of(facts);
      if (settings.isSessionInSight() && settings.at(SESSION_KEY, write.site()).isUnset()) {
        reporter
            .report(write.site(), "this stream has no checkpoint location, so " + harm(write))
            .label("nowhere to record its progress")
            .help(
                "give this writer `.option(\"checkpointLocation\", path)`, with a durable path of its own");
      }
    }
  }

  private static boolean isDurable(Sink sink) {
    return sink.format() == null ? sink.target() != null : !NOT_DURABLE.contains(sink.format());
  }

  private static String harm(Event.Write write) {
    String format = write.sink().format();
    if (format == null || !CALLBACKS.contains(format)) {
      return "Spark refuses to start it";
    }
    return write.plan().lineage().stream().anyMatch(StreamWithoutCheckpoint::resumesFromCheckpoint)
        ? "after a restart it repeats or skips input"
        : "Spark keeps no record of its progress from one run to the next";
  }

  /** Another source may keep its own place, as a queue does by acknowledgements. */
  private static boolean resumesFromCheckpoint(Plan plan) {
    return plan.step() instanceof Step.Read read
        && read.source().streaming()
        && (read.source().storage() != Storage.OTHER || "kafka".equals(read.source().format()));
  }
}
