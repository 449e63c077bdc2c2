package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.closure.Accumulators;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.job.Job;
import dev.arrestor.model.job.Program;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Span;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What the code does with the numbers that {@code count} returns. */
public final class CountUses {
  /** For each place that counts, every kind of use in any job. A dropped result is a number. */
  private record Everywhere(Map<Span, Set<Event.Usage>> kinds) {}

  private static final Set<Event.Usage> EMPTINESS =
      Set.of(Event.Usage.IS_EMPTY, Event.Usage.IS_NOT_EMPTY);
  private static final Set<Event.Usage> LOGGING = Set.of(Event.Usage.LOGGED, Event.Usage.FORMATTED);

  private final Facts facts;
  private final Map<Site, List<Event.CountUse>> uses;
  private final Everywhere everywhere;

  private CountUses(Facts facts) {
    this.facts = facts;
    uses = byCount(facts.job());
    everywhere = facts.sharedByAllJobs(Everywhere.class, CountUses::inAllJobs);
  }

  public static CountUses of(Facts facts) {
    return facts.shared(CountUses.class, CountUses::new);
  }

  public List<Event.CountUse> uses(Event.Run count) {
    return uses.getOrDefault(count.site(), List.of());
  }

  /** Whether it is a count that every job which reaches it only tests for emptiness. */
  public boolean onlyTestsEmptiness(Event.Run run) {
    return isCount(run)
        && !uses(run).isEmpty()
        && EMPTINESS.containsAll(kinds(run))
        && !drivesATally(run);
  }

  /** Whether it is a count that every job which reaches it only logs. */
  public boolean isOnlyLogged(Event.Run run) {
    return kinds(run).contains(Event.Usage.LOGGED)
        && LOGGING.containsAll(kinds(run))
        && !drivesATally(run);
  }

  public static boolean isCount(Event.Run run) {
    return run instanceof Event.Action action && action.method().equals("count");
  }

  /** Whether an accumulator or an observation gets its value from this run alone. */
  private boolean drivesATally(Event.Run run) {
    Evaluations evaluations = Evaluations.of(facts);
    return Accumulators.tallies(facts).stream().anyMatch(tally -> tally.runs().equals(List.of(run)))
        || evaluations.computes(run).stream()
            .filter(
                plan -> plan.step() instanceof Step.Apply apply && apply.method().equals("observe"))
            .anyMatch(plan -> evaluations.computing(plan).get(0).equals(run));
  }

  private Set<Event.Usage> kinds(Event.Run run) {
    return everywhere.kinds().getOrDefault(run.site().span(), Set.of());
  }

  private static Map<Site, List<Event.CountUse>> byCount(Job job) {
    return job.events(Event.CountUse.class).stream()
        .collect(Collectors.groupingBy(use -> use.count().site()));
  }

  private static Everywhere inAllJobs(Program program) {
    Map<Span, Set<Event.Usage>> kinds = new HashMap<>();
    for (Job job : program.jobs()) {
      Map<Site, List<Event.CountUse>> uses = byCount(job);
      for (Event.Action action : job.events(Event.Action.class)) {
        if (isCount(action)) {
          Set<Event.Usage> here =
              kinds.computeIfAbsent(
                  action.site().span(), unused -> EnumSet.noneOf(Event.Usage.class));
          List<Event.CountUse> all = uses.getOrDefault(action.site(), List.of());
          all.forEach(use -> here.add(use.usage()));
          if (all.isEmpty()) {
            here.add(Event.Usage.NUMBER);
          }
        }
      }
    }
    return new Everywhere(kinds);
  }
}
