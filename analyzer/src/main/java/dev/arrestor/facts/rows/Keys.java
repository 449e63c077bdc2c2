package dev.arrestor.facts.rows;

import dev.arrestor.config.Table;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.PlanMemo;
import dev.arrestor.facts.Steps;
import dev.arrestor.facts.run.ExprSignature;
import dev.arrestor.facts.schema.Attribute;
import dev.arrestor.facts.schema.Builtin;
import dev.arrestor.facts.schema.Builtins;
import dev.arrestor.facts.schema.Schema;
import dev.arrestor.facts.schema.Schemas;
import dev.arrestor.facts.schema.Side;
import dev.arrestor.facts.schema.Tables;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.JoinType;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The sets of columns on which no two rows of a plan agree. A key holds the {@link Attribute#origin
 * origins} of its columns, which the plan may have dropped since. The empty key means at most one
 * row.
 */
public final class Keys {
  private static final int MOST_KEYS = 8;

  private final Facts facts;
  private final Schemas schemas;
  private final Tables tables;
  private final JoinKeys joins;
  private final PlanMemo<List<List<Attribute>>> keys = new PlanMemo<>(this::smallestKeys);

  private Keys(Facts facts) {
    this.facts = facts;
    schemas = Schemas.of(facts);
    tables = Tables.of(facts);
    joins = JoinKeys.of(facts);
  }

  public static Keys of(Facts facts) {
    return facts.shared(Keys.class, Keys::new);
  }

  /** The known keys, shortest first. */
  public List<List<Attribute>> all(Plan plan) {
    return keys.get(plan);
  }

  public boolean isUnique(Plan plan, Collection<Attribute> columns) {
    List<Attribute> origins = columns.stream().map(Attribute::origin).toList();
    return all(plan).stream().anyMatch(origins::containsAll);
  }

  /** For names that are read against the plan's output, as a writer's are. */
  public boolean isUniqueByName(Plan plan, List<Expr> columns) {
    Schema output = schemas.output(plan);
    return isUnique(
        plan,
        columns.stream()
            .flatMap(
                each ->
                    each instanceof Expr.Column column
                        ? output.resolve(column.path()).column().stream()
                        : Stream.empty())
            .toList());
  }

  /** The output column for a grouping key, or the one that it names. */
  private Optional<Attribute> groupedColumn(Expr key, Plan plan) {
    return schemas
        .attribute(key, plan)
        .or(
            () ->
                schemas.output(plan).columns().stream()
                    .filter(column -> computes(column, key.unaliased(), plan))
                    .findFirst());
  }

  static boolean computes(Attribute column, Expr expr, Plan plan) {
    return column.origin().plan() == plan
        && column
            .definition()
            .filter(definition -> definition.equals(expr) || ExprSignature.same(definition, expr))
            .isPresent();
  }

  private List<List<Attribute>> smallestKeys(Plan plan) {
    return findKeys(plan).stream()
        .map(key -> key.stream().map(Attribute::origin).distinct().toList())
        .distinct()
        .sorted(Comparator.comparingInt(List::size))
        .limit(MOST_KEYS)
        .toList();
  }

  private List<List<Attribute>> findKeys(Plan plan) {
    Step step = plan.step();
    if (plan.isRdd() || Steps.multiplies(step)) {
      return List.of();
    } else if (step instanceof Step.Read read) {
      List<String> declared = tables.match(read.source()).map(Table::unique).orElse(List.of());
      return declared.isEmpty() ? List.of() : key(declared, schemas.output(plan)::column);
    } else if (step instanceof Step.Range) {
      return List.of(schemas.output(plan).columns());
    } else if (Steps.aggregatesAll(step) || Conditions.passesNothing(step)) {
      return List.of(List.of());
    } else if (step instanceof Step.Aggregate aggregate) {
      return aggregate.grouping() == Step.Grouping.PLAIN
          ? grouped(plan, aggregate.keys())
          : List.of();
    } else if (step instanceof Step.Pivot pivot) {
      return grouped(plan, pivot.keys());
    } else if (step instanceof Step.Distinct distinct) {
      return both(
          all(plan.input()),
          distinct.keys().isEmpty()
              ? wholeRow(plan)
              : key(distinct.keys(), column -> schemas.attribute(column, plan)));
    } else if (step instanceof Step.SetOperation set) {
      return both(
          set.all() ? List.of() : wholeRow(plan),
          set.kind() == Step.SetKind.UNION ? List.of() : all(plan.input()));
    } else if (step instanceof Step.Join join) {
      return joined(plan, join);
    } else if (Steps.filters(step)) {
      return without(
          all(plan.input()),
          Conditions.of(facts, plan).map(test -> pinned(test, plan)).orElse(List.of()));
    } else if (step instanceof Step.Project || step instanceof Step.WithColumns) {
      return both(all(plan.input()), numbered(plan));
    } else if (step instanceof Step.Choice) {
      return all(plan.input()).stream()
          .filter(key -> plan.inputs().stream().allMatch(each -> isUnique(each, key)))
          .toList();
    }
    boolean sameRows =
        !(step instanceof Step.Apply)
            && (Steps.isRowByRow(step) || Steps.rearranges(step) || step instanceof Step.Limit);
    return sameRows ? all(plan.input()) : List.of();
  }

