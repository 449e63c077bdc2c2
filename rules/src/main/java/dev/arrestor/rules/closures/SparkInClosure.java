package dev.arrestor.rules.closures;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.closure.DriverPaths;
import dev.arrestor.facts.closure.Executors;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.ClosureEvent;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;

/** A Dataset, RDD, session or context that executor code uses. */
@AutoService(Rule.class)
public final class SparkInClosure implements Rule {
  @Override
  public Severity severity() {
    return Severity.ERROR;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (ClosureEvent.SparkUse use : facts.events(ClosureEvent.SparkUse.class)) {
      boolean doubtful = DriverPaths.mayInclude(use);
      if (doubtful && DriverPaths.includes(facts, use)) {
        continue;
      }
      Frame.Executor executor = Executors.running(use).orElseThrow();
      boolean isData = DriverPaths.isOfData(use);
      reporter
          .report(
              use.site(),
              "%s.%s is called on an executor, but %s only on the driver"
                  .formatted(
                      use.type(),
                      use.method(),
                      isData ? "distributed data exists" : "Spark can be driven"))
          .label("the task fails here")
          .severity(doubtful ? Severity.WARNING : Severity.ERROR)
          .related(
              executor.span(), "%s sends this code to the executors".formatted(executor.method()))
          .about(Executors.of(facts).closure(executor).map(Object.class::cast).orElse(use))
          .help(
              isData
                  ? "join the two instead, or compute the value first and let the function capture it"
                  : "run this on the driver, in a loop over the collected values, or as one join or read");
    }
  }
}
