package dev.arrestor.facts.rows;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.run.Downstream;
import dev.arrestor.facts.run.ExprSignature;
import dev.arrestor.facts.schema.Schemas;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The ways in which a job keeps tied rows from lengthening a top N that it cuts from a rank. */
public final class CutTies {
  private CutTies() {}

  public static boolean areResolved(Facts facts, TopCuts.Cut cut) {
    return isAlsoNumbered(facts, cut)
        || hasOneRowForEachPlace(facts, cut)
        || keepsDistinctPlaces(facts, cut);
  }

  /** The same filter cuts a {@code row_number} of the same partitions at least as short. */
  private static boolean isAlsoNumbered(Facts facts, TopCuts.Cut cut) {
    Optional<Object> partition = ExprSignature.of(cut.window().partitionBy());
    Long places = cut.places();
    return places != null
        && partition.isPresent()
        && TopCuts.of(facts).of("row_number").stream()
            .filter(
                other ->
                    other.filter() == cut.filter()
                        && other.places() != null
                        && other.places() <= places)
            .anyMatch(other -> ExprSignature.of(other.window().partitionBy()).equals(partition));
  }

  /** The rows were grouped by their rank before the cut. */
  private static boolean hasOneRowForEachPlace(Facts facts, TopCuts.Cut cut) {
    Plan filter = cut.filter();
    return filter.step() instanceof Step.Filter
        && Keys.of(facts)
            .isUnique(
                filter,
                Stream.concat(
                        cut.window().partitionBy().stream(),
                        cut.test().find(Expr.Column.class).stream())
                    .flatMap(key -> Schemas.of(facts).attribute(key, filter).stream())
                    .toList());
  }

  /**
   * Only the distinct values of the window's own keys are kept, in which tied rows don't differ.
   */
  private static boolean keepsDistinctPlaces(Facts facts, TopCuts.Cut cut) {
    Plan picked =
        Downstream.of(facts)
            .next(cut.filter(), Downstream::onlyPicksColumns)
            .filter(next -> next.step() instanceof Step.Distinct)
            .map(Plan::input)
            .orElse(null);
    if (picked == null || !(picked.step() instanceof Step.Project project)) {
      return false;
    }
    List<Expr> keys = new ArrayList<>(cut.window().partitionBy());
    keys.addAll(cut.window().orderBy());
    return project.columns().stream()
        .allMatch(
            column ->
                keys.stream()
                    .anyMatch(
                        key -> Schemas.of(facts).sameColumn(column, picked, key, cut.ranked())));
  }
}
