package dev.arrestor.frontend.java.spark;

import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.java.api.Receiver;
import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.SparkValue.Data;
import dev.arrestor.frontend.java.value.SparkValue.Encoding;
import dev.arrestor.frontend.java.value.SparkValue.Handle;
import dev.arrestor.frontend.java.value.SparkValue.NewRow;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.ClassLiteral;
import dev.arrestor.frontend.java.value.Value.Constant;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Symbol;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.DataType;
import dev.arrestor.model.type.Encoder;
import dev.arrestor.model.type.HostType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods of a session and its catalog that make or name Datasets. */
final class SessionCalls {
  private static final int MAX_LITERAL_ROWS = 100;

  private final Machine machine;
  private final Arguments arguments;
  private final RowCalls rows;

  SessionCalls(Machine machine, Arguments arguments, RowCalls rows) {
    this.machine = machine;
    this.arguments = arguments;
    this.rows = rows;
  }

  static int number(Value session) {
    return Objects.requireNonNullElse(session.asLong(), 0L).intValue();
  }

  @Nullable Value call(SparkApi.Method method, Invocation call) {
    JobBuilder job = machine.job();
    Span at = call.span();
    Value id =
        call.receiver() instanceof Handle handle ? handle.subject() : Handle.SESSION.subject();
    int session = number(id);
    Value result =
        switch (method.operation()) {
          case OPTIONAL_SELF ->
              machine.values().sequence(JavaTypes.OPTIONAL, Items.any(Handle.SESSION), true, at);
          case NEW_SESSION -> new Handle(Receiver.SESSION, new Constant(job.nextId(), Span.NONE));
          case CONTEXT -> Handle.CONTEXT;
          case UDF_REGISTRY -> new Handle(Receiver.UDF_REGISTRY, id);
          case CATALOG -> new Handle(Receiver.CATALOG, id);
          case READER -> ReaderCalls.open(machine, id, call);
          case SQL -> sql(call, session);
          case TABLE -> Data.ofRows(job.table(arguments.text(call.argument(0)), session, at));
          case LOCAL -> local(call);
          case RANGE ->
              new Data(
                  job.plan(new Step.Range(rangeSize(call)), at),
                  new Unknown(HostType.of("java.lang.Long"), 0, at));
          case UNKNOWN_DATA -> machine.callUnknown(call, SparkApi.type(Receiver.DATASET));
          default -> catalog(method, call, session);
        };
    if (result instanceof Data made && session != 0) {
      job.noteSession(made.plan(), session);
    }
    return result;
  }

  private @Nullable Value catalog(SparkApi.Method method, Invocation call, int session) {
    JobBuilder job = machine.job();
    Span at = call.span();
    switch (method.operation()) {
      case CACHE -> {
        Plan table = cached(call, session);
        job.emit(
            new Event.Cache(
                job.site(at),
                table,
                call.count() == 1
                    ? null
                    : call.argument(1) instanceof Symbol level ? level.name() : ""));
      }
      case UNCACHE -> {
        Plan table = call.count() == 0 ? null : cached(call, session);
        job.emit(new Event.Uncache(job.site(at), table));
      }
      case DROP_VIEW ->
          job.emit(
              new Event.ViewDropped(
                  job.site(at),
                  arguments.name(call.argument(0), at),
                  call.name().contains("Global"),
                  session));
      case CHOOSE_NAMESPACE ->
          job.emit(new Event.NamespaceChosen(job.site(at), call.name().endsWith("Catalog")));
      case CREATE_TABLE -> {
        job.createTable(arguments.text(call.argument(0)), at);
        return machine.callUnknown(call, SparkApi.type(Receiver.DATASET));
      }
      case CREATE_VIEW -> {
        Plan plan = arguments.plan(call.argument(0), Plan.Api.DATASET, at);
        job.emit(
            new Event.ViewCreated(
                job.site(at), arguments.name(call.argument(1), at), plan, false, session));
      }
      default -> {
        return null;
      }
    }
    return machine.values().unknown(call.whole());
  }

