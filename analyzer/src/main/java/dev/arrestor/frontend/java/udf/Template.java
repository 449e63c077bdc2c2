package dev.arrestor.frontend.java.udf;

import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.source.Span;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fills in an expression of the method table, which is written in prefix form. */
final class Template {
  private static final Pattern TOKEN = Pattern.compile("'[^']*'|[()]|[^(), ]+");

  /** The letters that mean the same to Spark as to both of Java's formatters. */
  private static final Pattern PORTABLE_DATE_PATTERN =
      Pattern.compile(
          "(?:(?:y{4}|yy|M{1,4}|E{1,4}|SSS|XXX|Z|a|dd?|HH?|hh?|mm?|ss?)(?!(?<=(.))\\1)|[-/:., _]|'\\w+')++");

  private final Deque<String> tokens = new ArrayDeque<>();
  private final List<Expr> arguments;
  private final State state;

  private Template(String text, List<Expr> arguments, State state) {
    TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group()));
    this.arguments = arguments;
    this.state = state;
  }

  static Expr fill(String template, List<Expr> arguments, State state) {
    return new Template(template, arguments, state).next();
  }

  private Expr next() {
    String token = tokens.pop();
    if (!"(".equals(tokens.peek())) {
      return atom(token);
    }
    tokens.pop();
    if (token.endsWith("cast")) {
      Expr cast = Exprs.cast(next(), Kind.valueOf(tokens.pop()).type());
      tokens.pop();
      return token.equals("cast") ? cast : Exprs.lenient(cast);
    }
    List<Expr> operands = new ArrayList<>();
    while (!tokens.element().equals(")")) {
      operands.add(next());
    }
    tokens.pop();
    return operands.isEmpty() ? Exprs.call(token) : call(token, operands.get(0), operands);
  }

  private Expr atom(String token) {
    String body = token.substring(0, token.length() - 1);
    if (token.startsWith("$")) {
      return arguments.get(Integer.parseInt(token.substring(1)));
    } else if (token.startsWith("'")) {
      return Exprs.literal(body.substring(1).replace('"', '\''));
    } else if (token.endsWith("D")) {
      return Exprs.literal(Double.valueOf(body));
    } else if (token.endsWith("L")) {
      return Exprs.literal(Long.valueOf(body));
    }
    return token.equals("true") || token.equals("false")
        ? Exprs.literal(Boolean.valueOf(token))
        : Exprs.literal(Integer.valueOf(token));
  }

  /** Most names are built-ins. These few check a constant, or fold. */
  private Expr call(String name, Expr first, List<Expr> all) {
    Expr last = all.get(all.size() - 1);
    return switch (name) {
      case "+", "-" -> Exprs.offset(name, first, last);
      case "plus" -> Exprs.call("+", all);
      case "*" ->
          first instanceof Expr.Literal a
                  && a.value() instanceof Integer count
                  && last instanceof Expr.Literal b
                  && b.value() instanceof Integer size
              ? Exprs.literal(count * size)
              : Exprs.call(name, all);
      case "concat" -> Exprs.concat(first, last);
      case "item" -> new Expr.Extract(first, last, Span.NONE);
      case "lower" ->
          first instanceof Expr.Literal
              ? Exprs.literal(text(first).toLowerCase(Locale.ROOT))
              : Exprs.call(name, all);
      case "<=>" ->
          first instanceof Expr.Literal ? Exprs.call(name, last, first) : Exprs.call(name, all);
      case "whole" -> Exprs.literal(Regexes.whole(text(first)));
      case "leading" -> matching(first, "\\^[^|?*{][^|]*");
      case "letter" -> matching(first, "[\\x00-\\uFFFF]");
      case "utc" -> utc(first);
      case "iso" -> iso(first);
      case "years" -> Exprs.literal(text(first).replaceAll("(?<!\\w)uuuu", "yyyy"));
      case "substring" -> afterLast(all).orElse(Exprs.call(name, all));
      case "quote" -> Exprs.literal(Pattern.quote(text(first)));
      case "constant" -> constant(first, number -> true);
      case "positive" -> constant(first, number -> number > 0 && number < 1 << 30);
      case "limit" -> constant(first, number -> number != 0);
      case "decimal" -> decimal(first);
      case "pattern" -> datePattern(first);
      case "parsing" -> without(first, "E");
      case "zoneless" -> without(first, "[XZ]");
      case "in_hex" -> Exprs.hex(first);
      case "date_of" -> dateOf(first).orElseThrow(Untranslatable::new);
      case "timestamp_millis" ->
          Exprs.argumentsOf("unix_millis", first).stream()
              .filter(
                  time -> time instanceof Expr.Call call && call.function().endsWith("_timestamp"))
              .findFirst()
              .orElse(Exprs.call(name, all));
      default -> Exprs.call(name, all);
    };
  }

  private static String text(Expr constant) {
    return Term.of(constant, Kind.STRING).knownText();
  }

  private static Expr utc(Expr zone) {
    matching(zone, "(Etc/)?(UTC|GMT)");
    return Exprs.literal("utc");
  }

  /** Java leaves out a fraction that is zero. */
  private static Expr iso(Expr time) {
    if (time.find(Expr.Call.class).stream().anyMatch(call -> call.is("timestamp_seconds"))) {
      return Exprs.call("date_format", time, Exprs.literal("yyyy-MM-dd'T'HH:mm:ss'Z'"));
    }
    Expr text = Exprs.call("date_format", time, Exprs.literal("yyyy-MM-dd'T'HH:mm:ss.SSS'Z'"));
    return Exprs.call("replace", text, Exprs.literal(".000"), Exprs.literal(""));
  }

  private static Expr matching(Expr constant, String form) {
    Untranslatable.unless(text(constant).matches(form));
    return constant;
  }

  /** Recognises {@code text.substring(text.lastIndexOf(mark) + 1)}. */
  private static Optional<Expr> afterLast(List<Expr> substring) {
    Expr size = Exprs.call("length", substring.get(0));
    Function<Expr, Expr> start =
        tail ->
            Exprs.call("+", Exprs.call("-", size, Exprs.call("length", tail)), Exprs.literal(1));
    return substring.get(1).descendants().stream()
        .filter(tail -> Exprs.argumentsOf("substring_index", tail).indexOf(substring.get(0)) == 0)
        .filter(tail -> substring.subList(1, 3).equals(List.of(start.apply(tail), size)))
        .findFirst();
  }

  private static Expr constant(Expr value, Predicate<Long> allowed) {
    Untranslatable.unless(Exprs.number(value).map(Number::longValue).filter(allowed).isPresent());
    return value;
  }

  private static Expr decimal(Expr constant) {
    String digits = Exprs.number(constant).map(Object::toString).orElseGet(() -> text(constant));
    Untranslatable.unless(digits.matches("-?\\d{1,20}(\\.\\d{1,18})?"));
    return Exprs.literal(new BigDecimal(digits));
  }

  private Expr datePattern(Expr pattern) {
    Untranslatable.unless(PORTABLE_DATE_PATTERN.matcher(text(pattern)).matches());
    if (Stream.of("MMM", "E", "a").anyMatch(text(pattern)::contains)) {
      state.differ(Difference.LOCALE);
    }
    return pattern;
  }

  /** The date whose weekday or month this is. */
  private static Optional<Expr> dateOf(Expr part) {
    Expr plain = Exprs.argumentsOf("+", part).stream().findFirst().orElse(part);
    return Stream.of("weekday", "month")
        .flatMap(name -> Exprs.argumentsOf(name, plain).stream())
        .findFirst();
  }

  /** Spark parses no weekday's name, and would print its own zone's offset. */
  private static Expr without(Expr pattern, String letters) {
    Untranslatable.unless(
        !Pattern.compile(letters).matcher(text(pattern).replaceAll("'\\w+'", "")).find());
    return pattern;
  }
}
