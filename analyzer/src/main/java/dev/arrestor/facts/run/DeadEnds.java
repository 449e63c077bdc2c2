package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The plans that never run, because they only lead to a result that a statement drops. */
public final class DeadEnds {
  private final Set<Plan> dead = new HashSet<>();

  private DeadEnds(Facts facts) {
    List<Plan> dropped =
        facts.events(Event.Discarded.class).stream()
            .flatMap(event -> Stream.ofNullable(event.plan()))
            .toList();
    if (dropped.isEmpty()) {
      return;
    }
    dead.addAll(Plan.lineage(dropped));
    List<Plan> ends = new ArrayList<>();
    facts.events(Event.Escape.class).forEach(escape -> ends.add(escape.plan()));
    facts.events(Event.ViewCreated.class).forEach(view -> ends.add(view.plan()));
    Evaluations.of(facts).runs().forEach(run -> ends.add(run.plan()));
    facts.job().plans().stream().filter(plan -> !dead.contains(plan)).forEach(ends::add);
    Plan.lineage(ends).forEach(dead::remove);
  }

  public static boolean include(Facts facts, Plan plan) {
    return facts.shared(DeadEnds.class, DeadEnds::new).dead.contains(plan);
  }
}
