package dev.arrestor.frontend.java.udf;

import static dev.arrestor.frontend.java.udf.Exprs.FALSE;
import static dev.arrestor.frontend.java.udf.Exprs.NULL;
import static dev.arrestor.frontend.java.udf.Exprs.TRUE;
import static dev.arrestor.frontend.java.udf.Exprs.argumentsOf;
import static dev.arrestor.frontend.java.udf.Exprs.call;

import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds conditions and choices in the form in which a person would write them. */
final class Logic {
  private static final Map<String, String> OPPOSITES =
      Map.of(
          "=",
          "!=",
          "!=",
          "=",
          "<",
          ">=",
          ">=",
          "<",
          ">",
          "<=",
          "<=",
          ">",
          "isnull",
          "isnotnull",
          "isnotnull",
          "isnull");

  /** Of the built-ins in translations, those that can give a value for a null argument. */
  private static final Set<String> TOLERATE_NULL =
      Set.of(
          "<=>",
          "isnull",
          "isnotnull",
          "isnan",
          "coalesce",
          "nanvl",
          "greatest",
          "least",
          "size",
          "array",
          "array_append",
          "struct",
          "if",
          "concat_ws",
          "format_string",
          "typeof",
          "raise_error",
          "locate",
          "aggregate");

  private Logic() {}

  static Expr not(Expr test) {
    if (test instanceof Expr.Literal) {
      return Exprs.literal(test.equals(FALSE));
    } else if (!(test instanceof Expr.Call call)) {
      return call("not", test);
    } else if (OPPOSITES.containsKey(call.function())) {
      return call(OPPOSITES.get(call.function()), call.arguments());
    } else if (call.is("exists") && call.argument(1) instanceof Expr.Lambda each) {
      return call(
          "forall", call.argument(0), new Expr.Lambda(each.names(), not(each.body()), Span.NONE));
    } else {
      return switch (call.function()) {
        case "not" -> call.argument(0);
        case "and" -> or(not(call.argument(0)), not(call.argument(1)));
        case "or" -> and(not(call.argument(0)), not(call.argument(1)));
        default -> call("not", test);
      };
    }
  }

  static Expr equal(Expr left, Expr right) {
    return left instanceof Expr.Literal one
            && one.value() instanceof String text
            && right instanceof Expr.Literal other
            && other.value() instanceof String
        ? Exprs.literal(text.equals(other.value()))
        : call("=", left, right);
  }

  static Expr and(Expr left, Expr right) {
    return chain(
        "and", TRUE, Stream.of(left, right).flatMap(side -> side.conjuncts().stream()).toList());
  }

  static Expr and(List<Expr> tests) {
    return tests.stream().reduce(TRUE, Logic::and);
  }

  static Expr or(Expr left, Expr right) {
    List<Expr> terms = new ArrayList<>(left.disjuncts());
    for (Expr term : right.disjuncts()) {
      terms.removeIf(earlier -> isCoveredBy(earlier, term));
      Optional<Expr> both =
          terms.isEmpty() ? Optional.empty() : oneList(terms.get(terms.size() - 1), term);
      both.ifPresentOrElse(list -> terms.set(terms.size() - 1, list), () -> terms.add(term));
    }
    return chain("or", FALSE, terms);
  }

  static Expr or(List<Expr> tests) {
    return tests.stream().reduce(FALSE, Logic::or);
  }

  /** {@code test ? then : otherwise}, for a test that is never null. */
  static Expr choose(Expr test, Expr then, Expr otherwise) {
    if (test instanceof Expr.Literal || then.equals(otherwise)) {
      return test.equals(FALSE) ? otherwise : then;
    } else if (then.equals(NULL)) {
      return nullIf(test, otherwise);
    } else if (otherwise.equals(NULL)) {
      return nullIf(not(test), then);
    } else if (then.equals(TRUE) || then.equals(FALSE)) {
      return then.equals(TRUE) ? or(test, otherwise) : and(not(test), otherwise);
    } else if (otherwise.equals(TRUE) || otherwise.equals(FALSE)) {
      return otherwise.equals(TRUE) ? or(not(test), then) : and(test, then);
    } else if (isNullExactlyIf(test, otherwise)) {
      return call("coalesce", otherwise, then);
    } else if (isNullExactlyIf(not(test), then)) {
      return call("coalesce", then, otherwise);
    } else if (then instanceof Expr.Case inner
        && inner.conditions().size() == 1
        && otherwise.equals(inner.otherwise())) {
      return choose(and(test, inner.conditions().get(0)), inner.results().get(0), otherwise);
    }
    return then instanceof Expr.Case && !(otherwise instanceof Expr.Case)
        ? prepend(not(test), otherwise, then)
        : prepend(test, then, otherwise);
  }

  /** Drops the care for nulls from the conditions of choices, where null acts as false. */
  static Expr tidy(Expr expr) {
    return expr.rewrite(
        part -> {
          if (!(part instanceof Expr.Case choice)) {
            return Optional.empty();
          }
          Expr otherwise = choice.otherwise();
          return Optional.of(
              new Expr.Case(
                  choice.conditions().stream().map(Logic::asTest).toList(),
                  choice.results().stream().map(Logic::tidy).toList(),
                  otherwise == null ? null : tidy(otherwise),
                  Span.NONE));
        });
  }

