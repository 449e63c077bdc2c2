package dev.arrestor.rules.closures;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.closure.Executors;
import dev.arrestor.facts.closure.Statics;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.ClosureEvent.Access;
import dev.arrestor.model.job.ClosureEvent.StateUse;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.HashSet;
import java.util.Set;

/** Executor code reads a static field that only the driver sets. */
@AutoService(Rule.class)
public final class DriverOnlyStatic implements Rule {
  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    Set<String> reported = new HashSet<>();
    for (StateUse read : facts.events(StateUse.class)) {
      Frame.Executor executor = Executors.running(read).orElse(null);
      if (executor == null || read.access() != Access.READ || !read.state().isStatic()) {
        continue;
      }
      StateUse set = Statics.of(facts).setOnlyByDriver(facts, read).orElse(null);
      if (set == null || !reported.add(executor.closure() + read.state().key())) {
        continue;
      }
      String name = read.state().name();
      reporter
          .report(
              read.site(),
              "only the driver %s the static field %s, so on a cluster executors read their own unchanged one"
                  .formatted(set.access() == Access.ASSIGN ? "assigns" : "changes", name))
          .label("this works only in local mode, where all share one JVM")
          .related(set.site().span(), "set on the driver here")
          .related(
              executor.span(), "%s sends this code to the executors".formatted(executor.method()))
          .about(Executors.of(facts).closure(executor).map(Object.class::cast).orElse(read))
          .help(
              "copy %s to a local variable that the function captures, or broadcast it"
                  .formatted(name));
    }
  }
}
