package dev.arrestor.frontend.sql;

import dev.arrestor.frontend.sql.parse.Tokens;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Options;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Source;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Storage;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.MultipartIdentifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableProviderContext;
import org.jspecify.annotations.Nullable;

/** Works out what a table's name refers to, and reads the options that go with it. */
final class Tables {
  private static final Set<String> FILE_FORMATS =
      Set.of("parquet", "orc", "json", "csv", "text", "avro", "xml", "binaryfile", "delta", "hudi");

  private final Translator sql;

  Tables(Translator sql) {
    this.sql = sql;
  }

  Text name(IdentifierReferenceContext node) {
    if (node.multipartIdentifier() != null) {
      return sql.written.dotted(node.multipartIdentifier().parts);
    }
    return sql.expressions.of(node.expression()) instanceof Expr.Literal literal
            && literal.value() instanceof String name
        ? Text.of(name, literal.span())
        : sql.written.computed(node);
  }

  Plan read(IdentifierReferenceContext node) {
    Text name = name(node);
    Span span = sql.written.span(node);
    Optional<Plan> named = sql.queries.named(name.toString());
    if (named.isPresent()) {
      return sql.job.plan(new Step.Alias(new Name(name.toString(), span)), span, named.get());
    }
    Optional<String> format = fileFormat(node);
    if (format.isPresent()) {
      return read(format.get(), Options.NONE.with("path", path(node)), null, span);
    }
    Plan plan = sql.job.table(name, sql.session, placeOfRead(node));
    if (plan.step() instanceof Step.Read) {
      // Where a hole is in either name, the table may be a view after all.
      boolean mayBeView = !name.isKnown() && !name.flat().contains(".");
      sql.state.letViewsEscape(view -> mayBeView || !view.isKnown(), span);
    }
    return plan;
  }

  /** The name, or the keyword before it if the name is spliced in from somewhere else. */
  private Span placeOfRead(IdentifierReferenceContext node) {
    Span name = sql.written.span(node);
    Token keyword = sql.tokens.get(Math.max(node.getStart().getTokenIndex() - 1, 0));
    boolean inPlace = sql.written.span(keyword, node.getStop()).contains(name);
    return inPlace || Tokens.isHole(keyword) ? name : sql.written.span(keyword);
  }

  Plan read(String format, Options options, DataType.@Nullable Struct schema, Span span) {
    List<Text> paths = options.get("path").stream().toList();
    Storage storage =
        format.equals("jdbc") ? Storage.JDBC : paths.isEmpty() ? Storage.OTHER : Storage.FILES;
    List<Text> locations =
        storage == Storage.JDBC ? options.get("dbtable").stream().toList() : paths;
    Source source =
        new Source(storage, format, locations, schema, options, false, Set.of(), null, sql.session);
    return sql.job.read(source, Plan.Api.DATASET, span);
  }

  /** The format in a name such as {@code parquet.`/data/orders`}. */
  Optional<String> fileFormat(IdentifierReferenceContext node) {
    MultipartIdentifierContext name = node.multipartIdentifier();
    if (name == null
        || name.parts.size() != 2
        || name.getStop().getType() != SqlBaseLexer.BACKQUOTED_IDENTIFIER) {
      return Optional.empty();
    }
    return Optional.of(sql.written.name(name.parts.get(0)).value().toLowerCase(Locale.ROOT))
        .filter(FILE_FORMATS::contains);
  }

  Text path(IdentifierReferenceContext node) {
    return sql.written.identifier(node.multipartIdentifier().parts.get(1));
  }

  /** The format in lower case, without the package of its provider. */
  @Nullable String format(@Nullable TableProviderContext provider) {
    if (provider == null || sql.written.hasHole(provider)) {
      return null;
    }
    List<String> path = sql.written.path(provider.multipartIdentifier().parts);
    return path.get(path.size() - 1).toLowerCase(Locale.ROOT);
  }

  /** Reads a list of keys, each with a value after it. */
  Options options(@Nullable ParserRuleContext list) {
    Options options = Options.NONE;
    if (list == null) {
      return options;
    }
    for (ParserRuleContext property : list.getRuleContexts(ParserRuleContext.class)) {
      List<ParserRuleContext> parts = property.getRuleContexts(ParserRuleContext.class);
      Text key = word(parts.get(0));
      options =
          key.isKnown() && parts.size() == 2
              ? options.with(key.flat(), word(parts.get(1)))
              : options.incomplete();
    }
    return sql.gaps.touch(list) ? options.incomplete() : options;
  }

  private Text word(ParserRuleContext node) {
    int first = node.getStart().getType();
    return first == SqlBaseLexer.STRING_LITERAL || first == SqlBaseLexer.DOUBLEQUOTED_STRING
        ? sql.constants.text(node)
        : sql.written.text(node);
  }
}
