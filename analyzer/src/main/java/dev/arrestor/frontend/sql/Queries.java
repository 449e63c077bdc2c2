package dev.arrestor.frontend.sql;

import dev.arrestor.frontend.sql.parse.Tokens;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Trait;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.DataType;
import dev.arrestor.model.type.HostType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.BooleanExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CtesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierListContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InlineTableDefault1Context;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PredicateContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PrimaryExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryOrganizationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryPrimaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryPrimaryDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryTermContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryTermDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RegularQuerySpecificationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SetOperationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SortItemContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SubqueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableContext;
import org.jspecify.annotations.Nullable;

/** Translates a query around its selects: named queries, set operations, ordering and limits. */
final class Queries {
  private final Translator sql;
  private Map<String, Plan> named = Map.of();

  Queries(Translator sql) {
    this.sql = sql;
  }

  Plan query(QueryContext node) {
    return with(
        node.ctes(),
        () -> {
          Plan plan = organised(term(node.queryTerm()), node.queryOrganization());
          return sql.gaps.claim(node) || endsInHole(node) ? sql.changedByHole(node, plan) : plan;
        });
  }

  /** Builds something in the scope of a {@code WITH} clause. */
  <T> T with(@Nullable CtesContext clause, Supplier<T> body) {
    if (clause == null) {
      return body.get();
    }
    Map<String, Plan> outer = named;
    named = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    named.putAll(outer);
    try {
      for (NamedQueryContext each : clause.namedQuery()) {
        if (isUnusedInSubquery(each, clause.getParent())) {
          continue;
        }
        Plan plan =
            clause.RECURSIVE() != null
                ? sql.unmodelled(each, "a recursive query")
                : query(each.query());
        named.put(sql.written.name(each.name).value(), renamed(plan, each.columnAliases));
      }
      return body.get();
    } finally {
      named = outer;
    }
  }

  /** Such a query may use the outer query's columns, and no plan would lead to those. */
  private boolean isUnusedInSubquery(NamedQueryContext query, ParserRuleContext scope) {
    ParserRuleContext holder = scope.getParent();
    return (holder instanceof PrimaryExpressionContext
            || holder instanceof BooleanExpressionContext
            || holder instanceof PredicateContext)
        && sql
            .tokens
            .subList(query.getStop().getTokenIndex(), scope.getStop().getTokenIndex() + 1)
            .stream()
            .noneMatch(
                token ->
                    Tokens.isHole(token)
                        || token.getText().contains(query.name.getText().replace("`", "")));
  }

  Optional<Plan> named(String name) {
    return Optional.ofNullable(named.get(name));
  }

  Collection<Plan> allNamed() {
    return named.values();
  }

  Plan renamed(Plan plan, @Nullable IdentifierListContext columns) {
    if (columns == null) {
      return plan;
    }
    Step rename = new Step.RenameAll(sql.written.names(columns.identifierSeq().ident));
    return sql.written.hasHole(columns)
        ? sql.changedByHole(columns, plan)
        : sql.job.plan(rename, sql.written.head(columns), plan);
  }

  /** In {@code ORDER BY day${rest}} the hole may well begin with a space. */
  private boolean endsInHole(QueryContext node) {
    Token last = node.getStop();
    String word = last.getText();
    return last.getType() == SqlBaseLexer.IDENTIFIER
        && word.length() > 1
        && word.charAt(word.length() - 1) == Text.HOLE
        && word.charAt(word.length() - 2) != '_'
        && sql.written.text(last, last).holes().stream()
            .anyMatch(hole -> hole.content() != Text.Content.NUMBER);
  }

