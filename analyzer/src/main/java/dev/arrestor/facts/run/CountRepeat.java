package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Another run that does the same costly {@code work} as a logged count, before or after it. */
public record CountRepeat(Event.Run run, List<Plan> work) {
  /** The run that shares the most work with the count; one that always runs, if there is one. */
  public static Optional<CountRepeat> closest(Facts facts, Event.Action count) {
    Repeats repeats = Repeats.of(facts);
    return facts.events(Event.Run.class).stream()
        .map(
            run ->
                new CountRepeat(
                    run,
                    run.site().order() < count.site().order()
                        ? repeats.sharedWork(run, count)
                        : repeats.sharedWork(count, run)))
        .filter(repeat -> !repeat.work().isEmpty())
        .filter(repeat -> !isEarlierCountsFault(facts, count, repeat))
        .max(
            Comparator.comparing(
                    (CountRepeat repeat) -> !repeat.run().site().flow().isIn(Frame.LogGuard.class))
                .thenComparing(repeat -> !CountUses.of(facts).isOnlyLogged(repeat.run()))
                .thenComparingInt(repeat -> repeat.work().size()));
  }

  /** Of two logged counts, only the first wastes work that the second does for a later run. */
  private static boolean isEarlierCountsFault(Facts facts, Event.Action count, CountRepeat repeat) {
    return repeat.run().site().mayPrecede(count.site())
        && CountUses.of(facts).isOnlyLogged(repeat.run())
        && Repeats.of(facts).isDoneForLater(count, repeat.work());
  }
}
