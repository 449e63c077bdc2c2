package dev.arrestor.facts.closure;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Steps;
import dev.arrestor.facts.run.Caching;
import dev.arrestor.facts.run.Escapes;
import dev.arrestor.facts.run.Evaluations;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.ClosureEvent.AccumulatorAccess;
import dev.arrestor.model.job.ClosureEvent.AccumulatorUse;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How often the transformations that add to an accumulator have run by the time it is read. */
public final class Accumulators {
  /**
   * One transformation that adds to the accumulator, as of one read.
   *
   * @param runs the runs since the last reset that surely did its work, one that does it twice
   *     appearing twice
   * @param mayHaveRun whether anything may have added to the accumulator by then
   */
  public record Tally(
      AccumulatorUse read,
      AccumulatorUse add,
      Plan step,
      List<Event.Run> runs,
      boolean mayHaveRun) {}

  private Accumulators() {}

  /** Only accumulators whose whole life is in the job count. */
  public static List<Tally> tallies(Facts facts) {
    Map<Integer, List<AccumulatorUse>> byAccumulator =
        facts.events(AccumulatorUse.class).stream()
            .collect(
                Collectors.groupingBy(
                    AccumulatorUse::accumulator, TreeMap::new, Collectors.toList()));
    List<Tally> tallies = new ArrayList<>();
    for (List<AccumulatorUse> uses : byAccumulator.values()) {
      for (AccumulatorUse read : having(AccumulatorAccess.READ, uses)) {
        boolean inSight =
            uses.get(0).access() == AccumulatorAccess.CREATE
                && having(AccumulatorAccess.ESCAPE, uses).stream()
                    .noneMatch(escape -> escape.site().mayPrecede(read.site()));
        if (inSight
            && Executors.onDriver(read)
            && !read.site().flow().isIn(Frame.EachBatch.class)) {
          tallies.addAll(tallies(facts, read, uses));
        }
      }
    }
    return tallies;
  }

  private static List<Tally> tallies(Facts facts, AccumulatorUse read, List<AccumulatorUse> uses) {
    Evaluations evaluations = Evaluations.of(facts);
    List<AccumulatorUse> adds =
        having(AccumulatorAccess.ADD, uses).stream()
            .filter(add -> add.site().mayPrecede(read.site()))
            .toList();
    List<Event.Run> earlier =
        evaluations.runs().stream().filter(run -> run.site().mayPrecede(read.site())).toList();
    boolean mayHaveRun =
        read.site().flow().isIn(Frame.Loop.class)
            || adds.stream()
                .anyMatch(
                    add ->
                        steps(facts, add).isEmpty()
                            || steps(facts, add).stream()
                                .anyMatch(
                                    step ->
                                        Escapes.of(facts).includes(step)
                                            || earlier.stream()
                                                .anyMatch(
                                                    run ->
                                                        run.plan().lineage().contains(step)
                                                            && !skips(facts, run, step))));
    if (!mayHaveRun && isBaseline(read, uses)) {
      return List.of();
    }
    int reset =
        having(AccumulatorAccess.RESET, uses).stream()
            .filter(each -> each.site().mayPrecede(read.site()) && !isBaseline(each, uses))
            .mapToInt(each -> each.site().order())
            .max()
            .orElse(0);
    List<Tally> tallies = new ArrayList<>();
    for (AccumulatorUse add : adds) {
      for (Plan step : steps(facts, add)) {
        List<Event.Run> runs = new ArrayList<>();
        for (Event.Run run : earlier) {
          if (run.site().order() > reset
              && !(Evaluations.peeks(run) && Caching.of(facts).isOnTheWay(run.plan(), run.site()))
              && !skips(facts, run, step)
              && evaluations.computes(run).contains(step)
              && runs.stream().allMatch(other -> other.site().mayPrecede(run.site()))) {
            runs.addAll(
                Collections.nCopies(
                    Caching.of(facts).isOnTheWay(run.plan(), run.site())
                        ? 1
                        : Math.max(1, evaluations.reads(run, step)),
                    run));
          }
        }
        // Looks at the first rows count them again only beside a run over all rows.
        boolean onlyPeeks = runs.stream().allMatch(Evaluations::peeks);
        tallies.add(new Tally(read, add, step, onlyPeeks ? List.of() : runs, mayHaveRun));
      }
    }
    return tallies;
  }

  /** A read and a reset on one call: the value is kept to set a later one against. */
  private static boolean isBaseline(AccumulatorUse use, List<AccumulatorUse> uses) {
    return uses.stream()
        .anyMatch(
            other ->
                other.access() != use.access() && other.site().span().equals(use.site().span()));
  }

  /** The steps, such as a sort, that make one run go over the counting step's rows again. */
  public static List<Plan> rereaders(Event.Run run, Plan step) {
    return run.plan().lineage().stream()
        .filter(
            plan ->
                Evaluations.readsInputTwice(plan.step()) && plan.input().lineage().contains(step))
        .toList();
  }

  /** A count needs no column, so it runs no UDF that only computes one. */
  private static boolean skips(Facts facts, Event.Run run, Plan step) {
    return run instanceof Event.Action action
        && action.method().equals("count")
        && !Caching.of(facts).isOnTheWay(run.plan(), run.site())
        && Stream.iterate(
                run.plan(),
                plan ->
                    Steps.isRowByRow(plan.step())
                        && !Steps.filters(plan.step())
                        && !(plan.step() instanceof Step.Apply)
                        && !(plan.step() instanceof Step.Generate),
                Plan::input)
            .anyMatch(step::equals);
  }

  private static List<Plan> steps(Facts facts, AccumulatorUse add) {
    return Executors.running(add).map(Executors.of(facts)::transformations).orElse(List.of());
  }

  private static List<AccumulatorUse> having(AccumulatorAccess access, List<AccumulatorUse> uses) {
    return uses.stream().filter(use -> use.access() == access).toList();
  }
}
