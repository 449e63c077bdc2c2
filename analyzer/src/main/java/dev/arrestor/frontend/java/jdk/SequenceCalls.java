package dev.arrestor.frontend.java.jdk;

import dev.arrestor.frontend.java.value.Cell;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.SparkValue;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Constant;
import dev.arrestor.frontend.java.value.Value.Created;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods of arrays, collections, streams and optionals, and their conversions to Scala's. */
final class SequenceCalls {
  static final int MAX_ITEMS = 2_000;

  private static final HostType SEQ = HostType.of("scala.collection.Seq");
  private static final Set<String> FACTORIES =
      Set.of("of", "asList", "singletonList", "singleton", "emptyList", "emptySet", "newArrayList");
  private static final Set<String> COPIES =
      Set.of("copyOf", "stream", "unmodifiableList", "unmodifiableSet", "unmodifiableCollection");
  private static final Set<String> QUERIES =
      Set.of(
          "contains",
          "containsAll",
          "indexOf",
          "hasNext",
          "isDefined",
          "count",
          "toString",
          "hashCode");

  private final Machine machine;
  private final StringCalls strings;

  /**
   * The Dataset or RDD that {@code map} made for any element of a stream of unknown length. Only
   * {@code reduce} gets it: to code that takes several elements, they would all seem to be one.
   */
  private final IdentityHashMap<Items, Value> mappedData = new IdentityHashMap<>();

  SequenceCalls(Machine machine, StringCalls strings) {
    this.machine = machine;
    this.strings = strings;
  }

  Value create(HostType type, Invocation call) {
    boolean copies = call.count() == 1 && !JavaTypes.isNumber(call.argument(0).type());
    return machine
        .values()
        .sequence(
            type,
            inOrder(
                type,
                copies
                    ? machine.values().items(call.argument(0), call.span())
                    : Items.of(List.of()),
                call.span()),
            false,
            call.span());
  }

  @Nullable Value callStatic(String owner, Invocation call) {
    Values values = machine.values();
    Span at = call.span();
    String type = owner.substring(owner.lastIndexOf('.') + 1);
    if (owner.startsWith("scala.")
        && call.count() == 1
        && call.argument(0) instanceof Mutable given) {
      return given.content() instanceof Items items
          ? values.sequence(SEQ, items, true, at)
          : new Mutable(
              HostType.of("scala.collection.Map"), given.content(), machine.job().site(at), true);
    }
    if (!owner.startsWith("java.util.")
        && !owner.startsWith("com.google.common.collect.")
        && !owner.equals("com.google.common.base.Optional")) {
      return null;
    }
    if (type.equals("Collectors")) {
      return new Created(
          HostType.of(owner + "." + call.name()), call.arguments(), machine.job().site(at));
    }
    HostType result =
        type.equals("Stream") || call.name().equals("stream")
            ? JavaTypes.STREAM
            : type.equals("Optional")
                ? JavaTypes.OPTIONAL
                : type.endsWith("Set") ? HostType.of("java.util.Set") : JavaTypes.LIST;
    boolean oneArray =
        call.count() == 1
            && !type.equals("Optional")
            && !call.name().startsWith("singleton")
            && (call.last().type().isArray()
                || !call.last().type().isKnown()
                || (call.name().equals("newArrayList") && call.last() instanceof Mutable));
    if ((COPIES.contains(call.name()) && call.count() == 1)
        || (FACTORIES.contains(call.name()) && oneArray)) {
      return values.sequence(
          result,
          inOrder(result, values.items(call.argument(0), at), at),
          !call.name().startsWith("new"),
          at);
    }
    if (FACTORIES.contains(call.name()) && !type.endsWith("IntStream") && !type.equals("Locale")) {
      return values.sequence(
          result,
          inOrder(result, Items.of(call.arguments()), at),
          !call.name().startsWith("new"),
          at);
    }
    if (type.equals("Stream") && call.name().equals("concat")) {
      return values.sequence(
          result,
          concat(values.items(call.argument(0), at), values.items(call.argument(1), at), at),
          true,
          at);
    }
    return null;
  }

