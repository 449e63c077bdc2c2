package dev.arrestor.facts.schema;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the names in a step, trying each place where Spark would look, in Spark's order. */
final class Scopes {
  private record Reference(Expr.Column column, Plan at) {}

  private final Facts facts;
  private final Schemas schemas;
  private final Names names;
  private final Map<Plan, Schema> joined = new HashMap<>();
  private final Map<Reference, Resolution> resolved = new HashMap<>();
  private @Nullable Map<Plan, Plan> enclosing;

  Scopes(Facts facts, Schemas schemas, Names names) {
    this.facts = facts;
    this.schemas = schemas;
    this.names = names;
  }

  Schema visible(Plan at) {
    if (at.inputs().isEmpty()) {
      return Schema.of(names, List.of(), Unlisted.NONE);
    }
    if (!(at.step() instanceof Step.Join)) {
      return schemas.output(at.input());
    }
    Schema both = joined.get(at);
    if (both == null) {
      both = side(at, Side.LEFT).beside(side(at, Side.RIGHT), at);
      joined.put(at, both);
    }
    return both;
  }

  private Schema side(Plan join, Side side) {
    return schemas.output(side.of(join)).map(column -> column.joined(join, side));
  }

  Resolution resolve(Expr.Column column, Plan at) {
    Reference reference = new Reference(column, at);
    Resolution result = resolved.get(reference);
    if (result == null) {
      // An alias may be defined in terms of itself.
      resolved.put(reference, new Resolution.Unknown());
      result = column.boundTo() == null ? byName(column, at) : bound(column, column.boundTo(), at);
      resolved.put(reference, result);
    }
    return result;
  }

  private Resolution byName(Expr.Column column, Plan at) {
    Resolution own = inInputs(column, at);
    boolean mayBeOuter =
        own instanceof Resolution.Missing
            || (own instanceof Resolution.Found found
                && !found.fields().isEmpty()
                && visible(at).isOpen());
    if (!mayBeOuter) {
      return own;
    }
    if (own instanceof Resolution.Missing) {
      Optional<Resolution> alias = amongAliases(column, at);
      if (alias.isPresent()) {
        return alias.get();
      }
      if (ImplicitNames.includes(facts, column, visible(at))
          || ImplicitNames.mayNameGrouped(column, at)
          || schemas.isPattern(column, at)) {
        return new Resolution.Unknown();
      }
    }
    return inOuterQuery(column, at).orElse(own);
  }

  /** A filter, sort or repartition may also use what the steps below it left out. */
  private Resolution inInputs(Expr.Column column, Plan at) {
    Resolution direct = visible(at).resolve(column.path());
    if (!looksBack(at)) {
      return direct;
    }
    boolean aggregated = isAggregated(column, at);
    Resolution result = direct;
    for (Plan below = at.input(); canBeSeenThrough(below); below = below.input()) {
      boolean missing = result instanceof Resolution.Missing;
      if (!missing && !aggregated) {
        break;
      }
      Resolution earlier = visible(below).resolve(column.path());
      if (below.step() instanceof Step.Aggregate aggregate) {
        boolean usable = aggregated || isGrouped(column, aggregate);
        result = usable ? furtherBack(result, earlier) : result;
        break;
      }
      result = missing ? furtherBack(result, earlier) : result;
      if (below.step() instanceof Step.Choice && missing) {
        return new Resolution.Unknown();
      }
    }
    return result != direct && result instanceof Resolution.Ambiguous
        ? new Resolution.Unknown()
        : result;
  }

  /** A name that is in neither place may have been meant for a column of either. */
  private static Resolution furtherBack(Resolution near, Resolution far) {
    if (!(far instanceof Resolution.Missing there)) {
      return far;
    }
    return near instanceof Resolution.Missing here && here.name().equals(there.name())
        ? new Resolution.Missing(
            here.name(),
            Stream.concat(here.available().stream(), there.available().stream())
                .distinct()
                .toList())
        : near;
  }

  private static boolean looksBack(Plan at) {
    return at.step() instanceof Step.Filter
        || at.step() instanceof Step.Sort
        || at.step() instanceof Step.Repartition;
  }

  private static boolean canBeSeenThrough(Plan plan) {
    Step step = plan.step();
    return step instanceof Step.Choice
        || (plan.inputs().size() == 1
            && !(step instanceof Step.Alias
                || step instanceof Step.View
                || step instanceof Step.FromRdd));
  }

  private static boolean isAggregated(Expr.Column column, Plan at) {
    return at.step().expressions().stream()
        .flatMap(root -> root.descendants().stream())
        .filter(Scopes::mayAggregate)
        .anyMatch(call -> call.find(Expr.Column.class).contains(column));
  }

