package dev.arrestor.frontend.java.spark;

import dev.arrestor.facts.Streams;
import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.java.api.Receiver;
import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.SparkValue.Column;
import dev.arrestor.frontend.java.value.SparkValue.Data;
import dev.arrestor.frontend.java.value.SparkValue.Encoding;
import dev.arrestor.frontend.java.value.SparkValue.Grouped;
import dev.arrestor.frontend.java.value.SparkValue.Handle;
import dev.arrestor.frontend.java.value.SparkValue.SqlType;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Constant;
import dev.arrestor.frontend.java.value.Value.Entries;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.JoinType;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.DataType;
import dev.arrestor.model.type.Encoder;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods of {@code Dataset}. */
final class DatasetCalls {
  private final Machine machine;
  private final Arguments arguments;
  private final DataCalls common;

  DatasetCalls(Machine machine, Arguments arguments, DataCalls common) {
    this.machine = machine;
    this.arguments = arguments;
    this.common = common;
  }

  @Nullable Value call(Data input, SparkApi.Method method, Invocation call) {
    Span at = call.span();
    return switch (method.operation()) {
      case SELECT -> untyped(new Step.Project(arguments.columns(call, 0)), input, at);
      case SELECT_SQL ->
          untyped(
              new Step.Project(
                  arguments.each(
                      call,
                      0,
                      (value, place) -> machine.sql().expression(arguments.text(value), at))),
              input,
              at);
      case WITH_COLUMNS -> untyped(new Step.WithColumns(newColumns(call)), input, at);
      case RENAME -> rename(input, call);
      case RENAME_ALL ->
          untyped(new Step.RenameAll(arguments.names(call.arguments(), at)), input, at);
      case DROP -> untyped(new Step.Drop(arguments.plainNames(call, 0)), input, at);
      case FILTER ->
          Arguments.isFunction(call.argument(0))
              ? common.apply(input, method, call)
              : typed(new Step.Filter(condition(call)), input, at);
      case GROUP ->
          new Grouped(
              input.plan(),
              arguments.columns(call, call.name().equals("groupingSets") ? 1 : 0),
              grouping(call.name()),
              null,
              List.of(),
              at);
      case AGGREGATE ->
          machine.call(
              call.with(
                  new Grouped(input.plan(), List.of(), Step.Grouping.PLAIN, null, List.of(), at),
                  call.arguments()));
      case GROUP_BY_KEY -> {
        common.ship(call, method, input.element(), false);
        yield new Handle(Receiver.KEYED, input);
      }
      case JOIN -> join(input, call);
      case SET_OPERATION ->
          input.as(machine.job().plan(setOperation(call), at, input.plan(), other(call)));
      case DISTINCT ->
          typed(
              new Step.Distinct(arguments.plainNames(call, 0), call.name().endsWith("Watermark")),
              input,
              at);
      case SORT ->
          typed(
              new Step.Sort(
                  arguments.columns(call, 0).stream().map(Expr.SortOrder::of).toList(),
                  !call.name().equals("sortWithinPartitions")),
              input,
              at);
      case LIMIT -> typed(new Step.Limit(call.argument(0).asLong()), input, at);
      case ALIAS -> alias(input, call);
      case HINT ->
          typed(
              new Step.Hint(
                  arguments.name(call.argument(0), at),
                  arguments.each(call, 1, arguments::literal)),
              input,
              at);
      case WATERMARK ->
          typed(
              new Step.Watermark(
                  arguments.column(call.argument(0), at), arguments.text(call.argument(1))),
              input,
              at);
      case CHECKPOINT ->
          typed(
              new Step.Checkpoint(!call.argument(0).is(false), call.name().startsWith("local")),
              input,
              at);
      case TO_RDD ->
          new Data(
              machine.job().plan(new Step.ToRdd(), Plan.Api.RDD, at, List.of(input.plan())),
              input.element());
      case TRANSFORM ->
          machine.values().typed(machine.apply(call.argument(0), List.of(input), at), input.type());
      default -> other(input, method, call);
    };
  }

  private @Nullable Value other(Data input, SparkApi.Method method, Invocation call) {
    JobBuilder job = machine.job();
    Span at = call.span();
    return switch (method.operation()) {
      case COLUMN ->
          arguments.value(
              Arguments.named(
                  arguments.text(machine.values().typed(call.argument(0), Value.STRING)),
                  input.plan()));
      case UNKNOWN_COLUMN -> arguments.value(new Expr.UnknownList(at));
      case SUBQUERY ->
          arguments.value(
              new Expr.Subquery(
                  call.name().equals("exists")
                      ? Expr.Subquery.Use.EXISTS
                      : Expr.Subquery.Use.SCALAR,
                  input.plan(),
                  List.of(),
                  at));
      case COLUMN_NAMES -> {
        job.emit(new Event.SchemaInspected(job.site(at), input.plan()));
        HostType element = call.name().equals("columns") ? Value.STRING : HostType.UNKNOWN;
        yield machine
            .values()
            .sequence(
                element.array(),
                new Items(List.of(), new Unknown(element, 0, at), Frame.Over.COLUMNS),
                true,
                at);
      }
      case SCHEMA -> {
        Site site = job.emit(new Event.SchemaInspected(job.site(at), input.plan())).site();
        yield new SqlType(new DataType.Struct(List.of(), false, site.order()), input);
      }
      case CREATE_VIEW -> {
        job.emit(
            new Event.ViewCreated(
                job.site(at),
                arguments.name(call.argument(0), call.spanOf(0)),
                input.plan(),
                call.name().contains("Global"),
                job.sessionOf(input.plan())));
        yield Values.NULL;
      }
      case WRITER -> WriterCalls.open(machine, input, call);
      case IS_STREAMING -> {
        Streams.Kind kind = Streams.kindOf(input.plan());
        yield kind == Streams.Kind.UNKNOWN
            ? machine.values().unknown(Value.BOOLEAN, at)
            : new Constant(kind == Streams.Kind.STREAM, at);
      }
      case NA -> new Handle(Receiver.NA, input);
      case STAT -> new Handle(Receiver.STAT, input);
      case SESSION ->
          new Handle(Receiver.SESSION, new Constant(job.sessionOf(input.plan()), Span.NONE));
      default -> common.call(input, method, call);
    };
  }