  @Nullable Value call(Mutable self, Items items, Invocation call) {
    Values values = machine.values();
    Span at = call.whole();
    Long index = call.argument(0).asLong();
    boolean inRange = index != null && index >= 0 && index < items.known().size();
    return switch (call.name()) {
      case "size", "length" ->
          items.complete()
              ? new Constant(items.known().size(), at)
              : self.type().isArray() || self.isReadOnly()
                  ? machine.answers().to(self, "length", () -> values.unknown(JavaTypes.INT, at))
                  : values.unknown(JavaTypes.INT, at);
      case "isEmpty" ->
          items.complete()
              ? new Constant(items.known().isEmpty(), at)
              : values.unknown(Value.BOOLEAN, at);
      case "get", "apply" ->
          inRange
              ? values.element(items.known().get(Objects.requireNonNull(index).intValue()), at)
              : index != null && self.type().equals(Value.STRING.array())
                  ? machine.answers().to(self, "[" + index + "]", () -> any(items, at))
                  : any(items, at);
      case "next", "orElseThrow" -> any(items, at);
      case "isPresent" ->
          items.complete()
              ? new Constant(!items.known().isEmpty(), at)
              : values.unknown(Value.BOOLEAN, at);
      case "set" -> {
        machine.answers().forget(self);
        List<Value> changed = new ArrayList<>(items.known());
        if (inRange) {
          changed.set(Objects.requireNonNull(index).intValue(), call.argument(1));
        }
        yield change(
            self,
            inRange
                ? new Items(changed, items.rest(), items.over())
                : shuffled(concat(items, Items.of(List.of(call.argument(1))), at), at));
      }
      case "add" ->
          call.count() == 1
              ? change(
                  self, inOrder(self.type(), concat(items, Items.of(call.arguments()), at), at))
              : null;
      case "addAll" ->
          call.count() == 1
              ? change(
                  self,
                  inOrder(self.type(), concat(items, values.items(call.argument(0), at), at), at))
              : null;
      case "clear" -> {
        machine.store().set(self.cell(), Items.of(List.of()));
        yield Values.NULL;
      }
      case "toArray" -> {
        HostType array =
            call.argument(0).type().isArray() ? call.argument(0).type() : HostType.UNKNOWN.array();
        yield values.sequence(array, items, false, at);
      }
      case "stream", "parallelStream", "iterator", "boxed" ->
          values.sequence(JavaTypes.STREAM, items, true, at);
      case "toList" ->
          values.sequence(self.type().equals(SEQ) ? SEQ : JavaTypes.LIST, items, true, at);
      case "asScala", "toSeq", "seq", "toBuffer", "toIndexedSeq", "clone" ->
          values.sequence(self.type(), items, self.isReadOnly(), at);
      default ->
          QUERIES.contains(call.name()) ? values.unknown(at) : withFunction(self, items, call);
    };
  }

  private @Nullable Value withFunction(Mutable self, Items items, Invocation call) {
    Values values = machine.values();
    Span at = call.span();
    switch (call.name()) {
      case "forEach", "forEachOrdered", "forEachRemaining", "ifPresent" -> {
        machine.forEach(items, at, item -> machine.apply(call.argument(0), List.of(item), at));
        return Values.NULL;
      }
      case "map" -> {
        return values.sequence(self.type(), map(items, call), true, at);
      }
      case "filter", "anyMatch", "allMatch", "noneMatch" -> {
        map(items, call);
        return call.name().equals("filter")
            ? values.sequence(
                self.type(),
                new Items(List.of(), shuffled(items, at).rest(), Frame.Over.ELEMENTS),
                true,
                at)
            : values.unknown(Value.BOOLEAN, at);
      }
      case "mapToInt", "mapToLong", "mapToDouble", "flatMap" -> {
        machine.values().escaping().share(map(items, call), at);
        return values.unknown(JavaTypes.STREAM, at);
      }
      case "reduce" -> {
        return reduce(items, call);
      }
      case "collect" -> {
        return call.argument(0) instanceof Created collector
            ? collect(items, collector, call.whole())
            : null;
      }
      default -> {
        return null;
      }
    }
  }

  private Items map(Items items, Invocation call) {
    Span at = call.span();
    List<Value> results = new ArrayList<>();
    machine.forEach(
        items, at, item -> results.add(machine.apply(call.argument(0), List.of(item), at)));
    if (items.complete() && results.size() == items.known().size()) {
      return Items.of(results);
    }
    List<Value> last = results.subList(Math.max(0, results.size() - 1), results.size());
    Items mapped = new Items(List.of(), shuffled(Items.of(last), at).rest(), items.over());
    if (items.known().isEmpty() && !last.isEmpty() && last.get(0) instanceof SparkValue.Data data) {
      mappedData.put(mapped, data);
    }
    return mapped;
  }

