package dev.arrestor.frontend.java.spark;

import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.syntax.Expression;
import dev.arrestor.frontend.java.syntax.Variable;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.Labels;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.SparkValue.Column;
import dev.arrestor.frontend.java.value.SparkValue.Data;
import dev.arrestor.frontend.java.value.SparkValue.Encoding;
import dev.arrestor.frontend.java.value.SparkValue.Spec;
import dev.arrestor.frontend.java.value.SparkValue.SqlType;
import dev.arrestor.frontend.java.value.SparkValue.UserFunction;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Lambda;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Window;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods of {@code Column}, {@code functions} and UDFs. */
final class ColumnCalls {
  private final Machine machine;
  private final Arguments arguments;
  private final UdfCalls udfs;

  ColumnCalls(Machine machine, Arguments arguments, UdfCalls udfs) {
    this.machine = machine;
    this.arguments = arguments;
    this.udfs = udfs;
  }

  @Nullable Value call(SparkApi.Method method, Invocation call) {
    return switch (method.operation()) {
      case DEFINE_UDF -> udfs.define(call);
      case SELF -> call.receiver();
      case TRANSFORM -> machine.apply(call.argument(0), List.of(call.receiver()), call.span());
      case BROADCAST -> {
        Data input = arguments.data(call.argument(0), Plan.Api.DATASET, call.spanOf(0));
        yield input.as(
            machine
                .job()
                .plan(
                    new Step.Hint(new Name("broadcast", call.span()), List.of()),
                    call.span(),
                    input.plan()));
      }
      default -> {
        Expr expr =
            call.receiver() instanceof Column self
                ? method(self.expr(), method, call)
                : call.receiver() instanceof UserFunction function
                    ? new Expr.UdfCall(function.udf(), arguments.columns(call, 0), call.span())
                    : function(method, call);
        yield expr == null ? null : arguments.value(expr);
      }
    };
  }

  private @Nullable Expr method(Expr self, SparkApi.Method method, Invocation call) {
    Span at = call.span();
    return switch (method.operation()) {
      case CALL ->
          new Expr.Call(
              sqlName(method),
              prepend(
                  self, IntStream.range(0, call.count()).mapToObj(i -> literal(call, i)).toList()),
              false,
              at);
      case IN -> {
        boolean givesList =
            call.name().equals("isin")
                && call.count() == 1
                && literal(call, 0) instanceof Expr.HostCollection;
        yield new Expr.Call(
            "in",
            prepend(
                self,
                givesList
                    ? List.of(literal(call, 0))
                    : arguments.each(call, 0, arguments::literal)),
            false,
            at);
      }
      case BETWEEN ->
          Expr.Call.of(
              "and",
              at,
              Expr.Call.of(">=", at, self, literal(call, 0)),
              Expr.Call.of("<=", at, self, literal(call, 1)));
      case ALIAS -> call.argument(0) instanceof Encoding ? self : alias(self, call);
      case CAST -> new Expr.Cast(self, castType(call), call.name().equals("try_cast"), at);
      case ORDER -> order(self, call);
      case EXTRACT -> new Expr.Extract(self, literal(call, 0), at);
      case WHEN ->
          self instanceof Expr.Case open
              ? new Expr.Case(
                  append(open.conditions(), literal(call, 0)),
                  append(open.results(), literal(call, 1)),
                  null,
                  open.span())
              : unknown(self, call);
      case OTHERWISE ->
          self instanceof Expr.Case open
              ? new Expr.Case(open.conditions(), open.results(), literal(call, 0), open.span())
              : unknown(self, call);
      case OVER -> over(self, call);
      case UNKNOWN_COLUMN ->
          call.name().equals("outer") ? Expr.Unknown.at(at) : unknown(self, call);
      default -> null;
    };
  }

  private @Nullable Expr function(SparkApi.Method method, Invocation call) {
    Span at = call.span();
    String name = sqlName(method);
    return switch (method.operation()) {
      case COLUMN ->
          Arguments.named(
              arguments.text(machine.values().typed(call.argument(0), Value.STRING)), null);
      case LITERAL ->
          call.name().equals("lit") || !(call.argument(0) instanceof Mutable)
              ? literal(call, 0)
              : new Expr.UnknownValue(DataType.Atomic.UNKNOWN, Labels.of(call.spanOf(0)), at);
      case EXPRESSION -> machine.sql().expression(arguments.text(call.argument(0)), at);
      case WHEN -> new Expr.Case(List.of(literal(call, 0)), List.of(literal(call, 1)), null, at);
      case ORDER -> order(arguments.column(call.argument(0), at), call);
      case CALL_BY_NAME ->
          machine
              .job()
              .function(
                  arguments.text(call.argument(0)).toString(),
                  arguments.columns(call, 1),
                  false,
                  at);
      case COUNT -> {
        Expr counted = arguments.column(call.argument(0), at);
        yield Expr.Call.of(
            "count",
            at,
            counted instanceof Expr.Star ? Expr.Literal.of(1, counted.span()) : counted);
      }
      case CALL_DISTINCT -> new Expr.Call(name, arguments.columns(call, 0), true, at);
      case CALL_REVERSED ->
          new Expr.Call(
              name,
              call.count() == 2
                  ? List.of(literal(call, 1), literal(call, 0))
                  : List.of(literal(call, 0)),
              false,
              at);
      case CALL_WITH_SCHEMA ->
          call.count() < 3
              ? Expr.Call.of(name, at, literal(call, 0), schema(call))
              : Expr.Call.of(name, at, literal(call, 0), schema(call), options(call));
      case CALL_ON_NAMES -> new Expr.Call(name, operands(call, Integer.MAX_VALUE), false, at);
      case CALL_ON_TWO_NAMES -> new Expr.Call(name, operands(call, 2), false, at);
      case CALL_ON_NAME -> new Expr.Call(name, operands(call, 1), false, at);
      case CALL -> new Expr.Call(name, operands(call, 0), false, at);
      case UNKNOWN_COLUMN -> Expr.Unknown.at(at);
      default -> null;
    };
  }

