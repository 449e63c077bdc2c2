package dev.arrestor.facts.udf;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.job.SparkVersion;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.source.Span;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which Spark an expression needs, and how to say it to an older one. */
public final class Releases {
  private static final SparkVersion TRY_CAST = new SparkVersion(3, 2);
  private static final SparkVersion TEXT_TESTS = new SparkVersion(3, 3);

  /** The built-ins in translations that came to SQL after Spark 2.2. */
  private static final Map<SparkVersion, Set<String>> ADDED =
      Map.of(
          new SparkVersion(2, 3),
          Set.of("date_trunc", "dayofweek", "left", "replace", "right", "uuid"),
          new SparkVersion(2, 4),
          Set.of(
              "aggregate",
              "array_distinct",
              "array_join",
              "array_max",
              "array_min",
              "array_position",
              "element_at",
              "exists",
              "filter",
              "slice",
              "transform",
              "weekday"),
          new SparkVersion(3, 0),
          Set.of("bit_count", "forall", "make_date", "typeof"),
          new SparkVersion(3, 1),
          Set.of(
              "current_timezone",
              "raise_error",
              "regexp_extract_all",
              "timestamp_millis",
              "timestamp_seconds",
              "unix_date",
              "unix_millis",
              "unix_seconds"),
          new SparkVersion(3, 2),
          Set.of("make_dt_interval"),
          TEXT_TESTS,
          Set.of("contains", "endswith", "map_contains_key", "startswith"),
          new SparkVersion(3, 4),
          Set.of("array_append", "get", "regexp_count", "url_decode", "url_encode"),
          new SparkVersion(3, 5),
          Set.of("try_to_timestamp"));

  private Releases() {}

  /** The first release that has all of the expression, if the project's own is older. */
  public static Optional<SparkVersion> needed(Facts facts, Expr expression) {
    return expression.descendants().stream()
        .flatMap(Releases::since)
        .filter(release -> lacks(facts, release))
        .max(Comparator.comparingInt(SparkVersion::major).thenComparingInt(SparkVersion::minor));
  }

  /** The same values in terms that the project's Spark has, as far as there are any. */
  public static Expr adapted(Facts facts, Expr expression) {
    return expression.rewrite(part -> older(facts, part).map(form -> adapted(facts, form)));
  }

  /** Whether the project's Spark takes the expression unchanged, as SQL or as Java. */
  static boolean hasAll(Facts facts, Expr expression, boolean asSql) {
    return expression.descendants().stream()
        .filter(part -> asSql || !isColumnMethod(part))
        .flatMap(Releases::since)
        .noneMatch(release -> lacks(facts, release));
  }

  /** {@code Column} has had these as methods since long before SQL. */
  private static boolean isColumnMethod(Expr part) {
    return part instanceof Expr.Call call && call.is("startswith", "endswith", "contains");
  }

  private static Optional<Expr> older(Facts facts, Expr part) {
    if (part instanceof Expr.Cast cast && cast.orNull() && lacks(facts, TRY_CAST)) {
      return Optional.of(new Expr.Cast(cast.value(), cast.type(), false, cast.span()));
    }
    return part instanceof Expr.Call call && isColumnMethod(call) && lacks(facts, TEXT_TESTS)
        ? Optional.of(search(call))
        : Optional.empty();
  }

  private static Expr search(Expr.Call test) {
    Expr text = test.argument(0);
    Expr sought = test.argument(1);
    if (sought instanceof Expr.Literal literal && literal.value() instanceof String word) {
      String pattern =
          (test.is("startswith") ? "" : "%")
              + word.replaceAll("[%_\\\\]", "\\\\$0")
              + (test.is("endswith") ? "" : "%");
      return call("like", text, Expr.Literal.of(pattern, Span.NONE));
    }
    Expr position =
        test.is("endswith")
            ? call("instr", call("reverse", text), call("reverse", sought))
            : call("instr", text, sought);
    return call(test.is("contains") ? ">=" : "=", position, Expr.Literal.of(1, Span.NONE));
  }

  private static Expr call(String function, Expr... arguments) {
    return Expr.Call.of(function, Span.NONE, arguments);
  }

  private static Stream<SparkVersion> since(Expr part) {
    if (part instanceof Expr.Call call) {
      return ADDED.entrySet().stream()
          .filter(release -> release.getValue().contains(call.function()))
          .map(Map.Entry::getKey);
    }
    return part instanceof Expr.Cast cast && cast.orNull() ? Stream.of(TRY_CAST) : Stream.empty();
  }

  private static boolean lacks(Facts facts, SparkVersion release) {
    SparkVersion own = facts.environment().sparkVersion();
    return own != null && !own.isAtLeast(release.major(), release.minor());
  }
}
