package dev.arrestor.facts.udf;

import dev.arrestor.model.plan.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Words an expression that repeats long parts as a person would build it: each part once, by name.
 */
public final class Stepwise {
  // Both are in characters.
  private static final int LONGEST_IN_ONE_PIECE = 200;
  private static final int MOST_REPEATED = 50;

  private static final int FEWEST_NODES = 3;

  private Stepwise() {}

  /** Whether writing each copy out would read worse than the function. */
  public static boolean isTangled(Expr expression) {
    return Inlining.spell(expression).length() > LONGEST_IN_ONE_PIECE
        && mostRepeated(expression)
            .filter(part -> surplus(part, expression) > MOST_REPEATED)
            .isPresent();
  }

  /** As in "step1 = split(time, ':'); then step1[0] * 60 + step1[1]", where that is needed. */
  public static String spell(Expr expression) {
    if (!isTangled(expression)) {
      return Inlining.spell(expression);
    }
    List<Expr> parts = new ArrayList<>();
    Expr rest = expression;
    for (Optional<Expr> part = mostRepeated(rest); part.isPresent(); part = mostRepeated(rest)) {
      parts.add(part.get());
      rest = named(rest, part.get(), parts.size());
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < parts.size(); i++) {
      text.append("%s = %s; ".formatted(name(i + 1), Inlining.spell(parts.get(i))));
    }
    return text + "then " + Inlining.spell(rest);
  }

  private static Optional<Expr> mostRepeated(Expr whole) {
    List<String> bound = boundIn(whole);
    return whole.descendants().stream()
        .filter(part -> part.descendants().size() >= FEWEST_NODES && standsAlone(part, bound))
        .filter(part -> surplus(part, whole) > 0)
        .max(Comparator.comparingInt(part -> surplus(part, whole)));
  }

  /** A part that uses the parameter of a lambda around it means nothing outside that lambda. */
  private static boolean standsAlone(Expr part, List<String> bound) {
    List<String> own = boundIn(part);
    return !(part instanceof Expr.Lambda)
        && part.find(Expr.Parameter.class).stream()
            .map(Expr.Parameter::name)
            .noneMatch(name -> bound.contains(name) && !own.contains(name));
  }

  private static List<String> boundIn(Expr expr) {
    return expr.find(Expr.Lambda.class).stream()
        .flatMap(lambda -> lambda.names().stream())
        .toList();
  }

  /** The length of all its copies but the first. */
  private static int surplus(Expr part, Expr whole) {
    return (Collections.frequency(whole.descendants(), part) - 1) * Inlining.spell(part).length();
  }

  private static Expr named(Expr whole, Expr part, int step) {
    return whole.rewrite(
        each -> Optional.of(Expr.Column.named(name(step))).filter(unused -> each.equals(part)));
  }

  private static String name(int step) {
    return "step" + step;
  }
}
