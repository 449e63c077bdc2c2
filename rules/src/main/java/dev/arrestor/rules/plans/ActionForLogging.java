package dev.arrestor.rules.plans;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Naming;
import dev.arrestor.facts.Streams;
import dev.arrestor.facts.rows.Sizes;
import dev.arrestor.facts.run.Caching;
import dev.arrestor.facts.run.CountUses;
import dev.arrestor.facts.run.Equivalence;
import dev.arrestor.facts.run.Repeats;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.rule.Diagnosis;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A count, and so a whole Spark job, that only fills in a log message. */
@AutoService(Rule.class)
public final class ActionForLogging implements Rule {
  private record Repeat(Event.Run run, List<Plan> work) {}

  @Override
  public Severity severity() {
    return Severity.NOTE;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Event.Action count : facts.events(Event.Action.class)) {
      Plan plan = count.plan();
      if (!CountUses.of(facts).isOnlyLogged(count)
          || count.site().flow().isIn(Frame.LogGuard.class)
          || Caching.of(facts).isOnTheWay(plan, count.site())
          || Streams.of(facts).isStream(plan)
          || isFree(facts, plan)) {
        continue;
      }
      Diagnosis diagnosis =
          reporter
              .report(count.site(), "this count is only for a log message")
              .label("runs a Spark job, even if the message is never shown")
              .help(
                  "%s, or guard it with the logger's level"
                      .formatted(
                          plan.isRdd()
                              ? "count with an accumulator on the way"
                              : "count with observe() on the way"))
              .about(count);
      closestRepeat(facts, count)
          .ifPresent(
              repeat ->
                  diagnosis
                      .severity(Severity.WARNING)
                      .related(
                          Repeats.placeApart(repeat.run(), count),
                          Naming.work(Repeats.heaviest(repeat.work())) + " also runs for this"));
    }
  }

  /** The run that shares the most work with the count; one that always runs, if there is one. */
  private static Optional<Repeat> closestRepeat(Facts facts, Event.Action count) {
    Repeats repeats = Repeats.of(facts);
    return facts.events(Event.Run.class).stream()
        .map(
            run ->
                new Repeat(
                    run,
                    run.site().order() < count.site().order()
                        ? repeats.sharedWork(run, count)
                        : repeats.sharedWork(count, run)))
        .filter(repeat -> !repeat.work().isEmpty())
        .filter(repeat -> !isEarlierCountsFault(facts, count, repeat))
        .max(
            Comparator.comparing(
                    (Repeat repeat) -> !repeat.run().site().flow().isIn(Frame.LogGuard.class))
                .thenComparing(repeat -> !CountUses.of(facts).isOnlyLogged(repeat.run()))
                .thenComparingInt(repeat -> repeat.work().size()));
  }

  /** Of two logged counts, only the first wastes work that the second does for a later run. */
  private static boolean isEarlierCountsFault(Facts facts, Event.Action count, Repeat repeat) {
    return repeat.run().site().mayPrecede(count.site())
        && CountUses.of(facts).isOnlyLogged(repeat.run())
        && Repeats.of(facts).isDoneForLater(count, repeat.work());
  }

  /** Whether it is stored or tiny, or may have been cached by whoever made it. */
  private static boolean isFree(Facts facts, Plan plan) {
    Step step = Equivalence.of(facts).representative(plan).step();
    return step instanceof Step.Unknown
        || step instanceof Step.Checkpoint
        || step instanceof Step.Local
        || Sizes.of(facts).isMadeOfSmall(plan);
  }
}
