package dev.arrestor.frontend.java.value;

import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.java.value.SparkValue.Data;
import dev.arrestor.frontend.java.value.SparkValue.Handle;
import dev.arrestor.frontend.java.value.SparkValue.Row;
import dev.arrestor.frontend.java.value.Value.Assumptions;
import dev.arrestor.frontend.java.value.Value.Constant;
import dev.arrestor.frontend.java.value.Value.Entries;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.OneOf;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Value.Symbol;
import dev.arrestor.frontend.java.value.Value.Test;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes one value of those that different paths give, so that branches never multiply. */
public final class Merging {
  private final JobBuilder job;
  private final Values values;
  private final Escaping escaping;

  Merging(JobBuilder job, Values values, Escaping escaping) {
    this.job = job;
    this.values = values;
    this.escaping = escaping;
  }

  public Value merge(List<Value> alternatives, Span at) {
    if (alternatives.size() == 1) {
      return alternatives.get(0);
    }
    if (alternatives.size() == 2 && alternatives.get(0) == alternatives.get(1)) {
      return alternatives.get(0);
    }
    if (!alternatives.isEmpty() && alternatives.get(0) instanceof Assumptions) {
      return mergeAssumptions(cast(alternatives, Assumptions.class));
    }
    List<Value> distinct = new ArrayList<>(alternatives.size());
    for (Value alternative : alternatives) {
      addOptions(alternative, distinct);
    }
    if (distinct.size() < 2) {
      return distinct.isEmpty() ? values.unknown(at) : distinct.get(0);
    }
    if (!distinct.removeIf(Value::isNull)) {
      return mergeDistinct(distinct, at);
    }
    Value present = distinct.size() == 1 ? distinct.get(0) : mergeDistinct(distinct, at);
    if (present instanceof Constant || present instanceof Unknown || present instanceof Test) {
      return values.unknown(JavaTypes.boxed(present.type()), at);
    }
    return new OneOf(
        Stream.concat(Values.options(present).stream(), Stream.of(Values.NULL)).toList());
  }

  /**
   * What a cell may hold at the top of any round, given that one round turns {@code before} into
   * {@code after}.
   */
  public Value widen(Value before, Value after, Span loop) {
    Value first = Values.options(before).get(0);
    Value next = Values.options(after).get(0);
    if (next instanceof Data changed) {
      Plan.Api api = changed.plan().api();
      Plan start =
          first instanceof Data data
              ? data.plan()
              : job.plan(
                  new Step.Unknown(Step.Gap.CALL, "it is set in an earlier round"),
                  api,
                  loop,
                  List.of());
      Plan carried = job.plan(new Step.Carried(), api, loop, List.of(start));
      Value widened =
          changed.element() instanceof Row
              ? Data.ofRows(carried)
              : new Data(carried, new Unknown(changed.element().type(), 0, loop));
      return first == before && !before.isNull()
          ? widened
          : new OneOf(List.of(widened, Values.NULL));
    }
    if (first instanceof Str && next instanceof Str) {
      return new Str(sharedText(List.of(values.text(before), values.text(after))));
    } else if (first instanceof Items items && next instanceof Items grown) {
      return mergeItems(
          List.of(
              items,
              new Items(
                  sharedPrefix(List.of(items, grown)),
                  new Unknown(HostType.UNKNOWN, 0, loop),
                  items.over())),
          loop);
    } else if (first instanceof Entries entries && next instanceof Entries grown) {
      Entries result = entries.incomplete();
      for (Map.Entry<String, Value> entry : grown.known().entrySet()) {
        result =
            entry.getValue() == entries.known().get(entry.getKey())
                ? result
                : result.with(entry.getKey(), values.unknown(loop));
      }
      escaping.share(entries, loop);
      return result;
    } else if (first instanceof Assumptions
        || (first instanceof SparkValue.Count && next instanceof SparkValue.Count)) {
      return before;
    }
    escaping.share(before, loop);
    return values.unknown(
        first.isNull() || first.type().equals(next.type()) ? next.type() : HostType.UNKNOWN, loop);
  }

