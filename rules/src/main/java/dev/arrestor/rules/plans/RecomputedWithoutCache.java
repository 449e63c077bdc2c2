package dev.arrestor.rules.plans;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Naming;
import dev.arrestor.facts.run.CountUses;
import dev.arrestor.facts.run.Evaluations;
import dev.arrestor.facts.run.Repeats;
import dev.arrestor.facts.run.Rescans;
import dev.arrestor.model.experiment.Comparison;
import dev.arrestor.model.experiment.Experiment;
import dev.arrestor.model.experiment.Need;
import dev.arrestor.model.experiment.Run;
import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.source.Span;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Costly work that two actions each do in full. */
@AutoService(Rule.class)
public final class RecomputedWithoutCache implements Rule {
  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    List<Event.Run> all = facts.events(Event.Run.class);
    if (all.size() < 2) {
      return;
    }
    // Work is reported once, so the usual path comes before a failure's.
    List<Event.Run> runs =
        all.stream()
            .filter(run -> !isAnotherRulesMatter(facts, run))
            .sorted(Comparator.comparing(run -> run.site().flow().isIn(Frame.Catch.class)))
            .toList();
    Set<Plan> reported = new HashSet<>();
    for (Event.Run second : runs) {
      for (Event.Run first : runs) {
        List<Plan> work =
            !first.site().mayPrecede(second.site()) || areApart(first, second)
                ? List.of()
                : Repeats.of(facts).sharedWork(first, second);
        if (reported.addAll(work)) {
          report(facts, reporter, first, second, work);
          break;
        }
      }
    }
  }

  /** An action that is better dropped or moved does not count, nor one that only debugs. */
  private static boolean isAnotherRulesMatter(Facts facts, Event.Run run) {
    return CountUses.of(facts).onlyTestsEmptiness(run)
        || CountUses.of(facts).isOnlyLogged(run)
        || run.site().flow().isIn(Frame.LogGuard.class)
        || Rescans.of(facts).by(run).isPresent();
  }

  /** Rounds of one loop, and callbacks that may never both be called. */
  private static boolean areApart(Event.Run first, Event.Run second) {
    Flow one = first.site().flow();
    Flow other = second.site().flow();
    return !one.frames(Frame.Callback.class).equals(other.frames(Frame.Callback.class))
        || (one.isIn(Frame.Loop.class) && Repeats.isSameCall(first, second));
  }

  private static void report(
      Facts facts, Reporter reporter, Event.Run first, Event.Run second, List<Plan> repeated) {
    Plan work = Repeats.heaviest(repeated);
    Set<Plan> earlier = Evaluations.of(facts).computes(first);
    Plan shared =
        Evaluations.of(facts).computes(second).stream()
            .filter(earlier::contains)
            .reduce(
                repeated.get(repeated.size() - 1),
                (best, next) -> next.inputs().contains(best) ? next : best);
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
                    .controlGiven(Need.cached(shared)));
  }
}
