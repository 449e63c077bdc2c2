package dev.arrestor.frontend.java.jdk;

import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.SparkValue;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Constant;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Resource;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The methods of strings and string builders, on text that may have holes. */
final class StringCalls {
  private static final Pattern SPECIFIER =
      Pattern.compile("%(?:(\\d{1,3})\\$)?([-#+ 0,(<]*+\\d*+(?:\\.\\d+)?[tT]?[a-zA-Z%])");
  private static final Pattern PLAIN_REGEX =
      Pattern.compile("(?:[^\\\\^$.|?*+()\\[\\]{}]|\\\\[^\\w])++");
  private static final int MAX_REPLACEMENTS = 2_000;

  private final Machine machine;

  StringCalls(Machine machine) {
    this.machine = machine;
  }

  @Nullable Value call(Invocation call) {
    Values values = machine.values();
    Span at = call.whole();
    Value self = call.receiver();
    return switch (call.name()) {
      case "toString", "intern" -> self;
      case "concat" -> values.concat(self, call.argument(0), at);
      case "formatted" -> format(self, call.arguments(), at);
      case "trim", "strip", "stripIndent", "stripTrailing", "stripLeading" ->
          values.mapText(self, at, text -> new Str(trimmed(text)));
      case "replace" ->
          values.mapText(
              self,
              at,
              text ->
                  replace(
                      text,
                      values.text(call.argument(0)).known(),
                      values.text(call.argument(1)),
                      at));
      case "replaceAll" ->
          values.mapText(
              self,
              at,
              text ->
                  replace(
                      text,
                      call.argument(0)
                          .asString()
                          .flatMap(StringCalls::literalOf)
                          .filter(
                              any ->
                                  !values.text(call.argument(1)).flat().matches("(?s).*[$\\\\].*")),
                      values.text(call.argument(1)),
                      at));
      case "toLowerCase" ->
          values.mapText(self, at, text -> mapKnown(text, part -> part.toLowerCase(Locale.ROOT)));
      case "toUpperCase" ->
          values.mapText(self, at, text -> mapKnown(text, part -> part.toUpperCase(Locale.ROOT)));
      default ->
          self instanceof Str string && string.text().isKnown()
              ? onKnown(string.text(), call)
              : null;
    };
  }

  @Nullable Value callStatic(String owner, Invocation call) {
    Span at = call.whole();
    if (owner.equals("java.lang.System") && call.name().equals("lineSeparator")) {
      return new Str(Text.of("\n", at));
    }
    if (call.name().equals("toString")
        && call.count() == 1
        && JavaTypes.isScalar(HostType.of(owner))) {
      return new Str(machine.values().text(call.argument(0)));
    }
    if (!owner.equals(Value.STRING.name())) {
      return null;
    }
    return switch (call.name()) {
      case "valueOf" ->
          machine.values().mapText(machine.printed(call.argument(0), at), at, Str::new);
      case "join" ->
          join(
              call.count() == 2 && !call.last().type().equals(Value.STRING)
                  ? machine.values().items(call.last(), at)
                  : Items.of(call.from(1)),
              call.argument(0),
              at);
      case "format" -> {
        int first =
            call.argument(0).type().equals(Value.STRING) || call.argument(0) instanceof Resource
                ? 0
                : 1;
        yield format(call.argument(first), call.from(first + 1), at);
      }
      default -> null;
    };
  }

  Value newBuilder(HostType type, Invocation call) {
    Value start =
        call.count() == 1 && !JavaTypes.isNumber(call.argument(0).type())
            ? machine.values().mapText(call.argument(0), call.span(), Str::new)
            : new Str(new Text(List.of()));
    return new Mutable(type, start, machine.job().site(call.span()), false);
  }

  @Nullable Value builder(Mutable builder, Invocation call) {
    if (call.name().equals("append") && call.count() == 1) {
      machine
          .store()
          .set(
              builder.cell(),
              machine
                  .values()
                  .concat(
                      builder.content(),
                      machine.printed(call.argument(0), call.span()),
                      call.span()));
      return builder;
    }
    return switch (call.name()) {
      case "toString" -> builder.content();
      case "length" -> machine.values().unknown(JavaTypes.INT, call.whole());
      default -> null;
    };
  }

  Value join(Items items, Value separator, Span at) {
    Value result = new Str(new Text(List.of()));
    for (int i = 0; i < items.known().size(); i++) {
      result =
          machine
              .values()
              .concat(
                  i == 0 ? result : machine.values().concat(result, separator, at),
                  items.known().get(i),
                  at);
    }
    if (items.rest() instanceof Str each
        && each.text().holes().stream().anyMatch(Text.Hole::isFromRow)) {
      result =
          machine
              .values()
              .concat(
                  items.known().isEmpty() ? result : machine.values().concat(result, separator, at),
                  Values.readAt(each, at),
                  at);
    }
    return items.complete()
        ? result
        : machine.values().concat(result, machine.values().hole(Text.Content.ANY, at), at);
  }

  private @Nullable Value onKnown(Text text, Invocation call) {
    String self = text.flat();
    Span at = call.whole();
    String other = call.count() == 1 ? call.argument(0).asString().orElse(null) : null;
    Object result =
        switch (call.name()) {
          case "length" -> self.length();
          case "isEmpty" -> self.isEmpty();
          case "isBlank" -> self.isBlank();
          case "equalsIgnoreCase" -> other == null ? null : self.equalsIgnoreCase(other);
          case "startsWith" -> other == null ? null : self.startsWith(other);
          case "endsWith" -> other == null ? null : self.endsWith(other);
          case "contains" -> other == null ? null : self.contains(other);
          default -> null;
        };
    if (result != null) {
      return new Constant(result, at);
    }
    if (call.name().equals("split") && other != null) {
      return literalOf(other).map(separator -> split(text, separator, at)).orElse(null);
    }
    Long from = call.argument(0).asLong();
    Long to = call.count() == 1 ? Long.valueOf(self.length()) : call.argument(1).asLong();
    return call.name().equals("substring") && from != null && to != null
        ? new Str(text.slice(from.intValue(), to.intValue()))
        : null;
  }

