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
  private final Set<Plan> dead;

  private DeadEnds(Facts facts) {
    dead =
        leadingOnlyTo(
            facts,
            facts.events(Event.Discarded.class).stream()
                .flatMap(event -> Stream.ofNullable(event.plan()))
                .toList());
  }

  public static boolean include(Facts facts, Plan plan) {
    return facts.shared(DeadEnds.class, DeadEnds::new).dead.contains(plan);
  }

  /** Whether the job wants nothing of the plan but its columns. */
  public static boolean isOnlyDescribed(Facts facts, Plan plan) {
    List<Plan> described =
        facts.events(Event.SchemaInspected.class).stream()
            .flatMap(event -> Stream.ofNullable(event.plan()))
            .toList();
    return leadingOnlyTo(facts, described).contains(plan);
  }

  private static Set<Plan> leadingOnlyTo(Facts facts, List<Plan> unused) {
    if (unused.isEmpty()) {
      return Set.of();
    }
    Set<Plan> dead = new HashSet<>(Plan.lineage(unused));
    List<Plan> ends = new ArrayList<>();
    facts.events(Event.Escape.class).forEach(escape -> ends.add(escape.plan()));
    facts.events(Event.ViewCreated.class).forEach(view -> ends.add(view.plan()));
    Evaluations.of(facts).runs().forEach(run -> ends.add(run.plan()));
    facts.job().plans().stream().filter(plan -> !dead.contains(plan)).forEach(ends::add);
    Plan.lineage(ends).forEach(dead::remove);
    return dead;
  }
}
