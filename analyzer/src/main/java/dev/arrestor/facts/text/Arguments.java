package dev.arrestor.facts.text;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.source.Span;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The constant strings that a job gives to built-ins and options, by what Spark reads them as. */
public final class Arguments {
  /**
   * A string, where it is written, and the call or read that takes it.
   *
   * @param taker the function or option
   * @param call null for an option
   */
  public record Argument(
      String value, Span span, String taker, Span use, Flow flow, Expr.@Nullable Call call) {}

  private static final String[] DATE_FUNCTIONS = {
    "date_format",
    "to_date",
    "try_to_date",
    "to_timestamp",
    "try_to_timestamp",
    "to_timestamp_ltz",
    "to_timestamp_ntz",
    "unix_timestamp",
    "to_unix_timestamp",
    "from_unixtime"
  };
  private static final String[] REGEX_FUNCTIONS = {
    "split",
    "str_to_map",
    "rlike",
    "regexp",
    "regexp_like",
    "regexp_replace",
    "regexp_extract",
    "regexp_extract_all",
    "regexp_count",
    "regexp_substr",
    "regexp_instr"
  };

  private Arguments() {}

  /** The argument at one position of each call to these built-ins. */
  public static List<Argument> at(Facts facts, int position, String... functions) {
    return facts.calls(functions).stream()
        .flatMap(
            use ->
                use.expr().arguments().stream()
                    .skip(position)
                    .limit(1)
                    .flatMap(each -> of(each, use).stream()))
        .toList();
  }

  public static List<Argument> regexes(Facts facts) {
    return Stream.concat(
            at(facts, 1, REGEX_FUNCTIONS).stream(), at(facts, 2, "str_to_map").stream())
        .toList();
  }

  public static List<Argument> datePatterns(Facts facts) {
    return at(facts, 1, DATE_FUNCTIONS);
  }

  static Optional<Argument> of(Expr argument, Facts.Use<Expr.Call> use) {
    Expr.Call call = use.expr();
    return argument instanceof Expr.Literal literal
            && literal.value() instanceof String text
            && literal.span().isWritten()
        ? Optional.of(
            new Argument(text, literal.span(), call.function(), call.span(), use.flow(), call))
        : Optional.empty();
  }
}
