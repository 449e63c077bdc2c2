package dev.arrestor.rules.core;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.rows.CutTies;
import dev.arrestor.facts.rows.Ties;
import dev.arrestor.facts.rows.TopCuts;
import dev.arrestor.model.experiment.Comparison;
import dev.arrestor.model.experiment.Experiment;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Window;
import dev.arrestor.model.print.Brief;
import dev.arrestor.model.repair.Remedy;
import dev.arrestor.model.repair.Repair;
import dev.arrestor.model.source.Span;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.List;

/** A top N that is cut from a rank, which tied rows share. */
@AutoService(Rule.class)
public final class RankTiesTopN implements Rule {
  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (TopCuts.Cut cut : TopCuts.of(facts).of("rank", "dense_rank")) {
      Window window = cut.window();
      Ties ties = Ties.in(facts, window, cut.ranked());
      if (window.orderBy().isEmpty() || ties.areImpossible() || CutTies.areResolved(facts, cut)) {
        continue;
      }
      List<Expr> breakers = ties.breakers();
      Expr numbered =
          new Expr.Over(
              Expr.Call.of("row_number", Span.NONE), ties.brokenBy(breakers), cut.over().span());
      Repair repair = new Repair.ReplaceExpr(cut.over(), numbered);
      String order = Brief.of(window.orderBy().stream().map(Expr.SortOrder::value).toList());
      reporter
          .report(cut.function().span(), cut.filter().site().flow(), message(cut))
          .label("rows with equal " + order + " share a position")
          .related(cut.test().span(), "cut off here")
          .help(
              "use row_number() and add %s to the ordering"
                  .formatted(ties.missingKey().isEmpty() ? "a tie-breaker" : Brief.of(breakers)))
          .fix(
              breakers.isEmpty()
                  ? null
                  : Remedy.unsafe(
                      "use row_number() and break ties by %s; tied rows past the cut are then dropped"
                          .formatted(Brief.of(breakers)),
                      repair))
          .experiment(
              () -> Experiment.of(cut.filter(), comparison(cut)).control(repair).given(cut.ties()));
    }
  }

  /** In a join on places, a tie can also leave a place empty, and so give fewer rows. */
  private static Comparison comparison(TopCuts.Cut cut) {
    return cut.filter().step() instanceof Step.Join
        ? Comparison.differentRows()
        : Comparison.moreRows(cut.window().partitionBy());
  }

  private static String message(TopCuts.Cut cut) {
    Long places = cut.places();
    String rows = places == null ? "N rows" : places == 1 ? "one row" : places + " rows";
    List<Expr> group = cut.window().partitionBy();
    return "%s can return more than %s%s"
        .formatted(cut.describe(), rows, group.isEmpty() ? "" : " for each " + Brief.of(group));
  }
}
