package dev.arrestor.facts.rows;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.PlanMemo;
import dev.arrestor.facts.Steps;
import dev.arrestor.facts.schema.Builtins;
import dev.arrestor.facts.schema.Schemas;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Sink;
import dev.arrestor.model.plan.Source;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Trait;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The {@link Bound} of every plan. */
public final class Bounds {
  private final Facts facts;
  private final JoinBounds joins;
  private final PlanMemo<Bound> bounds = new PlanMemo<>(this::findBound);

  private Bounds(Facts facts) {
    this.facts = facts;
    joins = new JoinBounds(facts, this);
  }

  public static Bounds of(Facts facts) {
    return facts.shared(Bounds.class, Bounds::new);
  }

  public Bound get(Plan plan) {
    return bounds.get(plan);
  }

  /** A read whose rows reach the plan unreduced, and that is not known to fit in {@code bytes}. */
  public Optional<Plan> unreducedRead(Plan plan, long bytes) {
    return get(plan) instanceof Bound.Unreduced rows
        ? rows.reads().stream().filter(read -> !Sizes.of(facts).fits(read, bytes)).findFirst()
        : Optional.empty();
  }

  /** Whether a limit, and not only the nature of its data, keeps the plan's rows few. */
  public boolean isLimited(Plan plan) {
    return Steps.isLimited(plan) || (get(plan) instanceof Bound.AtMost && hasLimit(plan));
  }

  static boolean hasLimit(Plan plan) {
    return plan.lineage().stream().anyMatch(each -> each.step() instanceof Step.Limit);
  }

  private Bound findBound(Plan plan) {
    Step step = plan.step();
    if (step instanceof Step.Read read) {
      return stored(plan, read.source());
    } else if (step instanceof Step.Local local) {
      return new Bound.AtMost(local.rows());
    } else if (step instanceof Step.Range range) {
      return new Bound.AtMost(range.rows());
    } else if (step instanceof Step.Limit limit) {
      return new Bound.AtMost(limit.rows());
    } else if (Steps.aggregatesAll(step)) {
      return new Bound.AtMost(1L);
    } else if (step instanceof Step.Unknown
        || step instanceof Step.MicroBatch
        || plan.inputs().isEmpty()) {
      return Bound.UNKNOWN;
    } else if (step instanceof Step.Choice) {
      return chosen(unlessEmpty(plan.inputs().stream().map(this::get).toList()));
    } else if (step instanceof Step.Join join) {
      return joins.joined(plan, join.type());
    } else if (step instanceof Step.SetOperation set) {
      Bound rows = set.kind() == Step.SetKind.UNION ? added(plan) : get(plan.input());
      if (set.kind() == Step.SetKind.INTERSECT) {
        rows = chosen(List.of(rows, get(plan.inputs().get(1))));
      }
      return set.all() || !hasChosenColumns(plan.input()) ? rows : reduced(rows);
    } else if (step instanceof Step.Apply apply) {
      return applied(plan, apply);
    }
    return transformed(plan, get(plan.input()));
  }

  /** What the job has itself just written is as bounded as it was before. */
  private Bound stored(Plan read, Source source) {
    List<Event.Write> writes = Reads.writesBefore(facts, read, source);
    boolean readsBackFew = !writes.isEmpty() && writes.stream().allMatch(this::replacesWithFew);
    return readsBackFew || !Reads.isWholeData(facts, source)
        ? Bound.UNKNOWN
        : new Bound.Unreduced(List.of(read), false);
  }

  private boolean replacesWithFew(Event.Write write) {
    Bound written = get(write.plan());
    return write.sink().mode() != Sink.Mode.APPEND
        && write.sink().partitionBy().isEmpty()
        && (written instanceof Bound.Reduced || written instanceof Bound.AtMost);
  }

  private Bound transformed(Plan plan, Bound input) {
    Step step = plan.step();
    if (step instanceof Step.Aggregate || step instanceof Step.Pivot) {
      return reduced(input);
    } else if (step instanceof Step.Distinct distinct) {
      return distinct.keys().isEmpty() && !hasChosenColumns(plan.input()) ? input : reduced(input);
    } else if (step instanceof Step.Carried || Steps.multiplies(step)) {
      return grown(input);
    } else if (step instanceof Step.Project project && mayAggregate(project)) {
      return input instanceof Bound.Unreduced ? Bound.UNKNOWN : input;
    }
    return filtered(plan, input);
  }

  private Bound filtered(Plan plan, Bound input) {
    return input instanceof Bound.Unreduced
        ? Conditions.of(facts, plan).flatMap(test -> boundBy(test, plan)).orElse(input)
        : input;
  }

  private Optional<Bound> boundBy(Expr condition, Plan plan) {
    Keys keys = Keys.of(facts);
    if (keys.isUnique(plan, List.of())) {
      return Optional.of(new Bound.AtMost(1L));
    }
    if (condition.conjuncts().stream()
        .anyMatch(term -> term.disjuncts().stream().allMatch(arm -> listsKeys(arm, plan)))) {
      return Optional.of(new Bound.AtMost(null));
    }
    return TopCuts.of(facts).of("rank", "dense_rank", "row_number").stream()
        .filter(cut -> cut.filter() == plan)
        .findFirst()
        .map(cut -> Bound.REDUCED);
  }

