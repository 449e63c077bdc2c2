package dev.arrestor.facts.mismatch;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.schema.Attribute;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Source;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.type.DataType;
import dev.arrestor.rule.Severity;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The types that a column may have, which are few for some columns whose type is unknown. */
public final class PossibleTypes {
  private static final Map<String, List<DataType>> AGGREGATES =
      Map.of(
          "sum",
              List.of(DataType.Atomic.BIGINT, DataType.Atomic.DOUBLE, new DataType.Decimal(11, 0)),
          "avg", List.of(DataType.Atomic.DOUBLE, new DataType.Decimal(5, 4)));

  private static final Set<String> SUMMARIES = Set.of("describe", "summary");

  private PossibleTypes() {}

  /** In the result of {@code plan}. A decimal among several stands for any wider one too. */
  public static List<DataType> of(Attribute column, Plan plan) {
    if (column.type() != DataType.Atomic.UNKNOWN) {
      return List.of(column.type());
    }
    List<DataType> types =
        isText(column)
            ? List.of(DataType.Atomic.STRING)
            : column
                .definition()
                .map(
                    expr -> expr instanceof Expr.Call call ? AGGREGATES.get(call.function()) : null)
                .orElse(List.of());
    return types.isEmpty() || plan.lineage().stream().anyMatch(each -> mayRetype(each.step()))
        ? List.of(column.type())
        : types;
  }

  public static String spell(List<DataType> types) {
    return types.size() == 1
        ? types.get(0).sql()
        : types.stream()
            .map(type -> type.sql().replaceFirst("\\(.*", ""))
            .collect(Collectors.joining(" or "));
  }

  /** A column that is taken for a string may be a partition folder's number instead. */
  public static Severity level(Facts facts, Attribute column, Severity level) {
    return column.type() == DataType.Atomic.UNKNOWN
            && column.origin().plan().step() instanceof Step.Read read
            && PartitionFolders.mayBeFolder(facts, read.source())
        ? Severity.WARNING
        : level;
  }

  /** A CSV read with no schema and no {@code inferSchema} yields strings, as a summary does. */
  private static boolean isText(Attribute column) {
    Step origin = column.origin().plan().step();
    return (origin instanceof Step.Read read && readsText(read.source()))
        || (origin instanceof Step.Apply apply && SUMMARIES.contains(apply.method()));
  }

  private static boolean readsText(Source source) {
    return "csv".equals(source.format())
        && source.schema() == null
        && (source.options().surelyLacks("inferSchema")
            || source.options().is("inferSchema", "false"));
  }

  private static boolean mayRetype(Step step) {
    return step instanceof Step.SetOperation
        || (step instanceof Step.WithColumns with
            && !with.columns().stream()
                .allMatch(each -> each instanceof Expr.Alias alias && alias.name().isKnown()));
  }
}
