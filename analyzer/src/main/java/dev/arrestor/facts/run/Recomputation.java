package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Costly work that one run has done, and that a later one does again.
 *
 * @param work the repeated steps, inputs first
 */
public record Recomputation(Event.Run first, Event.Run second, List<Plan> work) {
  /** One for each run that is the first to repeat some step. */
  public static List<Recomputation> all(Facts facts) {
    List<Event.Run> all = facts.events(Event.Run.class);
    if (all.size() < 2) {
      return List.of();
    }
    // Work is blamed once, so the usual path comes before a failure's.
    List<Event.Run> runs =
        all.stream()
            .filter(run -> !isAnotherRulesMatter(facts, run))
            .sorted(Comparator.comparing(run -> run.site().flow().isIn(Frame.Catch.class)))
            .toList();
    Set<Plan> blamed = new HashSet<>();
    List<Recomputation> found = new ArrayList<>();
    for (Event.Run second : runs) {
      for (Event.Run first : runs) {
        List<Plan> work =
            !first.site().mayPrecede(second.site()) || areApart(first, second)
                ? List.of()
                : Repeats.of(facts).sharedWork(first, second);
        if (blamed.addAll(work)) {
          found.add(new Recomputation(first, second, work));
          break;
        }
      }
    }
    return found;
  }

  /** The last result that both runs compute, which is the one to cache. */
  public Plan sharedResult(Facts facts) {
    Set<Plan> earlier = Evaluations.of(facts).computes(first);
    return Evaluations.of(facts).computes(second).stream()
        .filter(earlier::contains)
        .reduce(
            work.get(work.size() - 1), (best, next) -> next.inputs().contains(best) ? next : best);
  }

  /** An action that is better dropped or moved does not count, nor one that only debugs. */
  private static boolean isAnotherRulesMatter(Facts facts, Event.Run run) {
    return CountUses.of(facts).onlyTestsEmptiness(run)
        || CountUses.of(facts).isOnlyLogged(run)
        || run.site().flow().isIn(Frame.LogGuard.class)
        || Rescans.of(facts).by(run).isPresent();
  }

  /** Rounds of one loop, and callbacks that may never both be called. */
  private static boolean areApart(Event.Run first, Event.Run second) {
    Flow one = first.site().flow();
    Flow other = second.site().flow();
    return !one.frames(Frame.Callback.class).equals(other.frames(Frame.Callback.class))
        || (one.isIn(Frame.Loop.class) && Repeats.isSameCall(first, second));
  }
}
