package dev.arrestor.frontend.sql;

import dev.arrestor.frontend.sql.parse.Trees;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.MultipartIdentifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotAliasContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotColumnAndAliasContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotColumnSetContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotNameColumnContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.UnpivotValueColumnContext;

/** Translates {@code UNPIVOT}: each row yields one for each listed group of columns, which go. */
final class Unpivots {
  /** Columns whose values go into one row, under a label. */
  private record Group(String label, List<Expr.Column> columns) {}

  private final Translator sql;

  Unpivots(Translator sql) {
    this.sql = sql;
  }

  Plan unpivot(Plan input, UnpivotClauseContext node) {
    Name key = sql.written.name(within(node, UnpivotNameColumnContext.class).get(0));
    List<Name> values = sql.written.names(within(node, UnpivotValueColumnContext.class));
    List<Name> added = Stream.concat(Stream.of(key), values.stream()).toList();
    List<Group> groups =
        Trees.all(node).stream()
            .filter(
                part ->
                    part instanceof UnpivotColumnAndAliasContext
                        || part instanceof UnpivotColumnSetContext)
            .map(this::group)
            .toList();
    List<Expr.Column> taken = groups.stream().flatMap(group -> group.columns().stream()).toList();
    if (sql.written.hasHole(node)
        || groups.stream().anyMatch(group -> group.columns().size() != values.size())
        || !taken.stream().allMatch(column -> canBeDroppedByName(column, added))) {
      return sql.unmodelled(node, "this form of UNPIVOT", input);
    }
    Span span = sql.written.head(node);
    Expr[] rows = groups.stream().map(group -> row(group, added)).toArray(Expr[]::new);
    Expr generator = Expr.Call.of("inline", span, Expr.Call.of("array", Span.NONE, rows));
    Plan plan = sql.job.plan(new Step.Generate(generator, false, null, added), span, input);
    plan =
        sql.job.plan(new Step.Drop(references(taken.stream().map(Expr.Column::name))), span, plan);
    if (node.nullOperator == null || node.nullOperator.INCLUDE() == null) {
      plan =
          sql.job.plan(
              new Step.DropNulls(false, references(values.stream().map(Name::value))), span, plan);
    }
    return sql.relations.named(plan, node.errorCapturingIdentifier());
  }

  private Group group(ParserRuleContext node) {
    List<Expr.Column> columns =
        within(node, MultipartIdentifierContext.class).stream()
            .map(
                name -> new Expr.Column(sql.written.path(name.parts), null, sql.written.span(name)))
            .toList();
    UnpivotAliasContext alias = node.getRuleContext(UnpivotAliasContext.class, 0);
    return new Group(
        alias == null
            ? columns.stream().map(Expr.Column::name).collect(Collectors.joining("_"))
            : sql.written.name(alias.errorCapturingIdentifier()).value(),
        columns);
  }

  private static boolean canBeDroppedByName(Expr.Column column, List<Name> added) {
    return column.path().size() == 1
        && added.stream().noneMatch(name -> name.value().equalsIgnoreCase(column.name()));
  }

  private static Expr row(Group group, List<Name> names) {
    List<Expr> values = new ArrayList<>(group.columns());
    values.add(0, Expr.Literal.of(group.label(), Span.NONE));
    return Expr.Call.of(
        "named_struct",
        Span.NONE,
        IntStream.range(0, names.size())
            .boxed()
            .flatMap(
                i -> Stream.of(Expr.Literal.of(names.get(i).value(), Span.NONE), values.get(i)))
            .toArray(Expr[]::new));
  }

  private static List<Expr> references(Stream<String> names) {
    return names.distinct().<Expr>map(Expr.Column::named).toList();
  }

  private static <T extends ParserRuleContext> List<T> within(
      ParserRuleContext node, Class<T> kind) {
    return Trees.all(node).stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