  private Plan cached(Invocation call, int session) {
    Plan table = machine.job().table(arguments.text(call.argument(0)), session, call.span());
    return table.step() instanceof Step.View ? table.input() : table;
  }

  private Value sql(Invocation call, int session) {
    Span at = call.span();
    Map<String, Expr> markers = new LinkedHashMap<>();
    if (call.count() > 1 && call.argument(1) instanceof Mutable given) {
      Arguments.entries(given)
          .known()
          .forEach((name, value) -> markers.put(name, arguments.literal(value, call.spanOf(1))));
      if (given.content() instanceof Items items) {
        items
            .known()
            .forEach(
                value ->
                    markers.put(
                        Integer.toString(markers.size()),
                        arguments.literal(value, call.spanOf(1))));
      }
    }
    Optional<Plan> query =
        machine
            .sql()
            .statement(
                arguments.text(machine.values().typed(call.argument(0), Value.STRING)),
                markers,
                session,
                at);
    return Data.ofRows(
        query.orElseGet(
            () ->
                machine
                    .job()
                    .plan(
                        new Step.Unknown(
                            Step.Gap.SQL, "the statement is a command, or is not known"),
                        at)));
  }

  private Value local(Invocation call) {
    Span at = call.span();
    Value shape = call.last();
    Encoding encoding =
        call.count() == 0
            ? rowsOf(new DataType.Struct(List.of(), true), at)
            : shape instanceof Encoding given
                ? given
                : shape instanceof ClassLiteral bean
                    ? new Encoding(new Encoder.Bean(bean.of(), at), SparkApi.type(Receiver.ROW))
                    : rowsOf(arguments.schema(shape, at), at);
    DataType.Struct schema =
        encoding.encoder() instanceof Encoder.Rows given ? given.schema() : DataType.Struct.UNKNOWN;
    Value content = call.argument(0);
    if (call.count() == 2 && (content instanceof Data || content instanceof Unknown)) {
      Data rdd = arguments.data(content, Plan.Api.RDD, call.spanOf(0));
      rows.given(rdd.element(), schema, Event.Carrier.RDD, at);
      return Data.encoded(
          machine.job().plan(new Step.FromRdd(encoding.encoder()), at, rdd.plan()), encoding);
    }
    Items items = call.count() < 2 ? Items.of(List.of()) : machine.values().items(content, at);
    Event.Carrier carrier = shape instanceof Encoding ? Event.Carrier.ENCODER : Event.Carrier.LIST;
    Stream.concat(items.known().stream(), Stream.ofNullable(items.rest()))
        .forEach(row -> rows.given(row, schema, carrier, at));
    Step step =
        new Step.Local(
            encoding.encoder(),
            items.complete() ? Long.valueOf(items.known().size()) : null,
            literalRows(items, at));
    return Data.encoded(machine.job().plan(step, at), encoding);
  }

  private List<List<Expr>> literalRows(Items items, Span at) {
    if (!items.complete() || items.known().size() > MAX_LITERAL_ROWS) {
      return List.of();
    }
    List<List<Expr>> literals =
        items.known().stream()
            .map(
                row ->
                    (row instanceof NewRow made ? made.values() : List.of(row))
                        .stream().map(value -> arguments.literal(value, at)).toList())
            .toList();
    return literals.stream().flatMap(List::stream).allMatch(Expr.Literal.class::isInstance)
        ? literals
        : List.of();
  }

  private static Encoding rowsOf(DataType.Struct schema, Span at) {
    return new Encoding(new Encoder.Rows(schema, at), SparkApi.type(Receiver.ROW));
  }

  private static @Nullable Long rangeSize(Invocation call) {
    Long start = call.count() == 1 ? Long.valueOf(0) : call.argument(0).asLong();
    Long end = call.argument(call.count() == 1 ? 0 : 1).asLong();
    Long step = call.count() < 3 ? Long.valueOf(1) : call.argument(2).asLong();
    return start == null || end == null || step == null || step <= 0
        ? null
        : Math.max(0, (end - start + step - 1) / step);
  }
}