  /** The start that all the texts share, then a hole. */
  Text sharedText(List<Text> texts) {
    List<Text.Part> first = texts.get(0).parts();
    for (Text text : texts) {
      first = sharedStart(first, text.parts(), Object::equals);
    }
    int shared = first.size();
    if (shared > 0
        && first.get(shared - 1) instanceof Text.Hole last
        && last.content() == Text.Content.ANY) {
      shared--;
    }
    texts.forEach(text -> escaping.useCounts(new Str(text), Event.Usage.NUMBER, text.span()));
    boolean fromRows =
        texts.stream()
            .allMatch(
                text ->
                    text.parts().size() == 1
                        && !text.isKnown()
                        && text.holes().get(0).content() == Text.Content.ROW_TEXT);
    return new Text(first.subList(0, shared))
        .concat(values.hole(fromRows ? Text.Content.ROW_TEXT : Text.Content.ANY, Span.NONE).text());
  }

  private Value mergeDistinct(List<Value> all, Span at) {
    Value first = all.get(0);
    if (first instanceof Data && all.stream().anyMatch(Unknown.class::isInstance)) {
      return mergeDistinct(
          all.stream()
              .map(each -> values.typed(each, first.type()))
              .map(each -> each instanceof Data ? each : first)
              .toList(),
          at);
    }
    if (areOfOneKind(all)) {
      if (first instanceof Data) {
        return mergeData(cast(all, Data.class), at);
      }
      if (first instanceof Items) {
        return mergeItems(cast(all, Items.class), at);
      }
      if (first instanceof Entries) {
        return mergeEntries(cast(all, Entries.class), at);
      }

      if (first instanceof Str
          && (all.size() > Values.MAX_ALTERNATIVES || oneCoversAll(cast(all, Str.class)))) {
        return new Str(sharedText(all.stream().map(values::text).toList()));
      }
    }
    boolean anyTells = false;
    boolean oneType = true;
    for (Value each : all) {
      anyTells |= !(each instanceof Constant || each instanceof Unknown || each instanceof Test);
      oneType &= JavaTypes.unboxed(each.type()).equals(JavaTypes.unboxed(first.type()));
    }
    if (anyTells && all.size() <= Values.MAX_ALTERNATIVES) {
      return new OneOf(List.copyOf(all));
    }
    for (Value each : all) {
      escaping.escape(each, at);
    }
    return values.unknown(oneType ? first.type() : HostType.UNKNOWN, at);
  }

  /** Whether one ends in a hole, and the others only add to it, as after a loop that appends. */
  private static boolean oneCoversAll(List<Str> all) {
    List<Text.Part> shortest =
        all.stream()
            .map(each -> each.text().parts())
            .min(Comparator.comparingInt(List::size))
            .orElseThrow();
    return !shortest.isEmpty()
        && shortest.get(shortest.size() - 1) instanceof Text.Hole last
        && !last.span().isWritten()
        && all.stream()
            .allMatch(
                each ->
                    each.text()
                        .parts()
                        .subList(0, shortest.size() - 1)
                        .equals(shortest.subList(0, shortest.size() - 1)));
  }

  private Value mergeData(List<Data> all, Span at) {
    List<Plan> plans = all.stream().map(Data::plan).distinct().toList();
    Data first = all.get(0);
    if (plans.size() == 1) {
      return first;
    }
    Plan choice = job.plan(new Step.Choice(), first.plan().api(), at, plans);
    if (first.element() instanceof Row && !choice.isRdd()) {
      return Data.ofRows(choice);
    }
    return new Data(
        choice, new Unknown(new OneOf(all.stream().map(Data::element).toList()).type(), 0, at));
  }

