package dev.arrestor.rules.plans;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Naming;
import dev.arrestor.facts.Streams;
import dev.arrestor.facts.rows.Bound;
import dev.arrestor.facts.rows.Bounds;
import dev.arrestor.facts.rows.Hints;
import dev.arrestor.facts.rows.JoinKeys;
import dev.arrestor.facts.rows.Sizes;
import dev.arrestor.facts.run.DeadEnds;
import dev.arrestor.facts.schema.Side;
import dev.arrestor.model.experiment.Comparison;
import dev.arrestor.model.experiment.Experiment;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.JoinType;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.print.Brief;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import org.jspecify.annotations.Nullable;

/** A join with no equality between its sides, which Spark can only run by trying every pair. */
@AutoService(Rule.class)
public final class CartesianJoin implements Rule {
  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Facts.Node<Step.Join> node : facts.steps(Step.Join.class)) {
      Plan join = node.plan();
      if (node.step().type() == JoinType.CROSS
          || node.step().type() == JoinType.UNKNOWN
          || join.isRdd()
          || Hints.isHinted(join)
          || DeadEnds.include(facts, join)
          || JoinKeys.of(facts).equality(join) != JoinKeys.Equality.ABSENT
          || join.inputs().stream().anyMatch(side -> isFew(facts, side))) {
        continue;
      }
      Expr condition = node.step().condition();
      boolean streams = join.inputs().stream().allMatch(Streams.of(facts)::isStream);
      reporter
          .report(join.site(), message(join, streams))
          .label(
              condition == null
                  ? "it has no condition"
                  : "no equality between the sides in " + Brief.of(condition))
          .help(
              streams
                  ? "add an equality, such as on a key or a time window"
                  : help(condition, join.span().inSql()))
          .experiment(
              () ->
                  Experiment.of(
                          JoinKeys.of(facts).completed(join),
                          Comparison.planHas(Comparison.Operator.NESTED_LOOP_JOIN))
                      .control(join.input()));
    }
  }

  private static boolean isFew(Facts facts, Plan side) {
    Sizes sizes = Sizes.of(facts);
    Bound bound = Bounds.of(facts).get(side);
    return sizes.isSmall(side)
        || (bound instanceof Bound.AtMost limit && limit.rows() == null)
        || sizes.isMadeOfSmall(side);
  }

  private static String message(Plan join, boolean streams) {
    if (streams) {
      return "Spark refuses to join two streams without an equality between them";
    }
    String left = Naming.rows(Side.LEFT.of(join));
    String right = Naming.rows(Side.RIGHT.of(join));
    return left.equals(right)
        ? "the join pairs every row of one side with every row of the other"
        : "the join pairs every row of %s with every row of %s".formatted(left, right);
  }

  private static String help(@Nullable Expr condition, boolean inSql) {
    if (condition == null) {
      return "add a condition, or write %s if you mean it"
          .formatted(inSql ? "CROSS JOIN" : "crossJoin");
    }
    return condition.disjuncts().size() > 1
        ? "join once for each alternative, and union the results"
        : "add an equality, such as on a day or bucket that matching rows share, or broadcast a small side";
  }
}
