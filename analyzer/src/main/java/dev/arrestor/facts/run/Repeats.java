package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Steps;
import dev.arrestor.facts.rows.Sizes;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Storage;
import dev.arrestor.model.source.Span;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Work that two runs each do, and that no cache spares the second. */
public final class Repeats {
  private final Facts facts;
  private final Evaluations evaluations;
  private final Caching caching;

  private final Map<Site, Set<Plan>> costly = new HashMap<>();
  private final Map<Site, Boolean> cached = new HashMap<>();

  private Repeats(Facts facts) {
    this.facts = facts;
    evaluations = Evaluations.of(facts);
    caching = Caching.of(facts);
  }

  public static Repeats of(Facts facts) {
    return facts.shared(Repeats.class, Repeats::new);
  }

  /** The costly steps that both runs compute in one pass through the job, inputs first. */
  public List<Plan> sharedWork(Event.Run first, Event.Run second) {
    return usesCache(first) || usesCache(second) ? List.of() : overlap(first, second);
  }

  /**
   * Whether a later run needs all this work of a count, and finds it in the count's shuffle files.
   */
  boolean isDoneForLater(Event.Run count, List<Plan> work) {
    return evaluations.runs().stream()
        .filter(
            later ->
                count.site().mayPrecede(later.site()) && !CountUses.of(facts).isOnlyLogged(later))
        .anyMatch(
            later ->
                later.plan().lineage().containsAll(work)
                    && Collections.disjoint(evaluations.computes(later), work));
  }

  /** The step to blame: a shuffle or a query before a lambda, and any lambda before a filter. */
  public static Plan heaviest(List<Plan> work) {
    return work.stream()
        .reduce((best, next) -> weight(next) >= weight(best) ? next : best)
        .orElseThrow();
  }

  /** Whether both are one call in the code, reached through the same helpers. */
  public static boolean isSameCall(Event.Run one, Event.Run other) {
    return one.site().span().equals(other.site().span())
        && one.site()
            .flow()
            .frames(Frame.Call.class)
            .equals(other.site().flow().frames(Frame.Call.class));
  }

  /** Where a run is written or, if the other is the same code, the call that only it comes from. */
  public static Span placeApart(Event.Run run, Event.Run other) {
    Span place = run.site().span();
    if (!place.equals(other.site().span())) {
      return place;
    }
    List<Frame.Call> shared = other.site().flow().frames(Frame.Call.class);
    return run.site().flow().frames(Frame.Call.class).stream()
        .filter(call -> !shared.contains(call))
        .map(Frame.Call::span)
        .findFirst()
        .orElse(place);
  }

  /** The same as {@link #sharedWork}, but also for runs that have a cache on their way. */
  List<Plan> overlap(Event.Run first, Event.Run second) {
    if (!first.site().mayPrecede(second.site())
        || Collections.disjoint(costlyWork(first), costlyWork(second))) {
      return List.of();
    }
    return costlyWork(second).stream()
        .filter(costlyWork(first)::contains)
        .filter(evaluations.computesAlongWith(first, second)::contains)
        .filter(evaluations.computesAlongWith(second, first)::contains)
        .filter(plan -> !SourceChanges.of(facts).happenBetween(first.site(), second.site(), plan))
        .toList();
  }

  boolean usesCache(Event.Run run) {
    return cached.computeIfAbsent(run.site(), site -> caching.isOnTheWay(run.plan(), site));
  }

  Set<Plan> costlyWork(Event.Run run) {
    return costly.computeIfAbsent(
        run.site(),
        unused ->
            needsFewRows(run) || isOutOfSight(run)
                ? Set.of()
                : evaluations.computes(run).stream()
                    .filter(plan -> isCostly(plan) && !Sizes.of(facts).isMadeOfSmall(plan))
                    .filter(plan -> !Pruning.skips(facts, run, plan))
                    .collect(Collectors.toCollection(LinkedHashSet::new)));
  }

  private static int weight(Plan work) {
    if (Steps.shuffles(work.step()) || work.step() instanceof Step.Read) {
      return 2;
    }
    return Steps.filters(work.step()) ? 0 : 1;
  }

  /** A limit spares no work that is sorted or aggregated before it. */
  private boolean needsFewRows(Event.Run run) {
    return Evaluations.peeks(run)
        || (Steps.isLimited(run.plan())
            && evaluations.computes(run).stream()
                .map(Plan::step)
                .noneMatch(step -> Steps.shuffles(step) && !(step instanceof Step.Join)));
  }

  /** Whether the code does not show how it runs. Code that was given a plan may have cached it. */
  boolean isOutOfSight(Event.Run run) {
    List<Plan> lineage = run.plan().lineage();
    return (run instanceof Event.Write write && write.sink().streaming())
        || run.site().flow().isIn(Frame.Executor.class)
        || facts.events(Event.Escape.class).stream()
            .anyMatch(
                escape -> escape.site().mayPrecede(run.site()) && lineage.contains(escape.plan()));
  }

  private static boolean isCostly(Plan plan) {
    Step step = plan.step();
    if (plan.isRdd() && Steps.shuffles(step)) {
      // A later run only reads the shuffle files that the first has left.
      return false;
    }
    return (Steps.shuffles(step) && !Steps.rearranges(step))
        || Stages.runsCodeOnRows(step)
        || step instanceof Step.MicroBatch
        || (step instanceof Step.Read read && read.source().storage() == Storage.JDBC);
  }
}