  private Plan term(QueryTermContext node) {
    Deque<SetOperationContext> operations = new ArrayDeque<>();
    QueryTermContext first = node;
    while (first instanceof SetOperationContext operation) {
      operations.push(operation);
      first = operation.left;
    }
    Plan plan =
        first instanceof QueryTermDefaultContext single
            ? primary(single.queryPrimary())
            : sql.unmodelled(first, "the pipe syntax");
    for (SetOperationContext operation : operations) {
      Step.SetKind kind =
          switch (operation.operator.getType()) {
            case SqlBaseLexer.UNION -> Step.SetKind.UNION;
            case SqlBaseLexer.INTERSECT -> Step.SetKind.INTERSECT;
            default -> Step.SetKind.EXCEPT;
          };
      boolean all = operation.setQuantifier() != null && operation.setQuantifier().ALL() != null;
      Step step = new Step.SetOperation(kind, all, Step.Matching.BY_POSITION);
      Plan right = term(operation.right);
      plan = sql.job.plan(step, sql.written.span(operation.operator), plan, right);
    }
    return plan;
  }

  private Plan primary(QueryPrimaryContext node) {
    if (node instanceof QueryPrimaryDefaultContext select
        && select.querySpecification() instanceof RegularQuerySpecificationContext regular) {
      return sql.selects.select(regular);
    } else if (node instanceof SubqueryContext inner) {
      return query(inner.query());
    } else if (node instanceof InlineTableDefault1Context values) {
      return sql.relations.values(values.inlineTable());
    } else if (node instanceof TableContext table) {
      return Tokens.isHole(table.getStart())
          ? sql.changedByHole(table)
          : sql.tables.read(table.identifierReference());
    }
    return sql.unmodelled(node, "this form of query");
  }

  private Plan organised(Plan input, QueryOrganizationContext node) {
    Plan plan = input;
    if (node.ORDER() != null) {
      plan = add(new Step.Sort(orders(node.order, input), true), node.ORDER(), plan);
    }
    if (node.CLUSTER() != null) {
      List<Expr> keys = sql.expressions.items(node.clusterBy);
      plan = add(new Step.Repartition(Step.Partitioning.SHUFFLE, null, keys), node.CLUSTER(), plan);
      plan =
          add(
              new Step.Sort(keys.stream().map(Expr.SortOrder::of).toList(), false),
              node.CLUSTER(),
              plan);
    }
    if (node.DISTRIBUTE() != null) {
      List<Expr> keys = sql.expressions.items(node.distributeBy);
      plan =
          add(new Step.Repartition(Step.Partitioning.SHUFFLE, null, keys), node.DISTRIBUTE(), plan);
    }
    if (node.SORT() != null) {
      plan = add(new Step.Sort(orders(node.sort, input), false), node.SORT(), plan);
    }
    if (node.offset != null) {
      Step offset = subset("offset", sql.expressions.of(node.offset));
      plan = sql.job.plan(offset, sql.written.span(node.OFFSET()), plan);
    }
    if (node.limit != null) {
      Step limit = new Step.Limit(Constants.whole(sql.expressions.of(node.limit)));
      plan = sql.job.plan(limit, sql.written.span(node.LIMIT()), plan);
    }
    return plan;
  }

  /** A step that keeps some of the rows, named as in the Dataset API. */
  static Step subset(String method, Expr amount) {
    Expr argument =
        amount instanceof Expr.Literal
            ? amount
            : new Expr.UnknownValue(DataType.Atomic.UNKNOWN, method, amount.span());
    return new Step.Apply(
        method,
        Set.of(Trait.SAME_SCHEMA, Trait.SUBSET),
        List.of(),
        null,
        HostType.UNKNOWN,
        List.of(argument));
  }

  private Plan add(Step step, TerminalNode keyword, Plan input) {
    Token first = keyword.getSymbol();
    return sql.job.plan(
        step, sql.written.span(first, sql.tokens.get(first.getTokenIndex() + 1)), input);
  }

  private List<Expr.SortOrder> orders(List<SortItemContext> items, Plan input) {
    SelectList selected = SelectList.of(input);
    List<Expr.SortOrder> orders = new ArrayList<>();
    for (SortItemContext item : items) {
      Expr.SortOrder order = sql.expressions.order(item);
      for (Expr key : selected.sortKeys(order.value(), item.expression().getText().equals("ALL"))) {
        orders.add(new Expr.SortOrder(key, order.ascending(), order.nullsFirst(), order.span()));
      }
    }
    return List.copyOf(orders);
  }
}