  private @Nullable Value reduce(Items items, Invocation call) {
    Span at = call.span();
    boolean hasStart = call.count() > 1;
    if (!hasStart && items.complete() && items.known().isEmpty()) {
      return null;
    }
    Cell total =
        new Cell(
            hasStart
                ? call.argument(0)
                : items.complete()
                    ? items.known().get(0)
                    : mappedData.getOrDefault(items, any(items, at)),
            machine.job().site(at));
    Items rest =
        hasStart || !items.complete()
            ? items
            : Items.of(items.known().subList(1, items.known().size()));
    machine.forEach(
        rest,
        at,
        item ->
            machine
                .store()
                .set(
                    total,
                    machine.apply(
                        call.argument(hasStart ? 1 : 0),
                        List.of(
                            Objects.requireNonNull(total.value()),
                            mappedData.getOrDefault(items, item)),
                        at)));
    Value result = Objects.requireNonNull(total.value());
    return hasStart
        ? result
        : machine.values().sequence(JavaTypes.OPTIONAL, Items.of(List.of(result)), true, at);
  }

  private @Nullable Value collect(Items items, Created collector, Span at) {
    List<Value> given = collector.arguments();
    return switch (collector.type().simpleName()) {
      case "toList", "toUnmodifiableList" ->
          machine.values().sequence(JavaTypes.LIST, items, false, at);
      case "toSet" ->
          machine.values().sequence(HostType.of("java.util.Set"), shuffled(items, at), false, at);
      case "toMap", "groupingBy" -> {
        for (Value function : given.subList(0, Math.min(2, given.size()))) {
          machine.forEach(
              items,
              at,
              item ->
                  machine
                      .values()
                      .escaping()
                      .share(machine.apply(function, List.of(item), at), at));
        }
        yield machine.values().unknown(JavaTypes.MAP, at);
      }
      case "joining" -> {
        Value joined =
            strings.join(items, given.isEmpty() ? new Str(Text.synthetic("")) : given.get(0), at);
        yield given.size() < 3
            ? joined
            : machine
                .values()
                .concat(machine.values().concat(given.get(1), joined, at), given.get(2), at);
      }
      default -> null;
    };
  }

  private Value any(Items items, Span at) {
    if (items.complete() && items.known().size() == 1) {
      return machine.values().element(items.known().get(0), at);
    }
    return machine.values().another(Objects.requireNonNull(shuffled(items, at).rest()), at);
  }

  private Value change(Mutable self, Items items) {
    boolean saysNoMore =
        items.known().isEmpty()
            && !isTelling(items.rest())
            && self.content() instanceof Items old
            && old.known().isEmpty()
            && !old.complete();
    if (!saysNoMore) {
      machine.store().set(self.cell(), items);
    }
    return machine.values().unknown(Span.NONE);
  }

  private Items concat(Items first, Items second, Span at) {
    if (first.complete() && first.known().size() + second.known().size() <= MAX_ITEMS) {
      return new Items(
          Stream.concat(first.known().stream(), second.known().stream()).toList(),
          second.rest(),
          second.over());
    }
    Value added = Objects.requireNonNull(shuffled(second, at).rest());
    Value rest = first.rest();
    return rest == null || isTelling(added)
        ? new Items(first.known(), added, Frame.Over.ELEMENTS)
        : first;
  }

  /** The order of a set is not that of its additions. */
  private Items inOrder(HostType type, Items items, Span at) {
    return type.name().endsWith("Set") && items.known().size() > 1 ? shuffled(items, at) : items;
  }

  /** The items once their positions, or their number, are no longer known. */
  private Items shuffled(Items items, Span at) {
    items.known().forEach(item -> machine.values().escaping().share(item, at));
    Value sample = machine.values().anyElement(items, at);
    boolean staysTrue =
        sample instanceof SparkValue.Row
            || sample instanceof SparkValue.NewRow
            || sample instanceof SparkValue.Handle
            || sample instanceof Str
            || sample instanceof Unknown;
    return new Items(
        List.of(), staysTrue ? sample : new Unknown(sample.type(), 0, at), items.over());
  }

  /** Whether a rule may find fault with an element like this, wherever in the collection it is. */
  private static boolean isTelling(@Nullable Value sample) {
    return sample instanceof SparkValue.NewRow
        || (sample instanceof Str string
            && string.text().holes().stream().anyMatch(Text.Hole::isFromRow));
  }
}