  /** The simplest condition that is true where this one is. Elsewhere it may be null. */
  static Expr asTest(Expr test) {
    if (test.disjuncts().size() > 1) {
      return or(test.disjuncts().stream().map(Logic::asTest).toList());
    } else if (test.conjuncts().size() > 1) {
      List<Expr> terms = test.conjuncts().stream().map(Logic::asTest).toList();
      return and(terms.stream().filter(term -> !isImplied(term, terms)).toList());
    }
    List<Expr> sides = argumentsOf("<=>", test);
    return !sides.isEmpty() && sides.get(1) instanceof Expr.Literal ? call("=", sides) : tidy(test);
  }

  private static boolean isImplied(Expr term, List<Expr> others) {
    return argumentsOf("isnotnull", term).stream()
        .anyMatch(value -> others.stream().anyMatch(other -> isNullWith(other, value)));
  }

  /** Whether both test for null, and the second is true wherever the first is. */
  private static boolean isCoveredBy(Expr first, Expr second) {
    return argumentsOf("isnull", first).stream()
        .anyMatch(
            cause ->
                argumentsOf("isnull", second).stream().anyMatch(value -> isNullWith(value, cause)));
  }

  private static boolean isNullExactlyIf(Expr test, Expr value) {
    return test.equals(call("isnull", value));
  }

  private static Expr nullIf(Expr test, Expr value) {
    Expr needed =
        or(
            test.disjuncts().stream()
                .filter(
                    term ->
                        argumentsOf("isnull", term).stream().noneMatch(x -> isNullWith(value, x)))
                .toList());
    if (needed.equals(FALSE)) {
      return value;
    }
    return value instanceof Expr.Case && needed.equals(test)
        ? prepend(needed, NULL, value)
        : new Expr.Case(List.of(not(needed)), List.of(value), null, Span.NONE);
  }

  /** Whether {@code expr} is null whenever {@code value} is. */
  private static boolean isNullWith(Expr expr, Expr value) {
    if (expr.equals(value) || expr.equals(NULL)) {
      return true;
    } else if (expr instanceof Expr.Case choice) {
      Expr otherwise = choice.otherwise();
      return (otherwise == null || isNullWith(otherwise, value))
          && IntStream.range(0, choice.results().size())
              .allMatch(
                  i ->
                      isNullWith(choice.conditions().get(i), value)
                          || isNullWith(choice.results().get(i), value));
    } else if (expr instanceof Expr.Call call && call.is("and", "or")) {
      return call.arguments().stream().allMatch(side -> isNullWith(side, value));
    } else if (expr instanceof Expr.Call call && call.is("in")) {
      return isNullWith(call.argument(0), value);
    }
    return !(expr instanceof Expr.Lambda)
        && !(expr instanceof Expr.Call call && TOLERATE_NULL.contains(call.function()))
        && expr.children().stream().anyMatch(child -> isNullWith(child, value));
  }

  private static Expr prepend(Expr test, Expr then, Expr otherwise) {
    if (!(otherwise instanceof Expr.Case rest)) {
      return new Expr.Case(List.of(test), List.of(then), otherwise, Span.NONE);
    }
    List<Expr> conditions = new ArrayList<>(rest.conditions());
    List<Expr> results = new ArrayList<>(rest.results());
    if (results.get(0).equals(then)) {
      conditions.set(0, or(test, conditions.get(0)));
    } else {
      conditions.add(0, test);
      results.add(0, then);
    }
    return new Expr.Case(conditions, results, rest.otherwise(), Span.NONE);
  }

  /**
   * Two alternatives as one {@code IN}, if they differ only in the constants that they start with.
   */
  private static Optional<Expr> oneList(Expr first, Expr second) {
    List<Expr> before = candidates(first.conjuncts().get(0));
    List<Expr> after = candidates(second.conjuncts().get(0));
    List<Expr> rest = first.conjuncts().stream().skip(1).toList();
    if (before.isEmpty()
        || after.isEmpty()
        || !before.get(0).equals(after.get(0))
        || !rest.equals(second.conjuncts().stream().skip(1).toList())) {
      return Optional.empty();
    }
    List<Expr> all = Stream.concat(before.stream(), after.stream().skip(1)).toList();
    return Optional.of(and(call("in", all), and(rest)));
  }

  /** A tested value and the constants that it is compared with; none for any other test. */
  private static List<Expr> candidates(Expr test) {
    return test instanceof Expr.Call call
            && call.is("=", "in")
            && call.arguments().stream()
                .skip(1)
                .allMatch(
                    value ->
                        value instanceof Expr.Literal literal
                            && !Kind.of(literal.type()).isFloating())
        ? call.arguments()
        : List.of();
  }

  private static Expr chain(String operator, Expr neutral, List<Expr> terms) {
    return terms.contains(not(neutral))
        ? not(neutral)
        : terms.stream()
            .filter(term -> !term.equals(neutral))
            .reduce((left, right) -> call(operator, left, right))
            .orElse(neutral);
  }
}