  private Items mergeItems(List<Items> all, Span at) {
    Items first = all.get(0);
    boolean lineUp = true;
    for (Items items : all) {
      lineUp &= items.complete() && items.known().size() == first.known().size();
    }
    if (lineUp) {
      return Items.of(
          IntStream.range(0, first.known().size())
              .mapToObj(i -> merge(all.stream().map(items -> items.known().get(i)).toList(), at))
              .toList());
    }
    List<Value> shared = sharedPrefix(all);
    Value rest = null;
    Value lostRow = null;
    for (Items items : all) {
      if (rest == null && !(items.rest() instanceof Unknown)) {
        rest = items.rest();
      }
      for (int i = shared.size(); i < items.known().size(); i++) {
        Value lost = items.known().get(i);
        escaping.share(lost, at);
        if (lostRow == null && lost instanceof SparkValue.NewRow) {
          lostRow = lost;
        }
      }
    }
    Value sample =
        rest != null ? rest : lostRow != null ? lostRow : new Unknown(HostType.UNKNOWN, 0, at);
    return new Items(shared, sample, first.over());
  }

  private Entries mergeEntries(List<Entries> all, Span at) {
    Map<String, Value> merged = new LinkedHashMap<>();
    for (String key :
        all.stream().flatMap(entries -> entries.known().keySet().stream()).distinct().toList()) {
      List<Value> given =
          all.stream().map(entries -> entries.known().get(key)).filter(Objects::nonNull).toList();
      if (given.size() < all.size()) {
        given.forEach(lost -> escaping.share(lost, at));
      }
      merged.put(key, given.size() < all.size() ? values.unknown(at) : merge(given, at));
    }
    return new Entries(merged, all.get(0).keys(), all.stream().allMatch(Entries::complete));
  }

  /** What all the paths assumed before they parted. */
  private static Assumptions mergeAssumptions(List<Assumptions> all) {
    Assumptions shared = all.get(0);
    for (Assumptions each : all) {
      for (Assumptions other = each; !same(other, shared); ) {
        if (other.depth() > shared.depth()) {
          other = Objects.requireNonNull(other.earlier());
        } else {
          shared = Objects.requireNonNull(shared.earlier());
        }
      }
    }
    return shared;
  }

  private static List<Value> sharedPrefix(List<Items> all) {
    List<Value> shared = all.get(0).known();
    for (Items items : all) {
      shared = sharedStart(shared, items.known(), Merging::same);
    }
    return shared;
  }

  private static <T> List<T> sharedStart(List<T> first, List<T> second, BiPredicate<T, T> same) {
    int length = 0;
    while (length < Math.min(first.size(), second.size())
        && same.test(first.get(length), second.get(length))) {
      length++;
    }
    return length == first.size() ? first : first.subList(0, length);
  }

  private static void addOptions(Value value, List<Value> distinct) {
    if (value instanceof OneOf choice) {
      choice.options().forEach(option -> addOptions(option, distinct));
      return;
    }
    for (int i = 0; i < distinct.size(); i++) {
      if (same(distinct.get(i), value)) {
        return;
      }
    }
    distinct.add(value);
  }

  /** Values that may nest without bound compare by identity. */
  public static boolean same(Value first, Value second) {
    if (first instanceof Constant one && second instanceof Constant other) {
      return Objects.equals(one.value(), other.value());
    }
    if (first instanceof Data one && second instanceof Data other) {
      return one.plan() == other.plan();
    }
    if (first instanceof Handle one && second instanceof Handle other) {
      return one.receiver() == other.receiver() && same(one.subject(), other.subject());
    }
    if (first instanceof Unknown one && second instanceof Unknown other) {
      return one.id() == other.id() && one.type().equals(other.type());
    }
    return first == second
        || ((first instanceof Str || first instanceof Symbol || first instanceof Row)
            && first.equals(second));
  }

  private static boolean areOfOneKind(List<Value> all) {
    for (Value each : all) {
      if (each.getClass() != all.get(0).getClass()) {
        return false;
      }
    }
    return true;
  }

  private static <T> List<T> cast(List<Value> all, Class<T> kind) {
    List<T> cast = new ArrayList<>(all.size());
    for (Value each : all) {
      cast.add(kind.cast(each));
    }
    return cast;
  }
}
