package dev.arrestor.rules.closures;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.closure.Executors;
import dev.arrestor.facts.closure.Libraries;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.ClosureEvent;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.Optional;

/** A connection or client that executor code opens anew for each row. */
@AutoService(Rule.class)
public final class ConnectionPerRow implements Rule {
  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (ClosureEvent.LibraryCall call : facts.events(ClosureEvent.LibraryCall.class)) {
      Optional<String> opened = Libraries.opens(call);
      if (opened.isEmpty()
          || !Executors.runsForEachRow(facts, call)
          || isReused(facts, call)
          || reopens(facts, call)) {
        continue;
      }
      Frame.Executor executor = Executors.running(call).orElseThrow();
      reporter
          .report(call.site(), "%s is opened for every row".formatted(opened.get()))
          .label("opening it costs far more than using it")
          .related(executor.span(), "%s runs this code for each row".formatted(executor.method()))
          .help(
              executor.perPartition()
                  ? "open it once, before the loop over the partition's rows"
                  : "use mapPartitions or foreachPartition, and open it once for each partition");
    }
  }

  /** It is kept for later rows, or made by a factory that a cache or pool calls. */
  private static boolean isReused(Facts facts, ClosureEvent.LibraryCall call) {
    return Executors.framesInFunction(call).stream()
            .anyMatch(
                frame ->
                    frame instanceof Frame.Callback
                        || frame.equals(new Frame.Initializer(true))
                        || frame instanceof Frame.Catch)
        || facts.events(ClosureEvent.Kept.class).stream()
            .anyMatch(kept -> kept.call().equals(call));
  }

  /** The partition has one already, and a test decides when to replace it. */
  private static boolean reopens(Facts facts, ClosureEvent.LibraryCall call) {
    return Executors.framesInFunction(call).stream().anyMatch(Frame.Branch.class::isInstance)
        && facts.events(ClosureEvent.LibraryCall.class).stream()
            .anyMatch(
                first ->
                    Libraries.opens(first).equals(Libraries.opens(call))
                        && Executors.running(first).equals(Executors.running(call))
                        && !Executors.runsForEachRow(facts, first));
  }
}
