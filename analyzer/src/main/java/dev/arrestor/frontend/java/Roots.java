package dev.arrestor.frontend.java;

import dev.arrestor.frontend.java.eval.Interpreter;
import dev.arrestor.frontend.java.syntax.Expression;
import dev.arrestor.frontend.java.syntax.FieldDecl;
import dev.arrestor.frontend.java.syntax.MethodDecl;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.java.syntax.Unit;
import dev.arrestor.model.source.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * Chooses the methods and fields from which jobs start, so that all code is analysed and each
 * helper in its callers.
 */
final class Roots {
  /** A method, or a field with an initialiser. */
  record Root(Object declaration, String name, Span span, TypeDecl owner) {}

  record Ran(Root root, Interpreter.Result result) {}

  /**
   * How likely other code is to run it. The less likely go first, since they may save running the
   * rest.
   */
  private enum Tier {
    UNCALLED,
    CALLED_ELSEWHERE,
    CALLED_IN_ITS_FILE,
    INTERNAL
  }

  private final Function<List<Root>, List<Ran>> runner;
  private final List<Ran> kept = new ArrayList<>();
  private final Set<Object> covered = new HashSet<>();

  private Roots(Function<List<Root>, List<Ran>> runner) {
    this.runner = runner;
  }

  /**
   * First the methods that nothing calls by name; then whatever no job has entered, callers before
   * callees.
   */
  static List<Ran> run(List<Unit> units, Function<List<Root>, List<Ran>> runner) {
    Set<String> called = new HashSet<>();
    units.forEach(unit -> called.addAll(unit.calledNames()));
    Map<Tier, List<Root>> tiers = new EnumMap<>(Tier.class);
    for (Root root : all(units)) {
      tiers.computeIfAbsent(tier(root, called), unused -> new ArrayList<>()).add(root);
    }
    Roots roots = new Roots(runner);
    runner
        .apply(Objects.requireNonNullElse(tiers.remove(Tier.UNCALLED), List.of()))
        .forEach(roots::keep);
    while (roots.cover(tiers.values())) {
      // A job that gave way may have reached code that the one in its place does not.
    }
    roots.kept.sort(
        Comparator.comparing((Ran ran) -> ran.root().span().file().toString())
            .thenComparingInt(ran -> ran.root().span().start()));
    return roots.kept;
  }

  private static Tier tier(Root root, Set<String> called) {
    // Spark runs a function object's method, though no code names it.
    if (!(root.declaration() instanceof MethodDecl method)
        || root.name().startsWith("<")
        || root.name().equals("call")) {
      return Tier.INTERNAL;
    }
    if (root.name().equals("main") || !called.contains(root.name())) {
      return Tier.UNCALLED;
    }
    if (method.modifiers().has("private")) {
      return Tier.INTERNAL;
    }
    return root.owner().unit().calledNames().contains(root.name())
        ? Tier.CALLED_IN_ITS_FILE
        : Tier.CALLED_ELSEWHERE;
  }

  /** Runs what no job has reached, and keeps the outermost of those. False if there was none. */
  private boolean cover(Collection<List<Root>> tiers) {
    List<Ran> waiting = new ArrayList<>();
    Set<Object> reached = new HashSet<>(covered);
    for (List<Root> tier : tiers) {
      for (Ran ran :
          runner.apply(
              tier.stream().filter(root -> !reached.contains(root.declaration())).toList())) {
        waiting.add(ran);
        reached.addAll(ran.result().entered());
      }
    }
    boolean ranAny = !waiting.isEmpty();
    while (!waiting.isEmpty()) {
      outermost(waiting).forEach(this::keep);
      waiting.removeIf(ran -> covered.contains(ran.root().declaration()));
    }
    return ranAny;
  }

  private void keep(Ran ran) {
    kept.add(ran);
    covered.add(ran.root().declaration());
    covered.addAll(ran.result().entered());
  }

  /** Those that no other reaches. Of methods that call each other, the first stands for all. */
  private static List<Ran> outermost(List<Ran> candidates) {
    Set<Object> reached = reachedFromOthers(candidates);
    List<Ran> outermost =
        candidates.stream().filter(ran -> !reached.contains(ran.root().declaration())).toList();
    return outermost.isEmpty() ? List.of(candidates.get(0)) : outermost;
  }

  private static Set<Object> reachedFromOthers(List<Ran> jobs) {
    Set<Object> reached = new HashSet<>();
    for (Ran ran : jobs) {
      for (Object entered : ran.result().entered()) {
        if (entered != ran.root().declaration()) {
          reached.add(entered);
        }
      }
    }
    return reached;
  }

  private static List<Root> all(List<Unit> units) {
    List<Root> roots = new ArrayList<>();
    for (Unit unit : units) {
      for (TypeDecl type : unit.types()) {
        for (MethodDecl method : type.methods()) {
          if (method.body() != null) {
            roots.add(new Root(method, method.name(), method.span(), type));
          }
        }
        for (FieldDecl field : type.fields()) {
          Expression value = field.initializer();
          if (value != null
              && !(value instanceof Expression.Literal
                  || value instanceof Expression.StringLiteral)) {
            roots.add(new Root(field, field.name(), field.variable().span(), type));
          }
        }
      }
    }
    return roots;
  }
}
