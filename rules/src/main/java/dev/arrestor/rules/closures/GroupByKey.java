package dev.arrestor.rules.closures;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.closure.Groups;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Span;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.Set;

/** Whole groups are shuffled only to be summed, counted or reduced. */
@AutoService(Rule.class)
public final class GroupByKey implements Rule {
  private static final Set<String> GROUPINGS = Set.of("groupByKey", "groupBy");

  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Facts.Node<Step.Apply> node : facts.steps(Step.Apply.class)) {
      Plan groups = node.plan();
      String method = node.step().method();
      Span reduction =
          groups.isRdd() && GROUPINGS.contains(method)
              ? Groups.onlyReduced(facts, groups).orElse(null)
              : null;
      if (reduction == null) {
        continue;
      }
      reporter
          .report(
              groups.site(),
              method + " gathers every value of a key, though each group is only reduced to one")
          .label("a large group must also fit in one task's memory")
          .related(reduction, "reduced here")
          .help("use reduceByKey or aggregateByKey, which combine the values before the shuffle");
    }
  }
}
