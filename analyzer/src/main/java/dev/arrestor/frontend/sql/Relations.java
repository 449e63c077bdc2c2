package dev.arrestor.frontend.sql;

import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.JoinType;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.DataType;
import dev.arrestor.model.type.Encoder;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AliasedQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.AliasedRelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ErrorCapturingIdentifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FromClauseContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionArgumentContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionTableArgumentContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InlineTableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.InlineTableDefault2Context;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinCriteriaContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinPostfixContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.JoinRelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationExtensionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.RelationPrimaryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SampleByRowsContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SampleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableAliasContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableFunctionCallContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableNameContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableValuedFunctionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TemporalTableIdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.WatermarkClauseContext;
import org.jspecify.annotations.Nullable;

/** Translates a {@code FROM} clause: its relations, their aliases, and the joins between them. */
final class Relations {
  private final Translator sql;

  Relations(Translator sql) {
    this.sql = sql;
  }

  Plan from(FromClauseContext node, Hints hints) {
    Plan plan = relation(null, node.relation(0), hints);
    for (int i = 1; i < node.relation().size(); i++) {
      plan = relation(plan, node.relation(i), hints);
    }
    plan = sql.laterals.views(plan, node.lateralView());
    if (node.pivotClause() != null) {
      plan = sql.pivots.pivot(plan, node.pivotClause());
    } else if (node.unpivotClause() != null) {
      plan = sql.unpivots.unpivot(plan, node.unpivotClause());
    }
    return sql.gaps.touch(node) ? sql.changedByHole(node, plan) : plan;
  }

  Plan values(InlineTableContext node) {
    return aliased(InlineRows.plan(node, sql), node.tableAlias());
  }

  Plan oneRow(ParserRuleContext node) {
    Span span = sql.written.head(node);
    Encoder noColumns = new Encoder.Rows(new DataType.Struct(List.of(), true), span);
    return sql.job.plan(new Step.Local(noColumns, 1L, List.of(List.of())), span);
  }

  /** Spark joins what precedes a comma to the next relation before that one's own joins. */
  private Plan relation(@Nullable Plan before, RelationContext node, Hints hints) {
    Plan plan;
    if (before == null) {
      plan = primary(node.relationPrimary(), hints);
    } else if (node.LATERAL() != null) {
      plan = sql.laterals.relation(before, node.relationPrimary(), false);
    } else {
      Plan right = primary(node.relationPrimary(), hints);
      Span comma = sql.written.span(sql.tokens.get(node.getStart().getTokenIndex() - 1));
      Expr condition = sql.gaps.touch(node.getParent()) ? Expr.Unknown.at(comma) : null;
      plan =
          sql.job.plan(
              new Step.Join(JoinType.INNER, condition, List.of(), false), comma, before, right);
    }
    for (RelationExtensionContext extension : node.relationExtension()) {
      if (extension.joinRelation() != null) {
        plan = join(plan, extension.joinRelation(), hints);
      } else if (extension.pivotClause() != null) {
        plan = sql.pivots.pivot(plan, extension.pivotClause());
      } else if (extension.unpivotClause() != null) {
        plan = sql.unpivots.unpivot(plan, extension.unpivotClause());
      } else {
        plan = sql.unmodelled(extension, extension.getStart().getText(), plan);
      }
    }
    return plan;
  }

  private Plan join(Plan left, JoinRelationContext node, Hints hints) {
    if (node.LATERAL() != null) {
      return sql.laterals.join(left, node);
    }
    Plan right = primary(node.right, hints);
    JoinPostfixContext postfix = node.joinPostfix();
    JoinCriteriaContext criteria = postfix == null ? null : postfix.joinCriteria();
    if (node.ASOF() != null || (postfix != null && criteria == null)) {
      return sql.unmodelled(node, "this kind of join", left, right);
    }
    Span span = sql.written.span(node.JOIN());
    Expr condition = null;
    List<Name> using = List.of();
    if (node.NATURAL() != null) {
      // The keys are whichever names the sides share.
      using = List.of(Name.of(sql.written.computed(node.right)));
    } else if (criteria == null) {
      condition = sql.gaps.touch(node) ? Expr.Unknown.at(span) : null;
    } else if (criteria.ON() != null) {
      condition = sql.expressions.condition(criteria.booleanExpression());
    } else if (sql.written.hasHole(criteria)) {
      return sql.changedByHole(node, left, right);
    } else {
      using = sql.written.names(criteria.identifierList().identifierSeq().ident);
    }
    String spelling = node.joinType().getText();
    boolean typeInHole = sql.gaps.precede(node) && spelling.isEmpty();
    JoinType type =
        typeInHole
            ? JoinType.UNKNOWN
            : JoinType.parse(spelling.isEmpty() ? "inner" : spelling).orElse(JoinType.UNKNOWN);
    Plan joined = sql.gaps.precede(node) ? sql.changedByHole(node, left) : left;
    return sql.job.plan(new Step.Join(type, condition, using, false), span, joined, right);
  }

