package dev.arrestor.frontend.java.udf;

import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.java.syntax.TypeName;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One path through a method: what its variables hold, and what is known to be true there. */
final class State {
  /**
   * Where names that are not variables are looked up.
   *
   * @param self the bean whose method is running, if any
   */
  record Scope(
      TypeDecl owner,
      Function<String, Optional<FunctionBody.Captured>> captured,
      @Nullable Term self) {
    static Scope in(TypeDecl owner) {
      return new Scope(owner, unused -> Optional.empty(), null);
    }
  }

  /** An enclosing {@code try}, which collects the conditions on which its {@code catch} runs. */
  static final class Handler {
    private final List<String> exceptions;
    private final int outerGuards;
    private final Set<String> outerVariables;
    private final List<Expr> failures = new ArrayList<>();
    private boolean changedOuterVariable;

    Handler(List<String> exceptions, State entry) {
      this.exceptions = exceptions;
      this.outerGuards = entry.guards.size();
      this.outerVariables = Set.copyOf(entry.types.keySet());
    }

    Expr failure() {
      return Logic.or(failures);
    }
  }

  private final Attempt attempt;
  private final Scope scope;
  private final Map<String, HostType> types = new HashMap<>();
  private final Map<String, Term> values = new TreeMap<>();
  private final Set<Expr> truths = new HashSet<>();
  private final List<Expr> guards = new ArrayList<>();
  private @Nullable Handler handler;

  State(Attempt attempt, Scope scope) {
    this.attempt = attempt;
    this.scope = scope;
  }

  Attempt attempt() {
    return attempt;
  }

  Scope scope() {
    return scope;
  }

  HostType resolve(TypeName type) {
    return attempt.index().resolve(type, scope.owner());
  }

  /** The same path at the start of another method, with no variables. */
  State entering(Scope other) {
    State next = new State(attempt, other);
    next.truths.addAll(truths);
    next.guards.addAll(guards);
    next.handler = handler;
    return next;
  }

  State copy() {
    State copy = entering(scope);
    copy.types.putAll(types);
    copy.values.putAll(values);
    return copy;
  }

  /** The branch on which {@code test} holds. */
  State assuming(Expr test) {
    State branch = copy();
    branch.guards.add(test);
    branch.truths.addAll(test.conjuncts());
    return branch;
  }

  /** Becomes the path on which two branches meet again. */
  State rejoin(Expr test, State then, State otherwise) {
    Map<String, Term> merged = new TreeMap<>();
    then.values.forEach(
        (name, value) -> {
          Term other = otherwise.values.get(name);
          if (other != null) {
            merged.put(
                name,
                value.equals(other)
                    ? value
                    : Term.choose(test, then.settled(value), otherwise.settled(other)));
          }
        });
    values.clear();
    values.putAll(merged);
    truths.addAll(then.truths);
    truths.retainAll(otherwise.truths);
    int shared = Arrays.mismatch(then.guards.toArray(), otherwise.guards.toArray());
    guards.clear();
    guards.addAll(shared < 0 ? then.guards : then.guards.subList(0, shared));
    return this;
  }

  void declare(String name, HostType type, @Nullable Term value) {
    // A variable whose type is inferred as primitive unboxes whatever it is given later.
    types.put(
        name,
        !type.isKnown() && value != null && value.form() == Term.Form.PRIMITIVE
            ? value.kind().primitive()
            : type);
    values.remove(name);
    if (value != null) {
      assign(name, value);
    }
  }

  Term assign(String name, Term value) {
    HostType type = types.get(name);
    if (type == null) {
      throw new Untranslatable();
    }
    Term converted = Conversions.assign(value, type, this);
    values.put(name, converted);
    if (handler != null && handler.outerVariables.contains(name)) {
      handler.changedOuterVariable = true;
    }
    return converted;
  }

  boolean declares(String name) {
    return types.containsKey(name);
  }

  Term value(String name) {
    Term value = values.get(name);
    if (value == null) {
      throw new Untranslatable();
    }
    return value;
  }

  Term variableHolding(Expr value) {
    return values.values().stream()
        .filter(term -> term.expr().equals(value))
        .findFirst()
        .orElseThrow(Untranslatable::new);
  }

  /** The variables of {@code earlier} that hold something else here. */
  List<String> changedSince(State earlier) {
    return values.keySet().stream()
        .filter(name -> earlier.declares(name) && !value(name).equals(earlier.values.get(name)))
        .toList();
  }

  /** Forgets the variables of a block that ends. */
  void leaveTo(State outer) {
    types.keySet().retainAll(outer.types.keySet());
    values.keySet().retainAll(outer.types.keySet());
  }

  boolean knows(Expr test) {
    return truths.contains(test);
  }

  boolean knowsNonZero(Expr number) {
    return truths.stream()
        .anyMatch(
            truth ->
                truth instanceof Expr.Call test
                    && test.is("!=", ">", "<")
                    && test.argument(0).equals(number)
                    && Exprs.isZero(test.argument(1)));
  }

  boolean mayBeNull(Term term) {
    return term.form() == Term.Form.NULLABLE && !knows(Exprs.call("isnotnull", term.expr()));
  }

  Expr isNull(Term term) {
    return term.is(Kind.NULL)
        ? Exprs.TRUE
        : mayBeNull(term) ? Exprs.call("isnull", term.expr()) : Exprs.FALSE;
  }

  /** The term with what this path knows of its nulls, for use beyond the path. */
  Term settled(Term term) {
    return term.form() == Term.Form.NULLABLE && !mayBeNull(term) ? term.in(Term.Form.OBJECT) : term;
  }

  /** Dereferences or unboxes a value. What follows runs only if it was not null. */
  Term require(Term term) {
    Untranslatable.unless(!term.is(Kind.NULL));
    if (mayBeNull(term)) {
      if (catches(Difference.NULL_FAILS)) {
        divert(isNull(term));
      } else {
        attempt.failsOnNull(term.expr());
        truths.add(Exprs.call("isnotnull", term.expr()));
      }
    }
    return settled(term);
  }

  /** Notes a difference, which must not be an exception that the code would catch. */
  void differ(Difference difference) {
    Untranslatable.unless(!catches(difference));
    attempt.differ(difference);
  }

  boolean catches(Difference thrown) {
    return handler != null && handler.exceptions.stream().anyMatch(thrown::isCaughtBy);
  }

  /** Sends the rows on which {@code failure} holds to the enclosing {@code catch}. */
  void divert(Expr failure) {
    if (handler == null || handler.changedOuterVariable) {
      throw new Untranslatable();
    }
    Expr reached = Logic.and(guards.subList(handler.outerGuards, guards.size()));
    handler.failures.add(Logic.and(reached, failure));
    truths.addAll(Logic.not(failure).conjuncts());
  }

  boolean isInTry() {
    return handler != null;
  }

  void handleWith(@Nullable Handler other) {
    handler = other;
  }
}
