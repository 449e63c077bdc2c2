package dev.arrestor.rules.closures;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.closure.Accumulators;
import dev.arrestor.facts.run.Repeats;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Span;
import dev.arrestor.rule.Diagnosis;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.Collections;
import java.util.LinkedHashSet;

/** An accumulator of a lazy transformation, read before it has run or after it has run twice. */
@AutoService(Rule.class)
public final class AccumulatorMiscount implements Rule {
  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Accumulators.Tally tally : Accumulators.tallies(facts)) {
      String step = tally.step().step() instanceof Step.Apply apply ? apply.method() : "UDF";
      if (!tally.mayHaveRun()) {
        reporter
            .report(
                tally.read().site(),
                "the accumulator is read before any action has run the %s that adds to it"
                    .formatted(step))
            .label("nothing has been added yet")
            .related(tally.add().site().span(), "added to here, once an action runs")
            .help("read it after the action");
      } else if (tally.runs().size() > 1) {
        Diagnosis diagnosis =
            reporter
                .report(
                    tally.read().site(),
                    "the %s that adds to the accumulator has run more than once, so rows are counted again"
                        .formatted(step))
                .label("too high")
                .related(tally.add().site().span(), "added to here")
                .help(
                    "cache the result of the %s, or count with an action of its own"
                        .formatted(step));
        new LinkedHashSet<>(tally.runs()).forEach(run -> show(run, tally, diagnosis));
      }
    }
  }

  private static void show(Event.Run run, Accumulators.Tally tally, Diagnosis diagnosis) {
    boolean twice = Collections.frequency(tally.runs(), run) > 1;
    Span place =
        tally.runs().stream()
            .filter(other -> !other.equals(run) && other.site().span().equals(run.site().span()))
            .findFirst()
            .map(other -> Repeats.placeApart(run, other))
            .orElse(run.site().span());
    diagnosis.related(place, twice ? "runs it twice" : "runs it");
    if (twice) {
      Accumulators.rereaders(run, tally.step())
          .forEach(plan -> diagnosis.related(plan.span(), "goes over its input twice"));
    }
  }
}
