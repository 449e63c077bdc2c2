package dev.arrestor.facts.rows;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.schema.Side;
import dev.arrestor.model.plan.JoinType;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Which join hints reach a join, and which sides of it Spark can broadcast. */
public final class Hints {
  static final List<String> BROADCAST = List.of("broadcast", "broadcastjoin", "mapjoin");

  /** The hints that choose another strategy. */
  private static final List<String> STRATEGIES =
      List.of("merge", "shuffle_merge", "mergejoin", "shuffle_hash", "shuffle_replicate_nl");

  private Hints() {}

  /** The hints that lie on one side of a join, outermost first. A union or a join hides them. */
  public static List<Facts.Node<Step.Hint>> on(Plan side) {
    List<Facts.Node<Step.Hint>> found = new ArrayList<>();
    Set<Plan> seen = new HashSet<>();
    Deque<Plan> pending = new ArrayDeque<>(List.of(side));
    while (!pending.isEmpty()) {
      Plan next = pending.pop();
      Step step = next.step();
      if (step instanceof Step.Hint hint) {
        found.add(new Facts.Node<>(next, hint));
      }
      boolean passes =
          step instanceof Step.Choice
              || (next.inputs().size() == 1
                  && !(step instanceof Step.Unknown
                      || step instanceof Step.Checkpoint
                      || step instanceof Step.FromRdd));
      if (passes) {
        for (Plan input : next.inputs()) {
          if (seen.add(input)) {
            pending.add(input);
          }
        }
      }
    }
    return found;
  }

  public static List<Plan> broadcastsOn(Plan side) {
    return on(side).stream()
        .filter(hint -> isBroadcast(hint.step()))
        .map(Facts.Node::plan)
        .toList();
  }

  /** Whether either side has a hint that may choose the join's strategy. */
  public static boolean isHinted(Plan join) {
    return join.inputs().stream()
        .flatMap(side -> on(side).stream())
        .map(Facts.Node::step)
        .anyMatch(
            hint -> isBroadcast(hint) || STRATEGIES.contains(name(hint)) || !hint.name().isKnown());
  }

  /** A hint that still has parameters names no relation of its query, so Spark drops it. */
  static boolean isBroadcast(Step.Hint hint) {
    return BROADCAST.contains(name(hint)) && hint.parameters().isEmpty();
  }

  static String name(Step.Hint hint) {
    return hint.name().value().toLowerCase(Locale.ROOT);
  }

  /** Whether a hash join of this type can broadcast that side. It can't one that it must keep. */
  public static boolean canBroadcast(JoinType type, Side side) {
    return switch (type) {
      case INNER, CROSS -> true;
      case LEFT, SEMI, ANTI -> side == Side.RIGHT;
      case RIGHT -> side == Side.LEFT;
      case FULL, UNKNOWN -> false;
    };
  }
}