  /** A key of the input that lies among the grouping keys is still a key. */
  private List<List<Attribute>> grouped(Plan plan, List<Expr> grouping) {
    List<List<Attribute>> own = key(grouping, each -> groupedColumn(each, plan));
    if (own.isEmpty()) {
      return own;
    }
    List<Attribute> origins = own.get(0).stream().map(Attribute::origin).toList();
    List<List<Attribute>> kept = all(plan.input()).stream().filter(origins::containsAll).toList();
    return both(both(own, kept), numbered(plan));
  }

  private List<List<Attribute>> wholeRow(Plan plan) {
    Schema schema = schemas.output(plan);
    return schema.isComplete() ? List.of(schema.columns()) : List.of();
  }

  /** The keys that the step's own row ids and row numbers make. */
  private List<List<Attribute>> numbered(Plan plan) {
    List<List<Attribute>> found = new ArrayList<>();
    for (Attribute column : schemas.output(plan).columns()) {
      Expr made = column.origin().plan() == plan ? column.definition().orElse(null) : null;
      if (made != null && isFreshForEachRow(made)) {
        found.add(List.of(column));
      } else if (made instanceof Expr.Over over
          && over.window() != null
          && over.function() instanceof Expr.Call call
          && call.is("row_number")) {
        key(over.window().partitionBy(), each -> schemas.attribute(each, plan))
            .forEach(partition -> found.add(both(partition, List.of(column))));
      }
    }
    return found;
  }

  static boolean isFreshForEachRow(Expr expr) {
    return expr instanceof Expr.Call call
        && call.is("monotonically_increasing_id", "uuid", "rand", "random", "randn");
  }

  private List<List<Attribute>> joined(Plan plan, Step.Join join) {
    JoinType type = join.type();
    if (type == JoinType.SEMI || type == JoinType.ANTI) {
      return all(plan.input());
    }
    if (type == JoinType.FULL || type == JoinType.UNKNOWN || join.pairs()) {
      return List.of();
    }
    List<List<Attribute>> found = new ArrayList<>();
    for (Side side : Side.values()) {
      if (side.isPaddedBy(type)) {
        continue;
      }
      List<Attribute> matched = joins.columns(plan, side.other());
      for (List<Attribute> rest : without(all(side.other().of(plan)), matched)) {
        for (List<Attribute> own : all(side.of(plan))) {
          found.add(both(own, rest));
          if (!side.other().isPaddedBy(type)) {
            found.add(both(own.stream().map(each -> partner(each, plan, side)).toList(), rest));
          }
        }
      }
    }
    return found;
  }

  private Attribute partner(Attribute column, Plan join, Side side) {
    return joins.pairs(join).stream()
        .filter(pair -> pair.on(side).origin() == column)
        .map(pair -> pair.on(side.other()))
        .findFirst()
        .orElse(column);
  }

  /** The columns that a condition holds to one value. */
  private List<Attribute> pinned(Expr condition, Plan at) {
    List<Attribute> found = new ArrayList<>();
    for (Expr term : condition.conjuncts()) {
      if (term instanceof Expr.Call call && call.is("=", "<=>")) {
        for (int i = 0; i < 2; i++) {
          if (isConstant(call.argument(1 - i))) {
            schemas.attribute(call.argument(i), at).ifPresent(found::add);
          }
        }
      }
    }
    return found;
  }

  /** Whether it has one value for all rows. */
  public static boolean isConstant(Expr expr) {
    if (expr instanceof Expr.Call call) {
      return Builtins.find(call.function())
              .filter(builtin -> builtin.deterministic() && builtin.kind() == Builtin.Kind.SCALAR)
              .isPresent()
          && call.arguments().stream().allMatch(Keys::isConstant);
    }
    return expr instanceof Expr.Literal
        || expr instanceof Expr.UnknownValue
        || (expr instanceof Expr.Cast cast && isConstant(cast.value()));
  }

  private static List<List<Attribute>> without(
      List<List<Attribute>> keys, List<Attribute> settled) {
    List<Attribute> origins = settled.stream().map(Attribute::origin).toList();
    return keys.stream()
        .map(key -> key.stream().filter(column -> !origins.contains(column)).toList())
        .toList();
  }

  /** One key, or none if a part is not known. */
  private static <T> List<List<Attribute>> key(
      List<T> parts, Function<T, Optional<Attribute>> column) {
    List<Attribute> found = parts.stream().flatMap(part -> column.apply(part).stream()).toList();
    return found.size() == parts.size() ? List.of(found) : List.of();
  }

  private static <T> List<T> both(List<T> one, List<T> other) {
    return Stream.concat(one.stream(), other.stream()).toList();
  }
}