  /** Whether the test asks for rows by the values of a unique column. */
  private boolean listsKeys(Expr test, Plan at) {
    return test instanceof Expr.Call call
        && call.is("in", "=")
        && call.arguments().stream()
            .skip(1)
            .allMatch(value -> value.find(Expr.Column.class).isEmpty())
        && Schemas.of(facts)
            .attribute(call.argument(0), at)
            .filter(column -> Keys.of(facts).isUnique(at, List.of(column)))
            .isPresent();
  }

  private Bound applied(Plan plan, Step.Apply apply) {
    Bound input = get(plan.input());
    if (apply.has(Trait.SUMMARISES)) {
      return new Bound.AtMost(null);
    } else if (isBulkySample(plan, apply)) {
      return input;
    } else if (apply.has(Trait.REDUCES) || apply.method().startsWith("sample")) {
      return reduced(input);
    } else if (apply.has(Trait.JOINS) && plan.inputs().size() == 2) {
      return joins.matched(
          plan, apply.method().startsWith("left"), apply.method().startsWith("right"));
    } else if (apply.has(Trait.PER_PARTITION) && !apply.closures().isEmpty()) {
      return Bound.UNKNOWN;
    } else if (input instanceof Bound.Unreduced rows && apply.has(Trait.GROUPS)) {
      return new Bound.Unreduced(rows.reads(), true);
    } else if (input instanceof Bound.Unreduced rows && rows.grouped()) {
      return apply.has(Trait.SUBSET) || apply.has(Trait.SORTS) ? input : Bound.REDUCED;
    } else if (apply.has(Trait.EXPANDS)) {
      return grown(input);
    }
    return Stream.of(Trait.ONE_TO_ONE, Trait.SUBSET, Trait.SORTS, Trait.GROUPS).anyMatch(apply::has)
        ? filtered(plan, input)
        : Bound.UNKNOWN;
  }

  /** A sample is taken to be chosen to fit, unless its size is known to say otherwise. */
  private boolean isBulkySample(Plan plan, Step.Apply apply) {
    return apply.method().equals("sample")
        && apply.arguments().stream()
            .anyMatch(
                argument ->
                    argument instanceof Expr.Literal literal
                        && literal.value() instanceof Double fraction
                        && fraction * Sizes.of(facts).atLeast(plan.input()) > Sizes.GIGABYTE);
  }

  private Bound added(Plan plan) {
    Bound left = get(plan.input());
    Bound right = get(plan.inputs().get(1));
    if (left instanceof Bound.Unreduced || right instanceof Bound.Unreduced) {
      return anyOf(List.of(left, right));
    } else if (left instanceof Bound.AtMost one && right instanceof Bound.AtMost other) {
      return new Bound.AtMost(
          one.rows() == null || other.rows() == null
              ? null
              : Saturating.plus(one.rows(), other.rows()));
    }
    return chosen(List.of(left, right));
  }

  /** An empty stand-in for missing input says nothing of how many rows there are otherwise. */
  private static List<Bound> unlessEmpty(List<Bound> arms) {
    List<Bound> filled = arms.stream().filter(arm -> !arm.equals(new Bound.AtMost(0L))).toList();
    return filled.isEmpty() ? arms : filled;
  }

  /** What holds whichever of them it is. */
  private static Bound chosen(List<Bound> all) {
    if (all.stream().allMatch(Bound.Unreduced.class::isInstance)) {
      return anyOf(all);
    } else if (all.stream().allMatch(Bound.AtMost.class::isInstance)) {
      return all.stream().distinct().count() == 1 ? all.get(0) : new Bound.AtMost(null);
    }
    return all.stream().anyMatch(it -> it instanceof Bound.Unknown || it instanceof Bound.Unreduced)
        ? Bound.UNKNOWN
        : Bound.REDUCED;
  }

  static Bound anyOf(List<Bound> all) {
    Set<Plan> reads = new LinkedHashSet<>();
    boolean grouped = false;
    for (Bound each : all) {
      if (each instanceof Bound.Unreduced rows) {
        reads.addAll(rows.reads());
        grouped |= rows.grouped();
      }
    }
    return new Bound.Unreduced(List.copyOf(reads), grouped);
  }

  private static Bound reduced(Bound input) {
    return input instanceof Bound.AtMost ? input : Bound.REDUCED;
  }

  private static Bound grown(Bound input) {
    return input instanceof Bound.Unreduced ? input : Bound.UNKNOWN;
  }

  /** With no plain column in sight, what is out of sight may be an aggregate. */
  private static boolean mayAggregate(Step.Project project) {
    return project.columns().stream()
            .map(Expr::unaliased)
            .noneMatch(column -> column instanceof Expr.Column || column instanceof Expr.Star)
        && project.columns().stream()
            .flatMap(column -> column.descendants().stream())
            .anyMatch(
                part ->
                    part instanceof Expr.Unknown
                        || part instanceof Expr.UnknownList
                        || (part instanceof Expr.Call call
                            && Builtins.find(call.function()).isEmpty()));
  }

  /** Whether the rows hold only some of their source's values, which are then likely to repeat. */
  private static boolean hasChosenColumns(Plan plan) {
    for (Plan at = plan; !at.inputs().isEmpty(); at = at.input()) {
      Step step = at.step();
      if (step instanceof Step.Project project
          ? project.columns().stream().noneMatch(Expr.Star.class::isInstance)
          : step instanceof Step.Drop || (step instanceof Step.Apply && !Steps.filters(step))) {
        return true;
      }
    }
    return false;
  }
}
