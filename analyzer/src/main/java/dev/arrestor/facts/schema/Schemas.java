package dev.arrestor.facts.schema;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Settings;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.type.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The columns of every plan, and what the names in its expressions mean. Wherever a method takes
 * {@code at}, that is the plan whose step holds the expression, not the step's input.
 */
public final class Schemas {
  private static final String CASE_SENSITIVE = "spark.sql.caseSensitive";

  private static final String QUOTED_PATTERNS = "spark.sql.parser.quotedRegexColumnNames";

  private static final String RETAIN_KEYS = "spark.sql.retainGroupColumns";

  private final Settings settings;
  private final Names names;
  private final Map<Plan, Schema> known = new HashMap<>();
  private final Scopes scopes;
  private final StepSchemas steps;

  private Schemas(Facts facts) {
    settings = Settings.of(facts);
    names = new Names(isCaseSensitive(facts));
    scopes = new Scopes(facts, this, names);
    steps = new StepSchemas(facts, this, names);
  }

  public static Schemas of(Facts facts) {
    return facts.shared(Schemas.class, Schemas::new);
  }

  /** The plan's result. An RDD's is unknown, unless it holds a Dataset's rows unchanged. */
  public Schema output(Plan plan) {
    Schema derived = known.get(plan);
    if (derived != null) {
      return derived;
    }
    // Inputs first and without recursion, since a chain may be thousands of steps long.
    Deque<Plan> pending = new ArrayDeque<>(List.of(plan));
    while (!pending.isEmpty()) {
      Plan next = pending.element();
      int waiting = pending.size();
      for (int i = next.inputs().size() - 1; i >= 0; i--) {
        if (!known.containsKey(next.inputs().get(i))) {
          pending.push(next.inputs().get(i));
        }
      }
      if (pending.size() == waiting && !known.containsKey(pending.pop())) {
        known.put(next, steps.derive(next));
      }
    }
    return Objects.requireNonNull(known.get(plan));
  }

  public Resolution resolve(Expr.Column column, Plan at) {
    return scopes.resolve(column, at);
  }

  /** The column that an expression merely names, perhaps under an alias or in a sort order. */
  public Optional<Attribute> attribute(Expr expr, Plan at) {
    Expr bare = Expr.SortOrder.of(expr).value().unaliased();
    return bare instanceof Expr.Column column ? resolve(column, at).column() : Optional.empty();
  }

  /** Every column that an expression reads; empty if some are not known. */
  public Optional<List<Attribute>> reads(Expr expr, Plan at) {
    List<Attribute> read = new ArrayList<>();
    for (Expr each : expr.descendants()) {
      if (each instanceof Expr.Column column
          && resolve(column, at) instanceof Resolution.Found found) {
        read.add(found.attribute());
      } else if (each instanceof Expr.Column
          || each instanceof Expr.Star
          || each instanceof Expr.Unknown
          || each instanceof Expr.UnknownList) {
        return Optional.empty();
      }
    }
    return Optional.of(read);
  }

  /** Whether both certainly name one column. */
  public boolean sameColumn(Expr one, Plan oneAt, Expr other, Plan otherAt) {
    Optional<Attribute> first = attribute(one, oneAt);
    return first.isPresent() && attribute(other, otherAt).filter(first.get()::isSameAs).isPresent();
  }

  /** The side of {@code join} that supplies all the columns, at least one, of an expression. */
  public Optional<Side> side(Expr expr, Plan at, Plan join) {
    List<Optional<Side>> sides =
        reads(expr, at).orElse(List.of()).stream()
            .map(read -> read.sideOf(join))
            .distinct()
            .toList();
    return sides.size() == 1 ? sides.get(0) : Optional.empty();
  }

  public DataType type(Expr expr, Plan at) {
    return new ExprTypes(column -> resolve(column, at), names).of(expr);
  }

  public Nullability nullability(Expr expr, Plan at) {
    return new ExprNulls(column -> resolve(column, at)).of(expr);
  }

  /** Whether the session takes both for one name. */
  public boolean sameName(String one, String other) {
    return names.same(one, other);
  }

  /** The columns that the plan's step can name: its input's, or both sides' for a join. */
  public Schema visible(Plan at) {
    return scopes.visible(at);
  }

  /** With a setting, a name in backquotes is a regular expression for any number of columns. */
  boolean isPattern(Expr.Column column, Plan at) {
    return !Names.isWord(column.name()) && settings.mayChange(QUOTED_PATTERNS, "false", at.site());
  }

  /** With a setting, the Dataset API leaves a grouping's keys out of its result. */
  boolean dropsKeys(Plan aggregate) {
    return !aggregate.span().inSql() && settings.at(RETAIN_KEYS, aggregate.site()).is("false");
  }

  private static boolean isCaseSensitive(Facts facts) {
    // A plan that is built while it is off may rely on that.
    Settings settings = Settings.of(facts);
    return settings.atEnd(CASE_SENSITIVE).is("true")
        && facts.job().plans().stream()
            .allMatch(plan -> settings.at(CASE_SENSITIVE, plan.site()).is("true"));
  }
}
