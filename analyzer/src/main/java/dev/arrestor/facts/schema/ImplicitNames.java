package dev.arrestor.facts.schema;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The names that Spark resolves though no schema lists them. */
final class ImplicitNames {
  /** Functions that need no brackets, and words that SQL reads as columns at first. */
  private static final Set<String> WORDS =
      Set.of(
          "current_date",
          "current_timestamp",
          "current_time",
          "current_user",
          "current_path",
          "session_user",
          "user",
          "grouping__id",
          "default",
          "all");

  /**
   * Such as {@code _metadata}, {@code _corrupt_record} and Iceberg's {@code _file}, or a
   * generator's input.
   */
  private static final Pattern METADATA = Pattern.compile("_[a-z]\\D*|_gen_input_\\d+");

  private ImplicitNames() {}

  static boolean includes(Facts facts, Expr.Column column, Schema input) {
    String word = column.path().get(0).toLowerCase(Locale.ROOT);
    return isFunction(column)
        || column.path().stream().anyMatch(part -> METADATA.matcher(part).matches())
        || (word.endsWith("window") && input.listed(word).isEmpty() && !facts.calls(word).isEmpty())
        || isVariable(facts, word);
  }

  /**
   * SQL may group by a selected expression, and sort by a grouped one, under its generated name.
   */
  static boolean mayNameGrouped(Expr.Column column, Plan at) {
    if (!column.span().inSql() || Names.isWord(column.name())) {
      return false;
    } else if (at.step() instanceof Step.Aggregate aggregate) {
      return aggregate.keys().contains(column) && anyIsUnnamed(aggregate.columns());
    }
    return at.step() instanceof Step.Sort
        && at.input().step() instanceof Step.Aggregate below
        && anyIsUnnamed(below.keys());
  }

  private static boolean anyIsUnnamed(List<Expr> items) {
    return items.stream()
        .anyMatch(item -> !(item instanceof Expr.Column || item instanceof Expr.Alias));
  }

  static boolean isFunction(Expr.Column column) {
    return column.path().size() == 1 && WORDS.contains(column.name().toLowerCase(Locale.ROOT));
  }

  /** A session variable may be qualified with {@code session} or {@code system.session}. */
  private static boolean isVariable(Facts facts, String word) {
    return facts.events(Event.SqlText.class).stream()
        .map(sql -> List.of(sql.text().flat().toLowerCase(Locale.ROOT).split("\\W+", -1)))
        .anyMatch(
            words ->
                words.contains("declare")
                    && (words.contains(word) || word.matches("session|system")));
  }
}
