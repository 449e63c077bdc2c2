package dev.arrestor.rules.wrong;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.writes.Probes;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.repair.Remedy;
import dev.arrestor.model.repair.Repair;
import dev.arrestor.rule.Diagnosis;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.Set;

@AutoService(Rule.class)
public final class DiscardedResult implements Rule {
  /** Called for the exception that they throw if a column is missing. */
  private static final Set<String> LOOKUPS = Set.of("col", "apply", "colRegex");

  @Override
  public Severity severity() {
    return Severity.ERROR;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Event.Discarded dropped : facts.events(Event.Discarded.class)) {
      String method = dropped.method();
      // The plan of a grouping is only its input.
      Plan plan = dropped.type().endsWith("GroupedDataset") ? null : dropped.plan();
      boolean isQuery = method.equals("sql") && !dropped.helper();
      if ((plan != null && !isLazyWork(plan, isQuery))
          || LOOKUPS.contains(method)
          || Probes.includes(facts, dropped)) {
        continue;
      }
      String type = plan != null && plan.isRdd() ? "RDD" : dropped.type();
      boolean checkpoints = plan != null && plan.step() instanceof Step.Checkpoint;
      Diagnosis diagnosis =
          reporter
              .report(
                  dropped.site(),
                  isQuery
                      ? "the query's result is dropped, so Spark never runs it"
                      : "%s returns a new %s, which is dropped".formatted(method, type))
              .label(
                  checkpoints
                      ? "only the returned Dataset starts from the checkpoint"
                      : "has no effect")
              .help(
                  isQuery
                      ? "show, write or keep the result, or remove the query"
                      : "assign the result, or remove the call");
      if (!isQuery) {
        diagnosis.fix(
            Remedy.unsafe(
                "assign the result, so that later code sees it", new Repair.KeepResult(dropped)));
      }
    }
  }

  /** Unknown SQL may be a command, and a bare read shows that its source exists. */
  private static boolean isLazyWork(Plan plan, boolean isQuery) {
    Step step = plan.step();
    if (step instanceof Step.Choice) {
      // An option may be what the others are made from, as where a helper returns its argument.
      return plan.inputs().stream()
          .allMatch(
              option ->
                  plan.inputs().stream()
                      .anyMatch(
                          other ->
                              !(other.step() instanceof Step.Choice)
                                  && other.lineage().contains(option)
                                  && isLazyWork(other, isQuery)));
    }
    return !(step instanceof Step.Unknown)
        && (isQuery || !(plan.inputs().isEmpty() || step instanceof Step.View));
  }
}
