package dev.arrestor.rules.plans;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Naming;
import dev.arrestor.facts.Streams;
import dev.arrestor.facts.rows.Sizes;
import dev.arrestor.facts.run.Caching;
import dev.arrestor.facts.run.CountRepeat;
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

/** A count, and so a whole Spark job, that only fills in a log message. */
@AutoService(Rule.class)
public final class ActionForLogging implements Rule {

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
      CountRepeat.closest(facts, count)
          .ifPresent(
              repeat ->
                  diagnosis
                      .severity(Severity.WARNING)
                      .related(
                          Repeats.placeApart(repeat.run(), count),
                          Naming.work(Repeats.heaviest(repeat.work())) + " also runs for this"));
    }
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
