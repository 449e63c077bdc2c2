package dev.arrestor.facts.text;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.schema.Schemas;
import dev.arrestor.facts.text.Arguments.Argument;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.job.SparkVersion;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Options;
import dev.arrestor.model.plan.Source;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The date patterns that a job gives as options of CSV, JSON and XML. */
public final class DateOptions {
  /** {@code isApplied} is false where no column can have the type that the option is for. */
  public record Option(Argument pattern, boolean isApplied) {}

  private enum Key {
    DATE("dateFormat", DataType.Atomic.DATE),
    TIMESTAMP("timestampFormat", DataType.Atomic.TIMESTAMP),
    LOCAL_TIMESTAMP("timestampNTZFormat", DataType.Atomic.TIMESTAMP_NTZ);

    private final String option;
    private final DataType.Atomic type;

    Key(String option, DataType.Atomic type) {
      this.option = option;
      this.type = type;
    }
  }

  private static final Set<String> TEXT_FORMATS =
      Set.of("csv", "json", "xml", "com.databricks.spark.csv");

  private DateOptions() {}

  public static List<Option> in(Facts facts) {
    List<Option> found = new ArrayList<>();
    for (Facts.Node<Step.Read> read : facts.steps(Step.Read.class)) {
      Source source = read.step().source();
      found.addAll(
          of(
              source.format(),
              source.options(),
              read.plan().site(),
              key -> reads(facts, source, key)));
    }
    for (Event.Write write : facts.events(Event.Write.class)) {
      found.addAll(
          of(
              write.sink().format(),
              write.sink().options(),
              write.site(),
              key -> mayHold(Schemas.of(facts).output(write.plan()).toStruct(), key.type)));
    }
    for (Facts.Use<Expr.Call> use : facts.calls("from_json", "to_json", "from_csv", "to_csv")) {
      use.expr().find(Expr.Call.class).stream()
          .filter(call -> call.is("map"))
          .forEach(map -> found.addAll(of(map, use)));
    }
    return found;
  }

  private static List<Option> of(
      @Nullable String format, Options options, Site site, Predicate<Key> isApplied) {
    if (format == null || !TEXT_FORMATS.contains(format)) {
      return List.of();
    }
    List<Option> found = new ArrayList<>();
    for (Key key : Key.values()) {
      options
          .get(key.option)
          .filter(text -> text.isKnown() && text.span().isWritten())
          .map(
              text ->
                  new Argument(
                      text.flat(), text.span(), key.option, site.span(), site.flow(), null))
          .ifPresent(pattern -> found.add(new Option(pattern, isApplied.test(key))));
    }
    return found;
  }

  private static List<Option> of(Expr.Call map, Facts.Use<Expr.Call> use) {
    List<Option> found = new ArrayList<>();
    for (int i = 0; i + 1 < map.arguments().size(); i += 2) {
      if (map.argument(i) instanceof Expr.Literal name
          && Stream.of(Key.values())
              .anyMatch(key -> key.option.equalsIgnoreCase(String.valueOf(name.value())))) {
        Arguments.of(map.argument(i + 1), use)
            .ifPresent(pattern -> found.add(new Option(pattern, true)));
      }
    }
    return found;
  }

  /** Without a schema, JSON gives no dates, and CSV gives them only from Spark 3.4 on. */
  private static boolean reads(Facts facts, Source source, Key key) {
    Options options = source.options();
    if (source.schema() != null) {
      return mayHold(source.schema(), key.type);
    } else if ("json".equals(source.format())) {
      return key != Key.DATE && options.is("inferTimestamp", "true");
    } else if ("xml".equals(source.format())) {
      return !options.is("inferSchema", "false");
    }
    SparkVersion version = facts.environment().sparkVersion();
    return options.is("inferSchema", "true")
        && (key != Key.DATE || (version != null && version.isAtLeast(3, 4)));
  }

  private static boolean mayHold(DataType type, DataType wanted) {
    if (type instanceof DataType.Struct struct) {
      return !struct.complete()
          || struct.fields().stream().anyMatch(field -> mayHold(field.type(), wanted));
    } else if (type instanceof DataType.ArrayOf array) {
      return mayHold(array.element(), wanted);
    } else if (type instanceof DataType.MapOf map) {
      return mayHold(map.value(), wanted);
    }
    return type == wanted || type == DataType.Atomic.UNKNOWN;
  }
}
