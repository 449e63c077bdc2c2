package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Steps;
import dev.arrestor.facts.rows.Reads;
import dev.arrestor.facts.rows.Sizes;
import dev.arrestor.facts.schema.Tables;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The sources that an action in a loop scans again in each round. */
public final class Rescans {
  /** {@code source} is a read or a micro-batch that each round of {@code loop} scans. */
  public record Rescan(Frame.Loop loop, Plan source) {}

  private final Facts facts;
  private final Evaluations evaluations;

  private Rescans(Facts facts) {
    this.facts = facts;
    evaluations = Evaluations.of(facts);
  }

  public static Rescans of(Facts facts) {
    return facts.shared(Rescans.class, Rescans::new);
  }

  /** The innermost loop whose every round makes this run scan one and the same source. */
  public Optional<Rescan> by(Event.Run run) {
    for (Frame.Loop loop : run.site().flow().frames(Frame.Loop.class)) {
      if (runsOnce(run, loop)
          || Repeats.of(facts).isOutOfSight(run)
          || isCachedForAllRounds(run, loop)
          || onlySometimesRepeats(run, loop)) {
        continue;
      }
      for (Plan plan : computedEachRound(run, loop)) {
        if (isWorthCaching(plan)
            && isSameEachRound(plan, run, loop)
            && !SourceChanges.of(facts).happenIn(loop, plan)) {
          return Optional.of(new Rescan(loop, plan));
        }
      }
    }
    return Optional.empty();
  }

  /** Later rounds read what the first has left of a checkpoint or an RDD's shuffle. */
  private List<Plan> computedEachRound(Event.Run run, Frame.Loop loop) {
    List<Plan> all = List.copyOf(evaluations.computes(run));
    Set<Plan> asked = new HashSet<>(Set.of(run.plan()));
    for (int i = all.size() - 1; i >= 0; i--) {
      Plan plan = all.get(i);
      boolean kept =
          plan.step() instanceof Step.Checkpoint || (plan.isRdd() && Steps.shuffles(plan.step()));
      if (asked.contains(plan) && (!kept || Loops.isIn(loop, plan.site()))) {
        asked.addAll(plan.inputs());
        asked.addAll(plan.subqueries());
      }
    }
    return all.stream().filter(asked::contains).toList();
  }

  /** The loop has one round, or ends with the round that gets here. */
  private boolean runsOnce(Event.Run run, Frame.Loop loop) {
    return (loop.rounds() != null && loop.rounds() < 2)
        || exits(loop)
            .anyMatch(
                exit ->
                    run.site().mayPrecede(exit) && exit.flow().isCertainGiven(run.site().flow()));
  }

  private Stream<Site> exits(Frame.Loop loop) {
    return facts.events(Event.LoopLeft.class).stream()
        .filter(exit -> exit.loop() == loop.id())
        .map(Event.LoopLeft::site);
  }

  /** A cache of what one round filters out is of no use to the next. */
  private boolean isCachedForAllRounds(Event.Run run, Frame.Loop loop) {
    return run.plan().lineage().stream()
        .filter(plan -> Caching.of(facts).at(plan, run.site()).isPresent())
        .anyMatch(
            cached ->
                loop.unrolled()
                    || cached.lineage().stream()
                        .noneMatch(
                            plan -> plan.step() instanceof Step.Filter && variesIn(loop, plan)));
  }

  private boolean isWorthCaching(Plan plan) {
    return plan.step() instanceof Step.MicroBatch
        || (plan.step() instanceof Step.Read read
            && !read.source().streaming()
            && !Reads.mayBeView(facts, read.source())
            && !Sizes.of(facts).isSmall(plan));
  }

  private boolean isSameEachRound(Plan source, Event.Run run, Frame.Loop loop) {
    if (loop.unrolled()) {
      return otherRounds(run, loop)
          .flatMap(other -> evaluations.computes(other).stream())
          .anyMatch(plan -> Equivalence.sameSource(plan, source));
    }
    if (!Loops.isIn(loop, source.site())) {
      return run.plan().lineage().stream().noneMatch(each -> cutsLineageIn(loop, each));
    }
    return source.step() instanceof Step.Read read
        && loop.over() != Frame.Over.CONDITION
        && read.source().options().complete()
        && !Tables.locations(read.source()).isEmpty()
        && Stream.concat(
                read.source().locations().stream(),
                read.source().options().values().values().stream())
            .flatMap(text -> text.holes().stream())
            .allMatch(hole -> hole.id() < loop.id());
  }

  /** The same action in the other rounds of an unrolled loop. */
  private Stream<Event.Run> otherRounds(Event.Run run, Frame.Loop loop) {
    return evaluations.runs().stream()
        .filter(other -> other.site().order() != run.site().order())
        .filter(other -> Loops.isIn(loop, other.site()) && Repeats.isSameCall(other, run));
  }

  /** After the first round, a variable that the loop caches or checkpoints is read from there. */
  private boolean cutsLineageIn(Frame.Loop loop, Plan plan) {
    return plan.step() instanceof Step.Carried
        && (facts.events(Event.Cache.class).stream()
                .anyMatch(cache -> Loops.isIn(loop, cache.site()))
            || Loops.checkpoints(facts, loop));
  }

  /** A loop that polls, retries or serves commands asks the same question each time it asks. */
  private boolean onlySometimesRepeats(Event.Run run, Frame.Loop loop) {
    boolean sometimes =
        loop.over() == Frame.Over.CONDITION
            || Loops.hasInside(loop, run.site(), Frame.Try.class)
            || Loops.hasInside(loop, run.site(), Frame.Branch.class)
            || exits(loop).findAny().isPresent();
    boolean overData =
        loop.over() == Frame.Over.COLUMNS || loop.over() == Frame.Over.COLLECTED_ROWS;
    return sometimes && !overData && !asksSomethingNew(run, loop);
  }

  private boolean asksSomethingNew(Event.Run run, Frame.Loop loop) {
    if (loop.unrolled()) {
      return otherRounds(run, loop).anyMatch(other -> !filters(other).equals(filters(run)));
    }
    return evaluations.computes(run).stream().anyMatch(plan -> variesIn(loop, plan));
  }

  /** Whether the loop builds the step from something that is not known, and so may change. */
  private static boolean variesIn(Frame.Loop loop, Plan plan) {
    Step step = plan.step();
    return Loops.isIn(loop, plan.site())
        && (step instanceof Step.Carried
            || (step instanceof Step.Filter && ExprSignature.of(step.expressions()).isEmpty())
            || Loops.namesUnknownColumn(step));
  }

  private List<Optional<Object>> filters(Event.Run run) {
    return evaluations.computes(run).stream()
        .filter(plan -> plan.step() instanceof Step.Filter)
        .map(plan -> ExprSignature.of(plan.step().expressions()))
        .toList();
  }
}
