package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Steps;
import dev.arrestor.facts.rows.Conditions;
import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Trait;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Which runs evaluate each plan. Caches, checkpoints and an RDD's shuffle files spare a later run
 * the work behind them. Where a branch leaves that open, {@link #computes} claims the least and
 * {@link #reads} the most.
 */
public final class Evaluations {
  private record Work(Set<Plan> computed, Map<Plan, Demand> reads) {}

  private static final Set<String> REREAD =
      Set.of("zipWithIndex", "cartesian", "json", "csv", "xml");

  private final Caching caching;
  private final Equivalence equivalence;
  private final List<Event.Run> runs;
  private final Map<Site, Work> least = new HashMap<>();
  private final Map<Site, Work> most = new HashMap<>();

  private Evaluations(Facts facts) {
    caching = Caching.of(facts);
    equivalence = Equivalence.of(facts);
    runs = withEagerCheckpoints(facts);
  }

  public static Evaluations of(Facts facts) {
    return facts.shared(Evaluations.class, Evaluations::new);
  }

  /** Every action, write and eager checkpoint, in order. */
  public List<Event.Run> runs() {
    return runs;
  }

  /** The plans whose work this run does, inputs first. */
  public Set<Plan> computes(Event.Run run) {
    return work(run, false).computed();
  }

  /** The plans whose work this run does on the paths that also reach the other. */
  public Set<Plan> computesAlongWith(Event.Run run, Event.Run other) {
    Flow path = other.site().flow();
    return path.isCertainGiven(run.site().flow())
        ? computes(run)
        : trace(run, false, path).computed();
  }

  /** The runs that do this plan's work. Some of them may exclude each other. */
  public List<Event.Run> computing(Plan plan) {
    return runs.stream().filter(run -> computes(run).contains(plan)).toList();
  }

  /**
   * How often the run may ask for the plan's rows, cached or not: 0, 1, or 2 for more. A self-join
   * asks twice, and so does a sort, which samples its input first.
   */
  public int reads(Event.Run run, Plan plan) {
    Demand demand = work(run, true).reads().get(equivalence.representative(plan));
    return demand == null ? 0 : demand.times();
  }

  /** Whether the plan is cached at {@code site}, and a run may have filled that cache. */
  public boolean isFilled(Plan plan, Site site) {
    Optional<Event.Cache> cache = caching.at(plan, site);
    return cache.isPresent() && ranBetween(plan, cache.get().site(), site, false);
  }

  /** Whether the run is the first to compute cached or checkpointed rows, and asks for them all. */
  public boolean warmsCache(Event.Run run) {
    Set<Plan> seen = new HashSet<>();
    Deque<Plan> pending = new ArrayDeque<>(List.of(run.plan()));
    while (!pending.isEmpty()) {
      Plan at = pending.pop();
      if (caching.at(at, run.site()).isPresent()) {
        return !isFilled(at, run.site());
      }
      Step step = at.step();
      if (step instanceof Step.Checkpoint) {
        return !isStored(at, run, false);
      }
      if (step instanceof Step.Choice || (Steps.isRowByRow(step) && !Steps.filters(step))) {
        at.inputs().stream().filter(seen::add).forEach(pending::add);
      }
    }
    return false;
  }

  /** Whether it is an action that needs only the first rows. */
  public static boolean peeks(Event.Run run) {
    return run instanceof Event.Action action && action.has(Trait.PEEKS);
  }

  /** Whether the step goes over its input more than once, as one that first samples it does. */
  public static boolean readsInputTwice(Step step) {
    return (step instanceof Step.Sort sort && sort.global())
        || (step instanceof Step.Repartition spread && spread.kind() == Step.Partitioning.RANGE)
        || (step instanceof Step.Checkpoint checkpoint
            && !checkpoint.local()
            && !checkpoint.eager())
        || (step instanceof Step.Pivot pivot && pivot.values().isEmpty())
        || (step instanceof Step.Apply apply
            && (samplesToSort(apply) || REREAD.contains(apply.method())));
  }

  /** A sort into one partition needs no boundaries between partitions. */
  private static boolean samplesToSort(Step.Apply apply) {
    return apply.has(Trait.SORTS)
        && apply.arguments().stream()
            .noneMatch(count -> Steps.wholeNumber(count).equals(Optional.of(1L)));
  }

  private Work work(Event.Run run, boolean onlyIfSure) {
    Map<Site, Work> known = onlyIfSure ? most : least;
    Work work = known.get(run.site());
    if (work == null) {
      work = trace(run, onlyIfSure, run.site().flow());
      known.put(run.site(), work);
    }
    return work;
  }

  private Work trace(Event.Run run, boolean onlyIfSure, Flow path) {
    List<Plan> lineage = run.plan().lineage();
    Deque<Plan> computed = new ArrayDeque<>();
    Map<Plan, Demand> asked = new HashMap<>(Map.of(run.plan(), Demand.of(run)));
    Map<Plan, Demand> reads = new HashMap<>();
    for (int i = lineage.size() - 1; i >= 0; i--) {
      Plan plan = lineage.get(i);
      Demand demand = asked.get(plan);
      if (demand == null || (!onlyIfSure && isOnAnotherPath(plan, run))) {
        continue;
      }
      if (!Equivalence.isWrapper(plan.step())) {
        reads.merge(equivalence.representative(plan), demand, Demand::and);
        if (isStored(plan, run, onlyIfSure)) {
          continue;
        }
        demand = caching.surelyAt(plan, run.site()).isPresent() ? demand.once() : demand;
      }
      computed.push(plan);
      if (!onlyIfSure && isSpentRdd(plan, run)) {
        demand = demand.alreadyShuffled();
      }
      if (!sparesInputs(plan, demand, run, onlyIfSure)) {
        for (Plan input : onlyIfSure ? plan.inputs() : inputsOn(path, plan)) {
          asked.merge(input, demand.passedOn(plan, input), Demand::and);
        }
        for (Plan subquery : plan.subqueries()) {
          asked.merge(subquery, demand.passedOn(plan, subquery), Demand::and);
        }
      }
    }
    return new Work(new LinkedHashSet<>(computed), reads);
  }

  /** A path through one arm of a branch chooses what that arm has built. */
  private static List<Plan> inputsOn(Flow path, Plan plan) {
    if (!(plan.step() instanceof Step.Choice)) {
      return plan.inputs();
    }
    List<Plan> open =
        plan.inputs().stream().filter(input -> !input.site().flow().excludes(path)).toList();
    List<Plan> built =
        open.stream()
            .filter(input -> input.site().flow().isCertainGiven(path))
            .filter(input -> !input.site().flow().isCertainGiven(plan.site().flow()))
            .toList();
    return built.isEmpty() ? open : built;
  }

  private static boolean isOnAnotherPath(Plan plan, Event.Run run) {
    Flow place = run.site().flow();
    return plan.site().flow().frames(Frame.Branch.class).stream()
        .anyMatch(arm -> place.takes(arm.id()) >= 0 && place.takes(arm.id()) != arm.arm());
  }

  private boolean isStored(Plan plan, Event.Run run, boolean onlyIfSure) {
    if (plan.step() instanceof Step.Checkpoint checkpoint) {
      return checkpoint.eager() || ranBetween(plan, plan.site(), run.site(), onlyIfSure);
    }
    Optional<Event.Cache> cache =
        onlyIfSure ? caching.surelyAt(plan, run.site()) : caching.at(plan, run.site());
    return cache.isPresent() && ranBetween(plan, cache.get().site(), run.site(), onlyIfSure);
  }

  /** A Dataset has one RDD, which keeps the files of the Dataset's shuffles once it has run. */
  private boolean isSpentRdd(Plan plan, Event.Run run) {
    return plan.step() instanceof Step.ToRdd
        && ranBetween(plan, plan.input().site(), run.site(), false);
  }

  private boolean sparesInputs(Plan plan, Demand demand, Event.Run run, boolean onlyIfSure) {
    Step step = plan.step();
    if (plan.isRdd() && Steps.shuffles(step)) {
      return ranBetween(plan, plan.site(), run.site(), onlyIfSure);
    }
    return step instanceof Step.MicroBatch
        || (!onlyIfSure && (step instanceof Step.Unknown || Conditions.passesNothing(step)))
        || (demand.shuffled() && Steps.shuffles(step));
  }

  private boolean ranBetween(Plan plan, Site from, Site to, boolean onlyIfSure) {
    Plan representative = equivalence.representative(plan);
    for (Event.Run earlier : runs) {
      if (earlier.site().order() >= to.order()) {
        break;
      }
      boolean between =
          from.mayPrecede(earlier.site())
              && (onlyIfSure
                  ? earlier.site().alwaysPrecedes(to) && !peeks(earlier)
                  : earlier.site().mayPrecede(to));
      if (between && work(earlier, onlyIfSure).reads().containsKey(representative)) {
        return true;
      }
    }
    return false;
  }

  private static List<Event.Run> withEagerCheckpoints(Facts facts) {
    List<Event.Run> all = new ArrayList<>(facts.events(Event.Run.class));
    for (Facts.Node<Step.Checkpoint> node : facts.steps(Step.Checkpoint.class)) {
      if (node.step().eager()) {
        Plan plan = node.plan();
        all.add(
            new Event.Action(
                plan.site(),
                plan.input(),
                node.step().local() ? "localCheckpoint" : "checkpoint",
                Set.of(),
                List.of(),
                List.of()));
      }
    }
    all.sort(Comparator.comparingInt(run -> run.site().order()));
    return List.copyOf(all);
  }
}
