package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.schema.Schema;
import dev.arrestor.facts.schema.Schemas;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** How plans grow from one round of a loop to the next. */
public final class Growth {
  /** Up to here, analysing the deeper plan costs too little to matter. */
  public static final int MANY_ROUNDS = 30;

  private Growth() {}

  /** How often the loop and those inside it are known to build this step. */
  public static long rounds(Plan plan, Frame.Loop loop) {
    List<Frame.Loop> loops = plan.site().flow().frames(Frame.Loop.class);
    return (long)
        loops.subList(0, loops.indexOf(loop) + 1).stream()
            .mapToDouble(each -> Objects.requireNonNullElse(each.rounds(), 1L))
            .reduce(1, (one, other) -> one * other);
  }

  /**
   * Whether each round builds this step on top of the last round's, with nothing to cut the plan.
   */
  public static boolean feedsItself(Facts facts, Plan plan, Frame.Loop loop) {
    if (renamesOneColumn(plan, loop) || Loops.checkpoints(facts, loop)) {
      return false;
    }
    Set<Plan> below = uncut(plan, loop);
    if (loop.unrolled()) {
      return below.stream().filter(each -> each.span().equals(plan.span())).count() > MANY_ROUNDS;
    }
    return facts.events(Event.Feedback.class).stream()
        .filter(feedback -> below.contains(feedback.carried()))
        .filter(feedback -> !goesOverFewColumns(facts, loop, feedback))
        .filter(
            feedback ->
                feedback.site().flow().innermost(Frame.Loop.class).equals(Optional.of(loop)))
        .anyMatch(feedback -> uncut(feedback.result(), loop).contains(plan));
  }

  public static boolean isInEveryRound(Plan plan, Frame.Loop loop) {
    return !Loops.hasInside(loop, plan.site(), Frame.Branch.class)
        && !Loops.hasInside(loop, plan.site(), Frame.Past.class);
  }

  /** A loop over the few columns of a table that the code spells out. A stored one may widen. */
  private static boolean goesOverFewColumns(Facts facts, Frame.Loop loop, Event.Feedback feedback) {
    Plan start = feedback.carried().input();
    if (loop.over() != Frame.Over.COLUMNS || !isLocal(start)) {
      return false;
    }
    Schema schema = Schemas.of(facts).output(start);
    // Only by reading each round's column does the loop show whose columns they are.
    return schema.isComplete()
        && schema.columns().size() <= MANY_ROUNDS
        && uncut(feedback.result(), loop).stream()
            .map(Plan::step)
            .anyMatch(step -> step instanceof Step.Rename || Loops.namesUnknownColumn(step));
  }

  private static boolean isLocal(Plan plan) {
    return plan.lineage().stream()
        .allMatch(each -> !each.inputs().isEmpty() || each.step() instanceof Step.Local);
  }

  /** The loop only looks for the column that gets a fixed name. */
  private static boolean renamesOneColumn(Plan plan, Frame.Loop loop) {
    return !loop.unrolled()
        && plan.step() instanceof Step.Rename rename
        && (rename.to().isKnown() || rename.from().isKnown())
        && Loops.hasInside(loop, plan.site(), Frame.Branch.class);
  }

  /** What is still part of the plan, back to the start of the loop. */
  private static Set<Plan> uncut(Plan end, Frame.Loop loop) {
    Set<Plan> seen = new HashSet<>();
    Deque<Plan> pending = new ArrayDeque<>(List.of(end));
    while (!pending.isEmpty()) {
      Plan next = pending.pop();
      boolean cuts = next.step() instanceof Step.Unknown || next.step() instanceof Step.FromRdd;
      if (seen.add(next) && !cuts && Loops.isIn(loop, next.site())) {
        pending.addAll(next.inputs());
      }
    }
    return seen;
  }
}
