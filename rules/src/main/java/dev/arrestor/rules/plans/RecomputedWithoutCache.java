package dev.arrestor.rules.plans;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Naming;
import dev.arrestor.facts.run.Recomputation;
import dev.arrestor.facts.run.Repeats;
import dev.arrestor.model.experiment.Comparison;
import dev.arrestor.model.experiment.Experiment;
import dev.arrestor.model.experiment.Need;
import dev.arrestor.model.experiment.Run;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.source.Span;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.List;

/** Costly work that two actions each do in full. */
@AutoService(Rule.class)
public final class RecomputedWithoutCache implements Rule {
  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Recomputation repeat : Recomputation.all(facts)) {
      Event.Run first = repeat.first();
      Event.Run second = repeat.second();
      Plan work = Repeats.heaviest(repeat.work());
      reporter
          .report(
              second.site(),
              "%s runs a second time for %s"
                  .formatted(Naming.work(work), Naming.rows(second.site().span(), second.plan())))
          .label("the first action kept no rows")
          .related(Repeats.placeApart(first, second), "first computed for this")
          .related(
              first.site().span().equals(second.site().span())
                  ? Repeats.placeApart(second, first)
                  : Span.NONE,
              "and again for this")
          .related(work.span(), "the repeated work")
          .help("cache the shared result before the first action, and unpersist it after the last")
          .experiment(
              () ->
                  Experiment.of(
                          List.of(Run.collect(first.plan()), Run.collect(second.plan())),
                          Comparison.more(Comparison.Metric.RECORDS_READ))
                      .controlGiven(Need.cached(repeat.sharedResult(facts))));
    }
  }
}
