package dev.arrestor.rules.core;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Naming;
import dev.arrestor.facts.rows.JoinKeys;
import dev.arrestor.facts.rows.ShuffledSide;
import dev.arrestor.facts.rows.Sizes;
import dev.arrestor.facts.schema.Side;
import dev.arrestor.model.experiment.Comparison;
import dev.arrestor.model.experiment.Experiment;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.repair.Remedy;
import dev.arrestor.model.repair.Repair;
import dev.arrestor.model.source.Name;
import dev.arrestor.rule.Diagnosis;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.List;

/** A join that shuffles both sides because Spark can't tell that one of them is small. */
@AutoService(Rule.class)
public final class MissingBroadcast implements Rule {
  private static final Step HINT = new Step.Hint(Name.synthetic("broadcast"), List.of());

  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Facts.Node<Step.Join> node : facts.steps(Step.Join.class)) {

      Plan join = node.plan();
      ShuffledSide shuffled = ShuffledSide.of(facts, node).orElse(null);
      if (shuffled == null) {
        continue;
      }
      Side side = shuffled.side();
      Diagnosis diagnosis =
          Sizes.of(facts).isSmall(side.of(join))
              ? report(facts, reporter, join, side)
              : askForSize(reporter, join, side);
      diagnosis.label(shuffled.reason());
    }
  }

  private static Diagnosis report(Facts facts, Reporter reporter, Plan join, Side side) {
    String name = Naming.rows(side.of(join));
    String size = Sizes.describe(Sizes.of(facts).atMost(side.of(join)).orElseThrow());
    Repair hint = new Repair.InsertStep(join, side == Side.LEFT ? 0 : 1, HINT);
    Plan query = JoinKeys.of(facts).completed(join);
    return reporter
        .report(
            join.site(),
            "the join shuffles %s, though %s is at most %s"
                .formatted(Naming.rows(side.other().of(join)), name, size))
        .help(
            join.span().inSql()
                ? "add a /*+ BROADCAST(...) */ hint that names the small side"
                : "wrap the small side in broadcast(...)")
        .fix(Remedy.safe("broadcast " + name, hint))
        .experiment(
            () ->
                Experiment.of(query, Comparison.planHas(Comparison.Operator.SHUFFLE_JOIN))
                    .control(hint));
  }

  private static Diagnosis askForSize(Reporter reporter, Plan join, Side side) {
    return reporter
        .report(
            join.site(),
            "the join shuffles both sides, which is needless if %s is small"
                .formatted(Naming.rows(side.of(join))))
        .severity(Severity.NOTE)
        .help(
            "give its size, or the distinct values of its keys, in a [[table]] entry of arrestor.toml");
  }
}
