package dev.arrestor.frontend.java.value;

import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.java.value.SparkValue.Column;
import dev.arrestor.frontend.java.value.SparkValue.Count;
import dev.arrestor.frontend.java.value.SparkValue.Data;
import dev.arrestor.frontend.java.value.SparkValue.Grouped;
import dev.arrestor.frontend.java.value.SparkValue.Handle;
import dev.arrestor.frontend.java.value.Value.Created;
import dev.arrestor.frontend.java.value.Value.Entries;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.OneOf;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** What becomes of values that go where the interpreter can't follow them. */
public final class Escaping {
  private final JobBuilder job;
  private final Store store;
  private final Values values;
  private final Map<Integer, Count> countsInText = new HashMap<>();
  private Consumer<Handle> onHandle = handle -> {};

  Escaping(JobBuilder job, Store store, Values values) {
    this.job = job;
    this.store = store;
    this.values = values;
  }

  /** Tells the model of Spark when a configuration, accumulator or the like goes out of sight. */
  public void onHandle(Consumer<Handle> listener) {
    onHandle = listener;
  }

  /** Unknown code may now use the value in any way, and change whatever it holds. */
  public void escape(Value value, Span at) {
    visit(value, at, true);
  }

  /** The value may be used in any way later, but nothing changes it now. */
  public void share(Value value, Span at) {
    visit(value, at, false);
  }

  /** Records that any count among the values is used as a number. */
  public void useCounts(List<Value> given, Span at) {
    for (Value value : given) {
      useCounts(value, Event.Usage.NUMBER, at);
    }
  }

  /** Records a use of every count that the value is, or has in its text. */
  public void useCounts(Value value, Event.Usage usage, Span at) {
    if (value instanceof Count count) {
      job.emit(new Event.CountUse(job.site(at), count.action(), usage));
    } else if (value instanceof OneOf choice) {
      choice.options().forEach(option -> useCounts(option, usage, at));
    } else if (value instanceof Str string && !countsInText.isEmpty()) {
      for (Text.Hole hole : string.text().holes()) {
        Count count = countsInText.get(hole.id());
        if (count != null) {
          useCounts(count, usage, at);
        }
      }
    }
  }

  /** Forgets what a collection, map or builder holds. */
  public void forgetContent(Mutable mutable, Span at) {
    Value content = mutable.content();
    if (content instanceof Items items && (items.complete() || !items.known().isEmpty())) {
      store.set(mutable.cell(), Items.any(new Unknown(JavaTypes.element(mutable.type()), 0, at)));
    } else if (content instanceof Entries) {
      store.set(mutable.cell(), Entries.UNKNOWN);
    } else if (!(content instanceof Items)) {
      store.set(mutable.cell(), values.hole(Text.Content.ANY, at));
    }
  }

  Text format(Count count) {
    Site site = job.site(count.action().site().span());
    job.emit(new Event.CountUse(site, count.action(), Event.Usage.FORMATTED));
    countsInText.put(site.order(), count);
    return Values.hole(site.order(), Text.Content.NUMBER, site.span());
  }

  private void visit(Value value, Span at, boolean changes) {
    if (value instanceof Str) {
      useCounts(value, Event.Usage.NUMBER, at);
    } else if (!(value instanceof Unknown
        || value instanceof Value.Constant
        || value instanceof Value.Test
        || value instanceof Value.StaticScope)) {
      visit(value, at, changes, new HashSet<>());
    }
  }

  private void visit(Value value, Span at, boolean changes, Set<Value> seen) {
    if (value instanceof Data data) {
      job.emit(new Event.Escape(job.site(at), data.plan()));
    } else if (value instanceof Grouped grouped) {
      job.emit(new Event.Escape(job.site(at), grouped.input()));
    } else if (value instanceof Column column) {
      job.loose(column.expr());
    } else if (value instanceof Count || value instanceof Str) {
      useCounts(value, Event.Usage.NUMBER, at);
    } else if (value instanceof Handle handle) {
      onHandle.accept(handle);
    }
    if ((value instanceof Mutable || value instanceof Instance) && !seen.add(value)) {
      return;
    }
    for (Value held : held(value)) {
      visit(held, at, changes, seen);
    }
    if (changes && value instanceof Mutable mutable && !mutable.isReadOnly()) {
      forgetContent(mutable, at);
    } else if (changes && value instanceof Instance instance && instance.isSeenBuilt()) {
      forgetFields(instance, at);
    }
  }

  private void forgetFields(Instance instance, Span at) {
    instance
        .fields()
        .forEach(
            (field, cell) -> {
              Value old = cell.value();
              if (old != null
                  && !field.modifiers().has("final")
                  && !(old instanceof Unknown)
                  && (old.isNull() || JavaTypes.isScalar(old.type()))) {
                store.set(cell, values.unknown(at));
              }
            });
  }

  private static Collection<Value> held(Value value) {
    if (value instanceof Mutable mutable) {
      return List.of(mutable.content());
    }
    if (value instanceof Items items) {
      return items.known();
    }
    if (value instanceof Entries entries) {
      return entries.known().values();
    }
    if (value instanceof OneOf choice) {
      return choice.options();
    }
    if (value instanceof Created created && created.type().name().startsWith("scala.Tuple")) {
      return created.arguments();
    }
    if (value instanceof Handle handle) {
      return List.of(handle.subject());
    }
    if (value instanceof Value.Lambda reference && reference.receiver() instanceof Data bound) {
      return List.of(bound);
    }
    if (!(value instanceof Instance instance)) {
      return List.of();
    }
    List<Cell> cells = new ArrayList<>(instance.fields().values());
    Scope enclosing = instance.enclosing();
    for (Scope.Local local = enclosing == null ? null : enclosing.locals();
        local != null;
        local = local.outer()) {
      cells.add(local.cell());
    }
    return cells.stream().map(Cell::value).filter(Objects::nonNull).toList();
  }
}
