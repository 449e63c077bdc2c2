package dev.arrestor.facts.udf;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.schema.Builtins;
import dev.arrestor.facts.schema.Schema;
import dev.arrestor.facts.schema.Schemas;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Translation;
import dev.arrestor.model.plan.Udf;
import dev.arrestor.model.print.Brief;
import dev.arrestor.model.print.SqlPrinter;
import dev.arrestor.model.repair.Remedy;
import dev.arrestor.model.repair.Repair;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Putting a function's translation in its place. */
public final class Inlining {
  private Inlining() {}

  /** The expression with built-ins for each UDF that has a translation. */
  public static Expr inlined(Expr expr) {
    return expr.rewrite(
        part ->
            part instanceof Expr.UdfCall call && call.udf().function().body() != null
                ? Optional.of(
                    call.udf()
                        .function()
                        .body()
                        .applyTo(call.arguments().stream().map(Inlining::inlined).toList()))
                : Optional.empty());
  }

  /**
   * A filter's lambda as a condition on columns. Those that it reads by position may be unknown.
   */
  public static Expr condition(Facts facts, Plan filter, Translation body) {
    Schema input = Schemas.of(facts).output(filter.input());
    return body.applyTo(
        input.hasKnownPositions()
            ? input.names().stream().map(Expr.Column::named).toList()
            : List.<Expr>of());
  }

  /** All that can change when the UDF's calls in this job are replaced. */
  public static List<String> differences(Facts facts, Udf udf, Translation body) {
    boolean repeatsChance =
        calls(facts, udf)
            .anyMatch(
                call ->
                    call.arguments().stream()
                        .anyMatch(
                            argument ->
                                !Builtins.isDeterministic(argument)
                                    && uses(body, call, argument) != 1));
    return repeatsChance
        ? Stream.concat(
                body.differences().stream(),
                Stream.of("an argument that can vary is no longer computed just once"))
            .toList()
        : body.differences();
  }

  /** Whether the expression, as it is, can take the place of the UDF's calls. */
  public static boolean fitsInPlace(Facts facts, Udf udf, Translation body) {
    Expr expression = body.expression();
    // A struct's fields have their names only in the declared type.
    if (expression.find(Expr.Call.class).stream().anyMatch(call -> call.is("struct"))
        || Stepwise.isTangled(expression)) {
      return false;
    }
    boolean asSql =
        !expression.find(Expr.Lambda.class).isEmpty()
            || calls(facts, udf).anyMatch(call -> call.span().inSql());
    return Releases.hasAll(facts, expression, asSql);
  }

  public static Remedy remedy(String action, List<String> differences, Repair... repairs) {
    return differences.isEmpty()
        ? Remedy.safe(action, repairs)
        : Remedy.unsafe(action + ", though " + String.join("; ", differences), repairs);
  }

  /** Ends a finding's help. */
  public static String caveat(List<String> differences) {
    return differences.isEmpty()
        ? "; the results are the same"
        : "; mind that " + String.join("; ", differences);
  }

  /** In full, as SQL, with a captured variable under its own name. */
  public static String spell(Expr expression) {
    return new SqlPrinter(
            part ->
                part instanceof Expr.UnknownValue
                        || (part instanceof Expr.Literal literal
                            && literal.value() instanceof Number)
                    ? Optional.of(Brief.of(part))
                    : Optional.empty())
        .print(expression)
        .orElseGet(() -> Brief.of(expression));
  }

  private static Stream<Expr.UdfCall> calls(Facts facts, Udf udf) {
    return facts.expressions(Expr.UdfCall.class).stream()
        .map(Facts.Use::expr)
        .filter(call -> call.udf().site().equals(udf.site()));
  }

  private static long uses(Translation body, Expr.UdfCall call, Expr argument) {
    return body.applyTo(call.arguments()).descendants().stream().filter(argument::equals).count();
  }
}
