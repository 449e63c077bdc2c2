package dev.arrestor.frontend.java.spark;

import dev.arrestor.frontend.java.api.Operation;
import dev.arrestor.frontend.java.api.Receiver;
import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.closure.Shipping;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.SparkValue.Data;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Constant;
import dev.arrestor.frontend.java.value.Value.Created;
import dev.arrestor.frontend.java.value.Value.Entries;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Value.Symbol;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Options;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Sink;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Storage;
import dev.arrestor.model.plan.Trait;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.HostType;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The methods of the batch and stream writers. */
final class WriterCalls {
  private final Machine machine;
  private final Arguments arguments;
  private final Shipping shipping;

  WriterCalls(Machine machine, Arguments arguments, Shipping shipping) {
    this.machine = machine;
    this.arguments = arguments;
    this.shipping = shipping;
  }

  static Value open(Machine machine, Data input, Invocation call) {
    boolean streaming = call.name().equals("writeStream");
    machine
        .job()
        .emit(new Event.WriterOpened(machine.job().site(call.span()), input.plan(), streaming));
    Entries state =
        Entries.EMPTY.with("data", input).with("streaming", new Constant(streaming, Span.NONE));
    return Builder.create(
        machine,
        Receiver.WRITER,
        call.count() == 0 ? state : state.with("table", call.argument(0)),
        call.span());
  }

  @Nullable Value call(SparkApi.Method method, Invocation call) {
    Builder writer = Builder.of(machine, call.receiver());
    if (writer == null) {
      return null;
    }
    Span at = call.span();
    switch (method.operation()) {
      case PROPERTY ->
          writer.set(
              method.detail(),
              method.detail().equals("format") || method.detail().equals("queryName")
                  ? call.argument(0)
                  : new Created(
                      HostType.UNKNOWN,
                      arguments.spread(call.arguments(), at),
                      machine.job().site(at)));
      case MODE -> {
        if (call.argument(0) instanceof Str word) {
          machine
              .job()
              .emit(
                  new Event.Keyword(
                      machine.job().site(at),
                      call.name().equals("mode")
                          ? Event.Vocabulary.SAVE_MODE
                          : Event.Vocabulary.OUTPUT_MODE,
                      word.text()));
        }
        writer.set("mode", call.argument(0));
      }
      case OPTION -> writer.setOptions(call.arguments());
      case EACH_ROW -> {
        shipping.ship(
            call.argument(0),
            call,
            false,
            writer.get("data") instanceof Data stream ? List.of(stream.element()) : List.of(),
            null);
        writer.set("format", new Str(Text.of("foreach", at)));
      }
      case EACH_BATCH -> eachBatch(writer, call);
      case SELF -> {}
      default -> {
        return write(writer, method, call);
      }
    }
    return call.receiver();
  }

  private void eachBatch(Builder writer, Invocation call) {
    Span at = call.span();
    Data stream =
        arguments.data(
            Objects.requireNonNullElse(writer.get("data"), Values.NULL), Plan.Api.DATASET, at);
    int since = machine.job().nextId();
    int unknownCalls = machine.unknownCalls();
    machine.under(
        new Frame.EachBatch(at),
        false,
        () -> {
          Data batch = stream.as(machine.job().plan(new Step.MicroBatch(), at, stream.plan()));
          return machine.apply(
              call.argument(0),
              List.of(batch, machine.values().unknown(HostType.of("long"), at)),
              at);
        });
    boolean collects = machine.unknownCalls() == unknownCalls && onlyCollects(since);
    writer.set("format", new Str(Text.of(collects ? Sink.COLLECTS_BATCHES : "foreachbatch", at)));
  }

  private boolean onlyCollects(int since) {
    List<Event> uses =
        machine.job().events().stream()
            .filter(event -> event.site().order() > since)
            .filter(
                event ->
                    event instanceof Event.Run
                        || event instanceof Event.Escape
                        || event instanceof Event.SqlText)
            .toList();
    return !uses.isEmpty()
        && uses.stream()
            .allMatch(use -> use instanceof Event.Action action && action.has(Trait.COLLECTS));
  }

  private @Nullable Value write(Builder writer, SparkApi.Method method, Invocation call) {
    if (!(writer.get("data") instanceof Data data) || method.operation() == Operation.INTERNAL) {
      return null;
    }
    if (method.operation() == Operation.JDBC) {
      writer.setOptions(List.of(call.last()));
      writer.setOption("url", call.argument(0));
    }
    Options options = writer.options();
    boolean toTable =
        method.operation() == Operation.TABLE || method.operation() == Operation.TABLE_V2;
    String format =
        call.name().equals("save") || call.name().equals("start")
            ? writer.format()
            : !toTable ? method.detail() : writer.get("format") == null ? null : writer.format();
    Value given =
        method.operation() == Operation.TABLE_V2
            ? writer.get("table")
            : method.operation() == Operation.JDBC
                ? call.argument(1)
                : call.count() > 0 ? call.argument(0) : null;
    Text target =
        given != null
            ? arguments.text(given)
            : options.get("jdbc".equals(format) ? "dbtable" : "path").orElse(null);
    boolean streaming = Objects.requireNonNullElse(writer.get("streaming"), Values.NULL).is(true);
    Optional<String> mode =
        method.operation() == Operation.TABLE_V2
            ? Optional.of(method.detail())
            : mode(writer, streaming ? "append" : "error");
    Value queryName = writer.get("queryName");
    if ("memory".equals(format) && queryName != null) {
      machine.job().createTable(arguments.text(queryName), call.span());
    }
    if (writer.get("sortBy") instanceof Created sorted) {
      machine
          .job()
          .emit(
              new Event.ColumnsNamed(
                  machine.job().site(call.span()),
                  data.plan(),
                  arguments.names(sorted.arguments(), call.span())));
    }
    Sink sink =
        new Sink(
            toTable ? Storage.TABLE : Builder.storage(format, target != null),
            format,
            target,
            streaming ? Sink.Mode.APPEND : mode.flatMap(Sink.Mode::parse).orElse(Sink.Mode.UNKNOWN),
            options,
            call.name().equals("insertInto"),
            partitions(writer, call.span()),
            List.of(),
            buckets(writer),
            streaming ? mode.orElse("") : null);
    machine
        .job()
        .emit(new Event.Write(machine.job().site(call.span()), data.plan(), sink, List.of()));
    return machine.values().unknown(call.whole());
  }

  private static Optional<String> mode(Builder writer, String byDefault) {
    Value mode = writer.get("mode");
    if (mode == null) {
      return writer.isComplete() ? Optional.of(byDefault) : Optional.empty();
    }
    return (mode instanceof Symbol symbol ? Optional.of(symbol.name()) : mode.asString())
        .map(word -> word.toLowerCase(Locale.ROOT));
  }

  private List<Expr> partitions(Builder writer, Span at) {
    Value given = writer.get("partitionBy");
    if (!(given instanceof Created columns)) {
      return given == null && writer.isComplete() ? List.of() : List.of(new Expr.UnknownList(at));
    }
    return arguments.plainNames(
        Invocation.of(Values.NULL, "partitionBy", columns.arguments(), columns.site().span()), 0);
  }

  private Sink.@Nullable Buckets buckets(Builder writer) {
    if (!(writer.get("bucketBy") instanceof Created given) || given.arguments().isEmpty()) {
      return null;
    }
    Span at = given.site().span();
    return new Sink.Buckets(
        given.arguments().get(0).asLong(),
        arguments.names(given.arguments().subList(1, given.arguments().size()), at),
        at);
  }
}
