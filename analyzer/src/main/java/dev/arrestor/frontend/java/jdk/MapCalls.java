package dev.arrestor.frontend.java.jdk;

import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.SparkValue;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Entries;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The methods of maps and properties whose keys are strings. */
final class MapCalls {
  private static final Set<String> QUERIES =
      Set.of("containsKey", "containsValue", "size", "isEmpty", "toString");

  private static final Set<String> REMOVALS =
      Set.of("remove", "removeAll", "removeIf", "retainAll", "clear");

  private final Machine machine;
  private final Map<Mutable, Mutable> mapsByView = new HashMap<>();

  MapCalls(Machine machine) {
    this.machine = machine;
  }

  Value create(HostType type, Invocation call) {
    boolean copies = call.count() == 1 && !JavaTypes.isNumber(call.argument(0).type());
    return new Mutable(
        type,
        copies ? entries(call.argument(0)) : Entries.EMPTY,
        machine.job().site(call.span()),
        false);
  }

  @Nullable Value callStatic(String owner, Invocation call) {
    boolean isMap = owner.equals(JavaTypes.MAP.name()) || owner.endsWith(".ImmutableMap");
    if (!(isMap && call.name().equals("of"))
        && !(owner.equals("java.util.Collections")
            && (call.name().equals("singletonMap") || call.name().equals("emptyMap")))) {
      boolean copies =
          call.count() == 1
              && ((isMap && call.name().equals("copyOf")) || call.name().equals("unmodifiableMap"));
      return copies ? create(JavaTypes.MAP, call) : null;
    }
    Entries entries = Entries.EMPTY;
    for (int i = 0; i + 1 < call.count(); i += 2) {
      entries = put(entries, call.argument(i), call.argument(i + 1), call.span());
    }
    return new Mutable(JavaTypes.MAP, entries, machine.job().site(call.span()), true);
  }

  @Nullable Value call(Mutable self, Entries entries, Invocation call) {
    Span at = call.whole();
    switch (call.name()) {
      case "put", "setProperty" ->
          change(self, entries, put(entries, call.argument(0), call.argument(1), at));
      case "clear" -> change(self, entries, Entries.EMPTY);
      case "putAll" -> {
        Entries more = entries(call.argument(0));
        Entries all = more.complete() ? entries : entries.incomplete();
        for (Map.Entry<String, Value> entry : more.known().entrySet()) {
          all = all.with(more.key(entry.getKey()), entry.getValue());
        }
        change(self, entries, all);
      }
      case "get", "getProperty" -> {
        Value known = call.argument(0).asString().map(entries.known()::get).orElse(null);
        if (known != null) {
          return known;
        }
        machine.values().escaping().share(entries, at);
        HostType type = call.name().equals("getProperty") ? Value.STRING : self.type().argument(1);
        Optional<String> key =
            call.argument(0)
                .asString()
                .filter(any -> call.count() == 1 && type.equals(Value.STRING));
        return key.isEmpty()
            ? machine.values().unknown(type, at)
            : machine.answers().to(self, key.get(), () -> machine.values().unknown(type, at));
      }
      case "forEach" ->
          machine.forEach(
              pairs(self, entries, at),
              at,
              pair ->
                  machine.apply(
                      call.argument(0), List.of(side(pair, 0, at), side(pair, 1, at)), at));
      case "entrySet" -> {
        return view(self, pairs(self, entries, at), at);
      }
      case "keySet", "values" -> {
        int side = call.name().equals("keySet") ? 0 : 1;
        Items pairs = pairs(self, entries, at);
        Items sides =
            pairs.complete() && self.type().simpleName().equals("LinkedHashMap")
                ? Items.of(pairs.known().stream().map(pair -> side(pair, side, at)).toList())
                : Items.any(new Value.Unknown(self.type().argument(side), 0, at));
        machine.values().escaping().share(entries, at);
        return view(self, sides, at);
      }
      case "asScala" -> {
        return self;
      }
      default -> {
        return QUERIES.contains(call.name()) ? machine.values().unknown(at) : null;
      }
    }
    return machine.values().unknown(at);
  }

  /** What is taken out of a map's keys, values or entries is gone from the map too. */
  void calledOnView(Mutable view, Invocation call) {
    Mutable map = REMOVALS.contains(call.name()) ? mapsByView.get(view) : null;
    if (map != null) {
      machine.answers().forget(map);
      machine.values().escaping().forgetContent(map, call.span());
    }
  }

  private Value view(Mutable map, Items items, Span at) {
    Mutable view = machine.values().sequence(JavaTypes.STREAM, items, true, at);
    mapsByView.put(view, map);
    return view;
  }

  /** The order of a map is seldom known, and with Spark's values it would shape the pipeline. */
  private Items pairs(Mutable self, Entries entries, Span at) {
    Values values = machine.values();
    if (!entries.complete()
        || (entries.known().size() > 1
            && entries.known().values().stream().anyMatch(SparkValue.class::isInstance))) {
      values.escaping().share(entries, at);
      return Items.any(
          new Value.Unknown(
              HostType.of(JavaTypes.PAIR, self.type().argument(0), self.type().argument(1)),
              0,
              at));
    }
    return Items.of(
        entries.known().entrySet().stream()
            .map(entry -> values.pair(new Str(entries.key(entry.getKey())), entry.getValue(), at))
            .toList());
  }

  private Value side(Value pair, int index, Span at) {
    return machine.values().side(pair, index, at);
  }

  private void change(Mutable self, Entries before, Entries after) {
    machine.answers().forget(self);
    if (before.complete() != after.complete() || before.known() != after.known()) {
      machine.store().set(self.cell(), after);
    }
  }

  private Entries put(Entries entries, Value key, Value value, Span at) {
    if (key instanceof Str string
        && string.text().isKnown()
        && entries.known().size() < SequenceCalls.MAX_ITEMS) {
      return entries.with(string.text(), value);
    }
    machine.values().escaping().share(value, at);
    return entries.complete() ? entries.incomplete() : entries;
  }

  private static Entries entries(Value map) {
    return map instanceof Mutable given && given.content() instanceof Entries entries
        ? entries
        : Entries.UNKNOWN;
  }
}
