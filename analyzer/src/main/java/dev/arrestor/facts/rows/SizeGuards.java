package dev.arrestor.facts.rows;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Steps;
import dev.arrestor.facts.run.CountUses;
import dev.arrestor.facts.run.Equivalence;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The tests of a number of rows which show that an action does not get too many. */
public final class SizeGuards {
  private SizeGuards() {}

  /** Whether each source that may exceed {@code bytes} reaches the action only by checked rows. */
  public static boolean cover(Facts facts, Event.Action action, long bytes) {
    Equivalence equivalence = Equivalence.of(facts);
    Set<Plan> checked =
        action.guards().stream()
            .filter(SizeGuards::canFail)
            .map(guard -> equivalence.representative(counted(guard)))
            .collect(Collectors.toSet());
    Set<Plan> seen = new HashSet<>();
    Deque<Plan> pending = new ArrayDeque<>(List.of(action.plan()));
    while (!pending.isEmpty()) {
      Plan at = pending.pop();
      if (checked.contains(equivalence.representative(at))
          || Bounds.of(facts).unreducedRead(at, bytes).isEmpty()) {
        continue;
      }
      if (at.inputs().isEmpty()) {
        return false;
      }
      at.inputs().stream().filter(seen::add).forEach(pending::add);
    }
    return true;
  }

  /** A test of the first ten rows against a hundred always passes. */
  private static boolean canFail(Event.RowGuard guard) {
    return !(guard.plan().step() instanceof Step.Limit limit
        && limit.rows() != null
        && guard.atMost() != null
        && limit.rows() <= guard.atMost());
  }

  private static Plan counted(Event.RowGuard guard) {
    Plan counted = guard.plan();
    while (keepsRowCount(counted.step())) {
      counted = counted.input();
    }
    return counted;
  }

  /** A limit counts, since {@code limit(n + 1).count() <= n} bounds its input too. */
  private static boolean keepsRowCount(Step step) {
    return step instanceof Step.Limit
        || Steps.rearranges(step)
        || (Steps.isRowByRow(step) && !Steps.filters(step));
  }

  /** Rows that are looked up by a value, and then checked to be one, show that it is a key. */
  public static boolean expectsOneRow(Facts facts, Event.Action action) {
    return CountUses.of(facts).uses(action).stream()
            .anyMatch(use -> use.usage() == Event.Usage.IS_SINGLE)
        && action.plan().lineage().stream()
            .flatMap(plan -> Conditions.of(facts, plan).stream())
            .flatMap(condition -> condition.conjuncts().stream())
            .anyMatch(term -> term instanceof Expr.Call call && call.is("=", "<=>"));
  }
}
