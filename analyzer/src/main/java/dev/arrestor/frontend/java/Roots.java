package dev.arrestor.frontend.java;

import dev.arrestor.frontend.java.eval.Interpreter;
import dev.arrestor.frontend.java.syntax.Expression;
import dev.arrestor.frontend.java.syntax.FieldDecl;
import dev.arrestor.frontend.java.syntax.MethodDecl;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.java.syntax.Unit;
import dev.arrestor.model.source.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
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

  private Roots() {}

  /**
   * First the methods that nothing calls by name; then whatever no job has entered, callers before
   * callees.
   */
  static List<Ran> run(List<Unit> units, Function<List<Root>, List<Ran>> runner) {
    Set<String> called = new HashSet<>();
    units.forEach(unit -> called.addAll(unit.calledNames()));
    List<Root> uncalled = new ArrayList<>();
    List<Root> others = new ArrayList<>();
    for (Root root : all(units)) {
      boolean isMethod = root.declaration() instanceof MethodDecl && !root.name().startsWith("<");
      (isMethod && (root.name().equals("main") || !called.contains(root.name()))
              ? uncalled
              : others)
          .add(root);
    }
    List<Ran> kept = new ArrayList<>(runner.apply(uncalled));
    // A function object's method is called by no name, but by the job that hands it to Spark.
    Set<Object> reached = reachedFromOthers(kept);
    kept.removeIf(
        ran -> ran.root().name().equals("call") && reached.contains(ran.root().declaration()));
    Set<Object> entered = new HashSet<>();
    kept.forEach(ran -> entered.addAll(ran.result().entered()));
    List<Ran> waiting =
        new ArrayList<>(
            runner.apply(
                others.stream().filter(root -> !entered.contains(root.declaration())).toList()));
    while (!waiting.isEmpty()) {
      for (Ran ran : outermost(waiting)) {
        kept.add(ran);
        entered.add(ran.root().declaration());
        entered.addAll(ran.result().entered());
      }
      waiting.removeIf(ran -> entered.contains(ran.root().declaration()));
    }
    kept.sort(
        Comparator.comparing((Ran ran) -> ran.root().span().file().toString())
            .thenComparingInt(ran -> ran.root().span().start()));
    return kept;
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
