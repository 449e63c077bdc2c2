package dev.arrestor.rules.plans;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Naming;
import dev.arrestor.facts.Steps;
import dev.arrestor.facts.rows.Bounds;
import dev.arrestor.facts.rows.Sizes;
import dev.arrestor.facts.rows.WindowPartitions;
import dev.arrestor.facts.run.DeadEnds;
import dev.arrestor.model.experiment.Comparison;
import dev.arrestor.model.experiment.Experiment;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Window;
import dev.arrestor.model.print.Brief;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;

/** A window that sends all of a source's rows to one task. */
@AutoService(Rule.class)
public final class UnpartitionedWindow implements Rule {

  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Facts.Use<Expr.Over> use : facts.expressions(Expr.Over.class)) {
      Expr.Over over = use.expr();
      Window window = over.window();
      Plan plan = use.plan();
      if (plan == null || window == null || !WindowPartitions.isSingle(facts, window, plan)) {
        continue;
      }
      Plan read =
          Bounds.of(facts)
              .unreducedRead(Steps.windowInput(plan), Sizes.of(facts).small())
              .orElse(null);
      if (read == null
          || DeadEnds.include(facts, plan)
          || WindowPartitions.isCutEarly(facts, over, plan)) {
        continue;
      }
      reporter
          .report(
              over.span(),
              use.flow(),
              "%s moves every row of %s to a single task"
                  .formatted(Brief.of(over), Naming.rows(read)))
          .label(
              window.partitionBy().isEmpty()
                  ? "the window has no partition"
                  : "a constant makes one partition")
          .related(read.span(), "read here")
          .help(
              window.orderBy().isEmpty()
                  ? "aggregate the total on its own, and cross join it back"
                  : "partition the window by a column, or reduce the rows first")
          .experiment(
              () ->
                  Experiment.of(plan, Comparison.planHas(Comparison.Operator.SINGLE_PARTITION))
                      .control(plan.input()));
    }
  }
}