  private Value split(Text text, String separator, Span at) {
    List<Value> parts = new ArrayList<>();
    int start = 0;
    for (String part : text.flat().split(Pattern.quote(separator), 0)) {
      parts.add(new Str(text.slice(start, start + part.length())));
      start += part.length() + separator.length();
    }
    return machine.values().sequence(Value.STRING.array(), Items.of(parts), false, at);
  }

  private Value format(Value template, List<Value> given, Span at) {
    Values values = machine.values();
    Items spread =
        given.size() == 1 && given.get(0).type().isArray()
            ? values.items(given.get(0), at)
            : Items.of(given);
    return values.mapText(
        template,
        at,
        text -> {
          Value result = new Str(new Text(List.of()));
          Matcher specifier = SPECIFIER.matcher(text.flat());
          int done = 0;
          int next = 0;
          if (!text.isKnown()) {
            values.escaping().useCounts(given, at);
          }
          for (; specifier.find(); done = specifier.end()) {
            String conversion = specifier.group(2);
            Span place = text.slice(specifier.start(), specifier.end()).span();
            Value piece;
            if (conversion.equals("%") || conversion.equals("n")) {
              piece = new Str(Text.of(conversion.equals("n") ? "\n" : "%", place));
            } else {
              int index =
                  specifier.group(1) == null ? next++ : Integer.parseInt(specifier.group(1)) - 1;
              // A hole in the template may hold specifiers of its own, which shift the rest.
              boolean placed =
                  index >= 0
                      && index < spread.known().size()
                      && (text.isKnown() || text.flat().indexOf(Text.HOLE) > specifier.start());
              piece =
                  formatted(
                      placed ? spread.known().get(index) : values.unknown(place),
                      conversion,
                      place);
            }
            result =
                values.concat(
                    values.concat(result, new Str(text.slice(done, specifier.start())), at),
                    piece,
                    at);
          }
          return values.concat(result, new Str(text.slice(done, text.length())), at);
        });
  }

  private Value formatted(Value value, String conversion, Span at) {
    if (conversion.equals("s") || conversion.equals("d") || value instanceof SparkValue.Count) {
      return machine.printed(value, at);
    }
    return machine
        .values()
        .hole(JavaTypes.isNumber(value.type()) ? Text.Content.NUMBER : Text.Content.ANY, at);
  }

  private Value replace(Text text, Optional<String> target, Text replacement, Span at) {
    if (target.isEmpty() || target.get().isEmpty()) {
      return machine.values().hole(Text.Content.ANY, at);
    }
    boolean doublesQuotes = target.get().equals("'") && replacement.flat().equals("''");
    Text source =
        mapHoles(
            text,
            hole ->
                doublesQuotes && isRowText(hole)
                    ? Text.Content.ROW_TEXT_QUOTES_DOUBLED
                    : hole.content() == Text.Content.NUMBER
                            || (text.parts().size() > 1 && !target.get().contains("'"))
                        ? hole.content()
                        : Text.Content.ANY);
    String flat = source.flat();
    List<Text.Part> parts = new ArrayList<>();
    int done = 0;
    for (int found = flat.indexOf(target.get());
        found >= 0;
        found = flat.indexOf(target.get(), done)) {
      if (parts.size() > MAX_REPLACEMENTS) {
        return machine.values().hole(Text.Content.ANY, at);
      }
      parts.addAll(source.slice(done, found).parts());
      parts.addAll(replacement.parts());
      done = found + target.get().length();
    }
    parts.addAll(source.slice(done, flat.length()).parts());
    return machine.values().string(new Text(parts), at);
  }

  /** Asked only where quotes are doubled, which shows that a field of any type holds text. */
  private boolean isRowText(Text.Hole hole) {
    return hole.content() == Text.Content.ROW_TEXT
        || (hole.content() == Text.Content.ANY
            && machine.job().events().stream()
                .anyMatch(
                    event -> event instanceof Event.RowRead read && read.value() == hole.id()));
  }

  private Value mapKnown(Text text, UnaryOperator<String> change) {
    return new Str(
        new Text(
            mapHoles(text, Text.Hole::content).parts().stream()
                .map(
                    part ->
                        part instanceof Text.Known known
                            ? new Text.Known(change.apply(known.value()), known.span())
                            : part)
                .toList()));
  }

  /** What an operation leaves of a hole is another unknown value. */
  private Text mapHoles(Text text, Function<Text.Hole, Text.Content> content) {
    machine.values().escaping().useCounts(new Str(text), Event.Usage.NUMBER, text.span());
    return new Text(
        text.parts().stream()
            .map(
                part ->
                    part instanceof Text.Hole hole
                        ? new Text.Hole(
                            machine.job().nextId(), hole.label(), content.apply(hole), hole.span())
                        : part)
            .toList());
  }

  private static Text trimmed(Text text) {
    String flat = text.flat();
    return flat.isBlank()
        ? Text.of("", text.span())
        : text.slice(flat.length() - flat.stripLeading().length(), flat.stripTrailing().length());
  }

  /**
   * The text that a regular expression stands for, if it matches only one. Others are never run.
   */
  private static Optional<String> literalOf(String regex) {
    return PLAIN_REGEX.matcher(regex).matches()
        ? Optional.of(regex.replaceAll("\\\\(.)", "$1"))
        : Optional.empty();
  }
}