  /** A function that is defined out of sight may be an aggregate too. */
  private static boolean mayAggregate(Expr expr) {
    return expr instanceof Expr.Unknown
        || Builtins.is(expr, Builtin.Kind.AGGREGATE)
        || (expr instanceof Expr.Call call && Builtins.find(call.function()).isEmpty());
  }

  private boolean isGrouped(Expr.Column column, Step.Aggregate aggregate) {
    // A key may name an alias of the select list, or a column of the input that has its name.
    List<Expr> keys = new ArrayList<>(aggregate.keys());
    for (Expr item : aggregate.columns()) {
      if (item instanceof Expr.Alias alias
          && aggregate.keys().stream().anyMatch(key -> mayMean(key, alias))) {
        keys.add(alias);
        keys.add(Expr.Column.named(alias.name().value()));
      }
    }
    return keys.stream()
        .flatMap(key -> key.descendants().stream())
        .anyMatch(
            part ->
                part instanceof Expr.Column key
                    ? mayOverlap(key, column)
                    : part instanceof Expr.Unknown || part instanceof Expr.UnknownList);
  }

  private boolean mayMean(Expr key, Expr.Alias alias) {
    return key.equals(alias.value())
        || (key instanceof Expr.Column named && names.same(named.name(), alias.name().value()));
  }

  private boolean mayOverlap(Expr.Column one, Expr.Column other) {
    return one.path().stream()
        .anyMatch(name -> other.path().stream().anyMatch(part -> names.maybeSame(name, part)));
  }

  /** A select list may use its own aliases, and so may its grouping keys. */
  private Optional<Resolution> amongAliases(Expr.Column column, Plan at) {
    Step step = at.step();
    if (!(step instanceof Step.Project
        || step instanceof Step.WithColumns
        || step instanceof Step.Aggregate)) {
      return Optional.empty();
    }
    for (Expr item : step.expressions()) {
      if (item instanceof Expr.UnknownList
          || (item instanceof Expr.Unknown && !item.find(Expr.Column.class).contains(column))) {
        return Optional.of(new Resolution.Unknown());
      }
      if (item instanceof Expr.Alias alias
          && alias.names().stream()
              .anyMatch(name -> names.maybeSame(name.value(), column.path().get(0)))
          && !alias.find(Expr.Column.class).contains(column)) {
        return Optional.of(
            alias.value() instanceof Expr.Column named
                    && column.path().size() == 1
                    && resolve(named, at) instanceof Resolution.Found found
                ? found
                : new Resolution.Unknown());
      }
      boolean isField =
          item instanceof Expr.Column field
              && field.path().size() > 1
              && column.path().equals(List.of(field.name()));
      if (isField || Builtins.is(item, Builtin.Kind.GENERATOR)) {
        return Optional.of(new Resolution.Unknown());
      }
    }
    return Optional.empty();
  }

  private Optional<Resolution> inOuterQuery(Expr.Column column, Plan at) {
    Plan outer = enclosing().get(at);
    if (outer == null) {
      return Optional.empty();
    }
    Resolution there = byName(column, outer);
    if (there instanceof Resolution.Found found) {
      return Optional.of(
          new Resolution.Found(found.attribute(), found.fields(), found.type(), true));
    }
    // A subquery in HAVING may aggregate the outer query's input.
    boolean having = looksBack(outer) && outer.input().step() instanceof Step.Aggregate;
    return (there instanceof Resolution.Missing && !having)
        ? Optional.empty()
        : Optional.of(new Resolution.Unknown());
  }

  /** For each plan in a subquery, the plan whose expression holds that subquery. */
  private Map<Plan, Plan> enclosing() {
    if (enclosing == null) {
      enclosing = new HashMap<>();
      for (Facts.Use<Expr.Subquery> use : facts.expressions(Expr.Subquery.class)) {
        Deque<Plan> pending = new ArrayDeque<>(List.of(use.expr().plan()));
        while (use.plan() != null && !pending.isEmpty()) {
          Plan inner = pending.pop();
          if (!(inner.step() instanceof Step.View)
              && enclosing.putIfAbsent(inner, use.plan()) == null) {
            pending.addAll(inner.inputs());
          }
        }
      }
    }
    return enclosing;
  }

  private Resolution bound(Expr.Column column, Plan dataset, Plan at) {
    Resolution there = schemas.output(dataset).resolve(column.path());
    if (!(there instanceof Resolution.Found found)) {
      return there instanceof Resolution.Missing
              && ImplicitNames.includes(facts, column, schemas.output(dataset))
          ? new Resolution.Unknown()
          : there;
    }
    return BoundColumns.locate(found.attribute(), dataset, visible(at))
        .<Resolution>map(here -> new Resolution.Found(here, found.fields(), found.type(), false))
        .orElse(new Resolution.Unknown());
  }
}
