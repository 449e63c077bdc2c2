package dev.arrestor.frontend.java.spark;

import dev.arrestor.facts.schema.NestedRows;
import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.java.api.Operation;
import dev.arrestor.frontend.java.api.Receiver;
import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.SparkValue.NewRow;
import dev.arrestor.frontend.java.value.SparkValue.Row;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Created;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.DataType;
import dev.arrestor.model.type.HostType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The getters of {@code Row}, and rows that the code makes itself. */
final class RowCalls {
  private final Machine machine;
  private final Arguments arguments;

  /** The name behind each result of {@code fieldIndex}, by the result's id. */
  private final Map<Integer, Expr> positions = new HashMap<>();

  RowCalls(Machine machine, Arguments arguments) {
    this.machine = machine;
    this.arguments = arguments;
  }

  Value call(SparkApi.Method method, Invocation call) {
    JobBuilder job = machine.job();
    if (method.operation() == Operation.LOCAL) {
      return create(call);
    }
    if (method.operation() == Operation.SCHEMA) {
      job.emit(new Event.SchemaInspected(job.site(call.span()), null));
      return machine.values().unknown(call.whole());
    }
    HostType type =
        method.detail().equals(call.name()) ? call.expected() : HostType.of(method.detail());
    Value result =
        type.equals(Value.STRING)
            ? machine.values().hole(Text.Content.ROW_TEXT, call.whole())
            : machine.values().unknown(type, call.whole());
    if (call.name().equals("fieldIndex")) {
      positions.put(Values.idOf(result), key(call));
    }
    if (call.receiver() instanceof Row row) {
      job.emit(
          new Event.RowRead(
              job.site(call.span()),
              row.plan(),
              call.name(),
              key(call),
              call.expected(),
              Values.idOf(result)));
      if (call.name().equals(NestedRows.GETTER) || type.equals(SparkApi.type(Receiver.ROW))) {
        return new Row(NestedRows.of(row.plan(), key(call), job.site(call.span())));
      }
    }
    return result;
  }

  private Expr key(Invocation call) {
    Expr written = arguments.literal(call.argument(0), call.spanOf(0));
    return call.argument(0) instanceof Unknown position
        ? positions.getOrDefault(position.id(), written)
        : written;
  }

  /** Notes that Spark takes any rows that {@code value} may be as having this schema. */
  void given(Value value, DataType.Struct schema, Event.Carrier carrier, Span use) {
    for (Value option : Values.options(value)) {
      if (option instanceof NewRow row && schema.complete()) {
        List<Event.RowValue> values =
            IntStream.range(0, row.values().size())
                .mapToObj(
                    i -> new Event.RowValue(exactType(row.values().get(i)), row.spans().get(i)))
                .toList();
        Site now = machine.job().site(row.site().span());
        Flow flow =
            row.site().flow().isIn(Frame.Speculative.class) ? row.site().flow() : now.flow();
        machine
            .job()
            .emit(
                new Event.RowsGiven(
                    new Site(now.span(), flow, now.order()), values, schema, carrier, use));
      }
    }
  }

  private Value create(Invocation call) {
    Value only = call.argument(0);
    // One argument that is, or may be, an array of objects is the whole row.
    boolean whole =
        call.count() == 1
            && (!only.type().isKnown()
                || only.isNull()
                || (only.type().isArray()
                    && (only.type().name().contains(".")
                        || only.type().name().equals("?")
                        || only.type().dimensions() > 1)));
    Items items = whole ? machine.values().items(only, call.span()) : Items.of(call.arguments());
    if (!items.complete()) {
      return machine.values().unknown(SparkApi.type(Receiver.ROW), call.whole());
    }
    return new NewRow(
        items.known(),
        IntStream.range(0, items.known().size()).mapToObj(i -> call.spanOf(whole ? 0 : i)).toList(),
        machine.job().site(call.span()));
  }

  private static HostType exactType(Value value) {
    HostType type = JavaTypes.boxed(value.type());
    boolean isExact =
        value.isNull()
            || JavaTypes.isScalar(type)
            || type.isArray()
            || value instanceof Created
            || value instanceof Mutable
            || value instanceof Instance
            || type.name().startsWith("java.time.")
            || type.name().startsWith("java.sql.")
            || type.name().startsWith("java.math.")
            || value instanceof NewRow;
    return isExact ? type : HostType.UNKNOWN;
  }
}
