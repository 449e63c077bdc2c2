package dev.arrestor.frontend.sql;

import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.sql.parse.Parse;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Span;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** One parsed text on its way into a job, with the translator of each part of the grammar. */
final class Translator {
  final JobBuilder job;
  final SessionState state;
  final int session;
  final Written written;
  final Gaps gaps;
  final List<Token> tokens;
  final Constants constants;
  final Expressions expressions = new Expressions(this);
  final Predicates predicates = new Predicates(this);
  final Calls calls = new Calls(this);
  final Windows windows = new Windows(this);
  final Queries queries = new Queries(this);
  final Selects selects = new Selects(this);
  final Relations relations = new Relations(this);
  final Laterals laterals = new Laterals(this);
  final Pivots pivots = new Pivots(this);
  final Unpivots unpivots = new Unpivots(this);
  final Tables tables = new Tables(this);

  Translator(
      SessionState state,
      int session,
      Written written,
      Parse.Tree tree,
      Map<String, Expr> arguments) {
    this.job = state.job();
    this.state = state;
    this.session = session;
    this.written = written;
    this.gaps = new Gaps(tree.gaps());
    this.tokens = tree.tokens();
    this.constants = new Constants(written, tokens, arguments);
  }

  /** Stands for SQL that is not modelled. It may read any view that it names. */
  Plan unmodelled(ParserRuleContext node, String what, Plan... inputs) {
    letViewsEscape(node);
    Step step = new Step.Unknown(Step.Gap.SQL, what + " is not modelled");
    return job.plan(step, written.head(node), inputs);
  }

  /** Stands for whatever a hole in the node makes of the plans. */
  Plan changedByHole(ParserRuleContext node, Plan... inputs) {
    Span span = written.head(node);
    state.letViewsEscape(view -> true, span);
    return job.plan(new Step.Unknown(Step.Gap.SQL, "part of the SQL is unknown"), span, inputs);
  }

  void letViewsEscape(ParserRuleContext node) {
    state.letViewsEscape(written.flat(node), written.head(node));
  }
}
