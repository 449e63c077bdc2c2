package dev.arrestor.facts.rows;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Steps;
import dev.arrestor.facts.schema.Attribute;
import dev.arrestor.facts.schema.Builtins;
import dev.arrestor.facts.schema.Schema;
import dev.arrestor.facts.schema.Schemas;
import dev.arrestor.facts.schema.Tables;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.type.DataType;
import java.util.List;
import java.util.Map;

/** The most rows that a step can yield, whatever the size of its input. */
final class RowCounts {
  static final long UNBOUNDED = Long.MAX_VALUE;

  private RowCounts() {}

  static long atMost(Facts facts, Plan plan) {
    Step step = plan.step();
    if (step instanceof Step.Local || step instanceof Step.Range || step instanceof Step.Limit) {
      return Bounds.of(facts).get(plan) instanceof Bound.AtMost limit && limit.rows() != null
          ? limit.rows()
          : UNBOUNDED;
    }
    if (Steps.aggregatesAll(step)
        || (Steps.filters(step) && Keys.of(facts).isUnique(plan, List.of()))) {
      return 1;
    }
    if (step instanceof Step.Aggregate aggregate) {
      return combinations(facts, aggregate.keys(), plan);
    }
    if (step instanceof Step.Distinct distinct && !distinct.keys().isEmpty()) {
      return combinations(facts, distinct.keys(), plan);
    }
    Schema output = Schemas.of(facts).output(plan);
    return step instanceof Step.Distinct && output.isComplete()
        ? combinations(facts, output.columns())
        : UNBOUNDED;
  }

  /** A function of some columns has no more values than they have. */
  private static long combinations(Facts facts, List<Expr> keys, Plan at) {
    return keys.stream()
        .map(
            key ->
                Schemas.of(facts)
                    .reads(key, at)
                    .filter(unused -> Builtins.isDeterministic(key))
                    .map(columns -> combinations(facts, columns))
                    .orElse(UNBOUNDED))
        .reduce(1L, Saturating::times);
  }

  private static long combinations(Facts facts, List<Attribute> columns) {
    return columns.stream()
        .map(column -> distinctValues(facts, column.origin()))
        .reduce(1L, Saturating::times);
  }

  private static long distinctValues(Facts facts, Attribute origin) {
    if (origin.type() == DataType.Atomic.BOOLEAN) {
      return 3;
    }
    if (!(origin.plan().step() instanceof Step.Read read)) {
      return UNBOUNDED;
    }
    return Tables.of(facts).match(read.source()).stream()
        .flatMap(table -> table.distinct().entrySet().stream())
        .filter(entry -> Schemas.of(facts).sameName(entry.getKey(), origin.name()))
        .mapToLong(Map.Entry::getValue)
        .max()
        .orElse(UNBOUNDED);
  }
}
