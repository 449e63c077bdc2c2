package dev.arrestor.frontend.sql;

import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.sql.parse.Dialects;
import dev.arrestor.frontend.sql.parse.Parse;
import dev.arrestor.frontend.sql.parse.SqlParser;
import dev.arrestor.frontend.sql.parse.Tokens;
import dev.arrestor.frontend.sql.parse.Typos;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SingleDataTypeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SingleExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SingleStatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.SingleTableSchemaContext;
import org.jspecify.annotations.Nullable;

/**
 * One text that needs Spark's parser: parses it, notes the outcome in the job, and translates it.
 */
final class Reading {
  private static final Pattern CREATES_VIEW =
      Pattern.compile(
          "\\s*CREATE\\s+(?:OR\\s+REPLACE\\s+)?(GLOBAL\\s+)?TEMP(?:ORARY)?\\s+VIEW\\s+`?([\\w"
              + Text.HOLE
              + "]+)",
          Pattern.CASE_INSENSITIVE);

  private final SessionState state;
  private final JobBuilder job;
  private final Text text;
  private final Written written;
  private final Span call;

  Reading(SessionState state, Text text, Span call) {
    this.state = state;
    this.job = state.job();
    this.text = text;
    this.written = new Written(Variables.asHoles(text));
    this.call = call;
  }

  static void warmUp() {
    SqlParser.parse(
        "SELECT a, max(b) AS c FROM t WHERE d = 'e' GROUP BY a", Event.Grammar.STATEMENT);
  }

  Optional<Plan> statement(Map<String, Expr> arguments, int session) {
    Parse parse = parse(Event.Grammar.STATEMENT);
    note(Event.Grammar.STATEMENT, parse);
    // A hole before the first word could make any statement of the rest.
    if (parse instanceof Parse.Tree tree
        && !tree.gaps().contains(-1)
        && !Tokens.isHole(tree.tokens().get(0))) {
      Translator sql = new Translator(state, session, written, tree, arguments);
      return new Commands(sql).run((SingleStatementContext) tree.root());
    }
    state.letViewsEscape(written.flat(), call);
    Step unknown =
        parse instanceof Parse.TooComplex limit
            ? new Step.Unknown(Step.Gap.LIMIT, "the SQL " + limit.reason())
            : new Step.Unknown(Step.Gap.SQL, "the SQL can't be parsed");
    Matcher view = CREATES_VIEW.matcher(written.flat());
    if (view.lookingAt()) {
      Name name = Name.of(written.text(view.start(2), view.end(2)));
      Plan plan = job.plan(unknown, call);
      job.emit(new Event.ViewCreated(job.site(call), name, plan, view.group(1) != null, session));
    }
    return written.flat().stripLeading().regionMatches(true, 0, "SELECT", 0, "SELECT".length())
        ? Optional.of(job.plan(unknown, call))
        : Optional.empty();
  }

  Expr expression() {
    Parse parse = parse(Event.Grammar.EXPRESSION);
    note(Event.Grammar.EXPRESSION, parse);
    if (parse instanceof Parse.Tree tree && !tree.gaps().contains(-1)) {
      Translator sql = new Translator(state, state.latestSession(), written, tree, Map.of());
      NamedExpressionContext root = ((SingleExpressionContext) tree.root()).namedExpression();
      return root.name != null && root.AS() == null && written.hasHole(root.name)
          ? sql.expressions.unknown(root)
          : sql.expressions.condition(root);
    }
    return Expr.Unknown.at(call);
  }

  /** Reads a column list or a type: Spark takes either in several places. */
  DataType type(Event.Grammar expected) {
    Parse parse = parse(expected);
    if (parse instanceof Parse.Refused) {
      Parse other =
          parse(expected == Event.Grammar.TYPE ? Event.Grammar.SCHEMA : Event.Grammar.TYPE);
      if (other instanceof Parse.Tree tree && Types.error(tree.root(), written).isEmpty()) {
        parse = other;
      }
    }
    note(expected, parse);
    if (!(parse instanceof Parse.Tree tree)) {
      return DataType.Atomic.UNKNOWN;
    }
    DataType type =
        tree.root() instanceof SingleTableSchemaContext schema
            ? Types.columns(schema.colTypeList(), written)
            : Types.type(((SingleDataTypeContext) tree.root()).dataType(), written);
    return type instanceof DataType.Struct struct && hasHoles()
        ? new DataType.Struct(struct.fields(), false)
        : type;
  }

  private Parse parse(Event.Grammar grammar) {
    return SqlParser.parse(written.flat(), grammar);
  }

  private void note(Event.Grammar grammar, Parse parse) {
    if (parse instanceof Parse.TooComplex limit) {
      job.problem(call, "SQL that " + limit.reason() + " is not analysed");
    }
    job.emit(
        new Event.SqlText(
            job.site(call), text, grammar, hasHoles() ? null : error(grammar, parse)));
  }

  private Event.@Nullable SyntaxError error(Event.Grammar grammar, Parse parse) {
    if (parse instanceof Parse.Refused stop && Dialects.isMistake(stop, grammar)) {
      Parse.Refused refused = Typos.trace(stop, written.flat(), grammar);
      List<Token> tokens = refused.tokens();
      Token token =
          refused.token().getType() == Token.EOF ? tokens.get(tokens.size() - 1) : refused.token();
      return new Event.SyntaxError(written.span(token), refused.message());
    } else if (grammar == Event.Grammar.TYPE && parse instanceof Parse.Tree tree) {
      return Types.error(tree.root(), written).orElse(null);
    }
    return null;
  }

  private boolean hasHoles() {
    return written.flat().indexOf(Text.HOLE) >= 0;
  }
}