  /**
   * The arguments of a function, in whose first {@code names} places a string is a column's name.
   */
  private List<Expr> operands(Invocation call, int names) {
    List<Expr> all = new ArrayList<>();
    for (int i = 0; i < call.count(); i++) {
      Value value = call.argument(i);
      boolean isName = i < names;
      if (value instanceof Lambda lambda) {
        all.add(lambda(lambda, call.spanOf(i)));
      } else if (value instanceof Unknown && !value.type().isKnown()) {
        all.add(Expr.Unknown.at(call.spanOf(i)));
      } else {
        all.addAll(
            arguments.each(
                Invocation.of(call.receiver(), call.name(), List.of(value), call.spanOf(i)),
                0,
                (each, at) ->
                    isName && each instanceof Str
                        ? arguments.column(each, at)
                        : arguments.literal(each, at)));
      }
    }
    return all;
  }

  private Expr lambda(Lambda lambda, Span at) {
    List<String> names =
        lambda.code() instanceof Expression.Lambda code
            ? code.parameters().stream().map(Variable::name).toList()
            : List.of("x");
    List<Value> parameters =
        IntStream.range(0, names.size())
            .<Value>mapToObj(
                i ->
                    arguments.value(
                        new Expr.Parameter(i, names.get(i), DataType.Atomic.UNKNOWN, at)))
            .toList();
    return new Expr.Lambda(names, arguments.column(machine.apply(lambda, parameters, at), at), at);
  }

  /** A null of the schema's type stands for the schema. */
  private Expr schema(Invocation call) {
    Value given = call.argument(1);
    return new Expr.Cast(
        Expr.Literal.of(null, Span.NONE),
        given instanceof SqlType type ? type.dataType() : DataType.Atomic.UNKNOWN,
        false,
        call.spanOf(1));
  }

  /** As SQL's {@code map} would give them. */
  private Expr options(Invocation call) {
    Value.Entries entries = Arguments.entries(call.argument(2));
    Span at = call.spanOf(2);
    List<Expr> pairs = new ArrayList<>();
    entries
        .known()
        .forEach(
            (key, value) -> {
              pairs.add(Expr.Literal.of(key, entries.key(key).span()));
              pairs.add(arguments.literal(value, at));
            });
    return entries.complete() ? new Expr.Call("map", pairs, false, at) : Expr.Unknown.at(at);
  }

  private Expr alias(Expr self, Invocation call) {
    List<Name> names = arguments.names(List.of(call.argument(0)), call.spanOf(0));
    return names.isEmpty() ? self : new Expr.Alias(self, names, call.span());
  }

  private DataType castType(Invocation call) {
    if (!(call.argument(0) instanceof Str name)) {
      return arguments.type(call.argument(0), call.span());
    }
    machine
        .job()
        .emit(
            new Event.Keyword(
                machine.job().site(call.span()), Event.Vocabulary.CAST_TYPE, name.text()));
    return machine.sql().type(name.text(), call.span());
  }

  private static Expr over(Expr function, Invocation call) {
    Window window =
        call.count() == 0
            ? new Window(List.of(), List.of(), null, call.span())
            : call.argument(0) instanceof Spec spec ? spec.window() : null;
    return new Expr.Over(function.unaliased(), window, call.span());
  }

  private static Expr order(Expr value, Invocation call) {
    boolean ascending = call.name().startsWith("asc");
    return new Expr.SortOrder(
        value,
        ascending,
        call.name().endsWith("first") || (ascending && !call.name().endsWith("last")),
        call.span());
  }

  private Expr unknown(Expr self, Invocation call) {
    return new Expr.Unknown(
        prepend(
            self,
            call.arguments().stream()
                .filter(Column.class::isInstance)
                .map(each -> arguments.column(each, call.span()))
                .toList()),
        call.span());
  }

  private Expr literal(Invocation call, int index) {
    return arguments.literal(call.argument(index), call.spanOf(index));
  }

  private static String sqlName(SparkApi.Method method) {
    return method.detail().toLowerCase(Locale.ROOT);
  }

  private static List<Expr> prepend(Expr first, List<Expr> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).toList();
  }

  private static List<Expr> append(List<Expr> first, Expr last) {
    return Stream.concat(first.stream(), Stream.of(last)).toList();
  }
}