  private Plan primary(RelationPrimaryContext node, Hints hints) {
    Plan plan;
    TableAliasContext alias = node.getRuleContext(TableAliasContext.class, 0);
    List<String> path = List.of();
    if (node instanceof TableNameContext table) {
      TemporalTableIdentifierReferenceContext name = table.temporalTableIdentifierReference();
      plan =
          table.temporalClause() == null && name.getChildCount() == 1
              ? sql.tables.read(name.identifierReference())
              : sql.unmodelled(table, "time travel");
      path = List.of(sql.tables.name(name.identifierReference()).toString().split("\\.", -1));
    } else if (node instanceof AliasedQueryContext subquery) {
      plan = sql.queries.query(subquery.query());
    } else if (node instanceof AliasedRelationContext inner) {
      plan =
          sql.written.isOpenHole(inner.relation())
              ? sql.changedByHole(inner)
              : relation(null, inner.relation(), hints);
    } else if (node instanceof InlineTableDefault2Context values) {
      plan = InlineRows.plan(values.inlineTable(), sql);
      alias = values.inlineTable().tableAlias();
    } else if (node instanceof TableValuedFunctionContext call) {
      plan = function(call.tableFunctionCallWithTrailingClauses().tableFunctionCall());
      alias = call.tableFunctionCallWithTrailingClauses().tableAlias();
    } else {
      return sql.unmodelled(node, "this kind of relation");
    }
    plan = aliased(sampled(plan, node.getRuleContext(SampleContext.class, 0)), alias);
    if (plan.step() instanceof Step.Alias named) {
      path = List.of(named.name().value());
    }
    WatermarkClauseContext watermark = node.getRuleContext(WatermarkClauseContext.class, 0);
    return hints.overRelation(
        watermark == null ? plan : sql.unmodelled(watermark, "WATERMARK", plan), path);
  }

  Plan aliased(Plan plan, @Nullable TableAliasContext alias) {
    if (alias == null || alias.strictIdentifier() == null) {
      return plan;
    }
    if (alias.AS() == null && sql.written.isOpenHole(alias.strictIdentifier())) {
      sql.gaps.add(alias);
      return plan;
    }
    Name name = sql.written.name(alias.strictIdentifier());
    return sql.job.plan(
        new Step.Alias(name), name.span(), sql.queries.renamed(plan, alias.identifierList()));
  }

  Plan named(Plan plan, @Nullable ErrorCapturingIdentifierContext alias) {
    if (alias == null) {
      return plan;
    }
    Name name = sql.written.name(alias);
    return sql.job.plan(new Step.Alias(name), name.span(), plan);
  }

  private Plan sampled(Plan plan, @Nullable SampleContext sample) {
    if (sample == null) {
      return plan;
    }
    Span span = sql.written.head(sample);
    Step step =
        sample.sampleMethod() instanceof SampleByRowsContext rows
            ? new Step.Limit(Constants.whole(sql.expressions.of(rows.expression())))
            : Queries.subset("sample", Expr.Unknown.at(span));
    return sql.job.plan(step, span, plan);
  }

  private Plan function(TableFunctionCallContext node) {
    if (!node.funcName.getText().equals("RANGE")) {
      return sql.unmodelled(node, "the table function " + sql.written.text(node.funcName));
    }
    List<Long> bounds = new ArrayList<>();
    for (FunctionTableArgumentContext argument : node.functionTableArgument()) {
      FunctionArgumentContext value = argument.functionArgument();
      bounds.add(value == null ? null : Constants.whole(sql.expressions.of(value)));
    }
    Long rows = null;
    if (!bounds.contains(null) && (bounds.size() == 1 || bounds.size() == 2)) {
      rows = Math.max(bounds.size() == 1 ? bounds.get(0) : bounds.get(1) - bounds.get(0), 0);
    }
    return sql.job.plan(new Step.Range(rows), sql.written.head(node));
  }
}
