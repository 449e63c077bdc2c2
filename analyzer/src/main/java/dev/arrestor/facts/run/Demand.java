package dev.arrestor.facts.run;

import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * How one run asks for a plan's rows.
 *
 * @param times 1, or 2 for more
 * @param arms for some choices above the plan, the only inputs through which it is asked for
 * @param shuffled whether an earlier run has left the files of every shuffle from here down
 */
record Demand(int times, Map<Plan, Set<Plan>> arms, boolean shuffled) {

  /** {@code takeSample} counts the rows first. */
  static Demand of(Event.Run run) {
    boolean twice = run instanceof Event.Action action && action.method().equals("takeSample");
    return new Demand(twice ? 2 : 1, Map.of(), false);
  }

  /** What a plan that is asked for in this way asks of one of its inputs. */
  Demand passedOn(Plan plan, Plan input) {
    if (plan.step() instanceof Step.Choice) {
      Map<Plan, Set<Plan>> narrowed = new HashMap<>(arms);
      narrowed.put(plan, Set.of(input));
      return new Demand(times, narrowed, shuffled);
    }
    return Evaluations.readsInputTwice(plan.step()) ? new Demand(2, arms, shuffled) : this;
  }

  Demand once() {
    return new Demand(1, arms, shuffled);
  }

  Demand alreadyShuffled() {
    return new Demand(times, arms, true);
  }

  /** Demands that come through different inputs of one choice do not add up. */
  Demand and(Demand other) {
    Map<Plan, Set<Plan>> either = new HashMap<>();
    boolean exclusive = false;
    for (Map.Entry<Plan, Set<Plan>> choice : arms.entrySet()) {
      Set<Plan> others = other.arms.get(choice.getKey());
      if (others != null) {
        exclusive |= Collections.disjoint(choice.getValue(), others);
        Set<Plan> both = new HashSet<>(choice.getValue());
        both.addAll(others);
        if (!both.containsAll(choice.getKey().inputs())) {
          either.put(choice.getKey(), both);
        }
      }
    }
    return new Demand(
        exclusive ? Math.max(times, other.times) : 2, either, shuffled && other.shuffled);
  }
}