  private Data untyped(Step step, Data input, Span at) {
    return Data.ofRows(machine.job().plan(step, at, input.plan()));
  }

  private Data typed(Step step, Data input, Span at) {
    return input.as(machine.job().plan(step, at, input.plan()));
  }

  private Plan other(Invocation call) {
    return arguments.plan(call.argument(0), Plan.Api.DATASET, call.spanOf(0));
  }

  private Expr condition(Invocation call) {
    return call.argument(0) instanceof Str sql
        ? machine.sql().expression(sql.text(), call.span())
        : arguments.column(call.argument(0), call.spanOf(0));
  }

  private List<Expr> newColumns(Invocation call) {
    if (call.name().equals("withColumn")) {
      return List.of(
          Expr.Alias.of(
              arguments.column(call.argument(1), call.spanOf(1)),
              arguments.name(call.argument(0), call.spanOf(0))));
    }
    Entries entries = call.count() == 1 ? Arguments.entries(call.argument(0)) : Entries.UNKNOWN;
    List<Expr> columns = new ArrayList<>();
    entries
        .known()
        .forEach(
            (name, value) ->
                columns.add(
                    Expr.Alias.of(
                        arguments.column(value, call.span()), Name.of(entries.key(name)))));
    // Spark does not keep a map's order, so the columns' positions are unknown.
    if (!entries.complete() || columns.size() > 1) {
      columns.add(new Expr.UnknownList(call.span()));
    }
    return columns;
  }

  private Value rename(Data input, Invocation call) {
    Span at = call.span();
    if (call.count() == 2 && call.name().equals("withColumnRenamed")) {
      return untyped(
          new Step.Rename(
              arguments.name(call.argument(0), call.spanOf(0)),
              arguments.name(call.argument(1), call.spanOf(1))),
          input,
          at);
    }
    Entries entries = Arguments.entries(call.argument(0));
    if (!entries.complete()) {
      return untyped(
          new Step.Rename(arguments.name(Values.NULL, at), arguments.name(Values.NULL, at)),
          input,
          at);
    }
    Data result = input;
    for (Map.Entry<String, Value> entry : entries.known().entrySet()) {
      result =
          untyped(
              new Step.Rename(
                  Name.of(entries.key(entry.getKey())), arguments.name(entry.getValue(), at)),
              result,
              at);
    }
    return result;
  }

  private Value alias(Data input, Invocation call) {
    Value argument = call.argument(0);
    if (call.name().equals("alias") || argument instanceof Str) {
      return typed(new Step.Alias(arguments.name(argument, call.spanOf(0))), input, call.span());
    }
    Encoding encoding =
        argument instanceof Encoding given
            ? given
            : new Encoding(new Encoder.Unknown(call.spanOf(0)), HostType.UNKNOWN);
    return Data.encoded(
        machine.job().plan(new Step.As(encoding.encoder()), call.span(), input.plan()), encoding);
  }

  private Value join(Data left, Invocation call) {
    Plan right = other(call);
    JoinType type = call.name().equals("crossJoin") ? JoinType.CROSS : JoinType.INNER;
    if (call.count() == 3) {
      Text word = arguments.text(call.argument(2));
      machine
          .job()
          .emit(
              new Event.Keyword(machine.job().site(call.span()), Event.Vocabulary.JOIN_TYPE, word));
      type = word.known().flatMap(JoinType::parse).orElse(JoinType.UNKNOWN);
    }
    Value on = call.argument(1);
    boolean byName =
        call.count() > 1
            && Values.options(on).stream().noneMatch(Column.class::isInstance)
            && !call.name().equals("joinWith");
    Expr condition = call.count() < 2 || byName ? null : arguments.column(on, call.spanOf(1));
    List<Name> using = byName ? arguments.names(List.of(on), call.spanOf(1)) : List.of();
    boolean pairs = call.name().equals("joinWith");
    Plan plan =
        machine
            .job()
            .plan(new Step.Join(type, condition, using, pairs), call.span(), left.plan(), right);
    return pairs
        ? new Data(plan, new Unknown(HostType.UNKNOWN, 0, call.span()))
        : Data.ofRows(plan);
  }

  private static Step setOperation(Invocation call) {
    String name = call.name();
    Step.SetKind kind =
        name.startsWith("union")
            ? Step.SetKind.UNION
            : name.startsWith("intersect") ? Step.SetKind.INTERSECT : Step.SetKind.EXCEPT;
    Step.Matching matching =
        !name.endsWith("ByName")
            ? Step.Matching.BY_POSITION
            : call.count() == 1 || call.argument(1).is(false)
                ? Step.Matching.BY_NAME
                : Step.Matching.BY_NAME_ALLOWING_MISSING;
    return new Step.SetOperation(
        kind, kind == Step.SetKind.UNION || name.endsWith("All"), matching);
  }

  private static Step.Grouping grouping(String method) {
    return switch (method) {
      case "rollup" -> Step.Grouping.ROLLUP;
      case "cube" -> Step.Grouping.CUBE;
      case "groupingSets" -> Step.Grouping.SETS;
      default -> Step.Grouping.PLAIN;
    };
  }
}
