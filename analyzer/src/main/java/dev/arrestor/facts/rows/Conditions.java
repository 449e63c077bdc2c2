package dev.arrestor.facts.rows;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Steps;
import dev.arrestor.facts.udf.Inlining;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Trait;
import java.util.Objects;
import java.util.Optional;

/** The tests by which filters choose rows. */
public final class Conditions {
  private Conditions() {}

  /** The test of a column filter, or of a lambda that built-ins can express. */
  static Optional<Expr> of(Facts facts, Plan plan) {
    if (plan.step() instanceof Step.Filter filter) {
      return Optional.of(filter.condition());
    }
    if (!plan.isRdd()
        && plan.step() instanceof Step.Apply apply
        && apply.has(Trait.SUBSET)
        && apply.closures().size() == 1) {
      return Optional.ofNullable(apply.closures().get(0).body())
          .map(body -> Inlining.condition(facts, plan, body));
    }
    return Optional.empty();
  }

  /** Whether it keeps no row, as {@code limit(0)} or {@code 1 = 0} do to get only a schema. */
  public static boolean passesNothing(Step step) {
    return step instanceof Step.Filter filter
        ? filter.condition().conjuncts().stream().anyMatch(Conditions::isFalse)
        : step instanceof Step.Limit limit && Objects.equals(limit.rows(), 0L);
  }

  private static boolean isFalse(Expr term) {
    if (!(term instanceof Expr.Call call && call.is("=", "!=", "<", ">"))) {
      return term instanceof Expr.Literal literal && Boolean.FALSE.equals(literal.value());
    }
    Long left = Steps.wholeNumber(call.argument(0)).orElse(null);
    Long right = Steps.wholeNumber(call.argument(1)).orElse(null);
    return left != null
        && right != null
        && switch (call.function()) {
          case "=" -> !left.equals(right);
          case "!=" -> left.equals(right);
          case "<" -> left >= right;
          default -> left <= right;
        };
  }
}
