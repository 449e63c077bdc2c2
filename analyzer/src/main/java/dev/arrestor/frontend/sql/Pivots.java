package dev.arrestor.frontend.sql;

import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.source.Span;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ErrorCapturingIdentifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PivotClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PivotValueContext;

/** Translates {@code PIVOT}, which groups by every column that it does not name. */
final class Pivots {
  private final Translator sql;

  Pivots(Translator sql) {
    this.sql = sql;
  }

  Plan pivot(Plan input, PivotClauseContext node) {
    List<ErrorCapturingIdentifierContext> names = node.pivotColumn().identifiers;
    if (names.size() != 1 || sql.written.hasHole(node)) {
      return sql.unmodelled(node, "this form of PIVOT", input);
    }
    Name name = sql.written.name(names.get(0));
    Expr column = new Expr.Column(List.of(name.value()), null, name.span());
    List<Expr> aggregates = sql.expressions.all(node.aggregates.namedExpression());
    List<Expr> values = node.pivotValues.stream().map(this::value).toList();
    Span span = sql.written.head(node);
    List<Expr> used = Stream.concat(Stream.of(column), aggregates.stream()).toList();
    List<Expr> keys = keys(input, used).orElse(List.of(new Expr.UnknownList(span)));
    Plan plan = sql.job.plan(new Step.Pivot(keys, column, values, aggregates), span, input);
    return sql.relations.named(plan, node.errorCapturingIdentifier());
  }

  private Expr value(PivotValueContext node) {
    Expr value = sql.expressions.of(node.expression());
    return node.errorCapturingIdentifier() == null
        ? value
        : Expr.Alias.of(value, sql.written.name(node.errorCapturingIdentifier()));
  }

  /** The text shows the keys only where the input lists its columns. */
  private static Optional<List<Expr>> keys(Plan input, List<Expr> used) {
    Plan query = input;
    while (query.step() instanceof Step.Alias || query.step() instanceof Step.View) {
      query = query.input();
    }
    Set<String> named = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    used.forEach(expr -> expr.find(Expr.Column.class).forEach(each -> named.addAll(each.path())));
    return SelectList.of(query)
        .names()
        .map(
            all ->
                all.stream()
                    .filter(name -> !named.contains(name))
                    .<Expr>map(Expr.Column::named)
                    .toList());
  }
}
