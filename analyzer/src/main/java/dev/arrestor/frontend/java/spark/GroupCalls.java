package dev.arrestor.frontend.java.spark;

import dev.arrestor.frontend.java.api.Operation;
import dev.arrestor.frontend.java.api.Receiver;
import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.closure.Shipping;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.SparkValue.Column;
import dev.arrestor.frontend.java.value.SparkValue.Data;
import dev.arrestor.frontend.java.value.SparkValue.Grouped;
import dev.arrestor.frontend.java.value.SparkValue.Handle;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Entries;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Trait;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What follows {@code groupBy}, {@code groupByKey}, {@code na} and {@code stat}. */
final class GroupCalls {
  private final Machine machine;
  private final Arguments arguments;
  private final Shipping shipping;
  private final DataCalls common;

  GroupCalls(Machine machine, Arguments arguments, Shipping shipping, DataCalls common) {
    this.machine = machine;
    this.arguments = arguments;
    this.shipping = shipping;
    this.common = common;
  }

  @Nullable Value call(Receiver kind, SparkApi.Method method, Invocation call) {
    if (call.receiver() instanceof Grouped grouped) {
      return grouped(grouped, method, call);
    }
    if (!(call.receiver() instanceof Handle handle && handle.subject() instanceof Data input)) {
      return null;
    }
    Span at = call.span();
    if (kind == Receiver.KEYED) {
      List<Shipping.Shipped> functions =
          call.arguments().stream()
              .filter(shipping::isFunction)
              .map(
                  function ->
                      shipping.ship(
                          function,
                          call,
                          method.has(Trait.PER_PARTITION),
                          groupSamples(input, call),
                          null))
              .toList();
      return method.operation() == Operation.APPLY
          ? common.step(input, method, call, functions, new Unknown(HostType.UNKNOWN, 0, at))
          : method.operation() != Operation.SELF
              ? null
              : call.name().equals("mapValues") ? withUnknownValues(input.plan(), at) : handle;
    }
    return switch (method.operation()) {
      case ACTION -> {
        // corr and cov take two columns, and the other statistics one or a list.
        int count = call.name().equals("corr") || call.name().equals("cov") ? 2 : 1;
        List<Value> named =
            call.arguments().stream()
                .limit(count)
                .filter(each -> !(each instanceof Column))
                .toList();
        machine
            .job()
            .emit(
                new Event.ColumnsNamed(
                    machine.job().site(at), input.plan(), arguments.names(named, at)));
        yield common.call(input, method, call);
      }
      case FILL_NULLS -> fill(input.plan(), call);
      case DROP_NULLS -> {
        boolean hasHow = call.count() > 0 && !(call.argument(0) instanceof Mutable);
        boolean any =
            !hasHow || call.argument(0).asString().filter("any"::equalsIgnoreCase).isPresent();
        yield Data.ofRows(
            machine
                .job()
                .plan(
                    new Step.DropNulls(any, arguments.columns(call, hasHow ? 1 : 0)),
                    at,
                    input.plan()));
      }
      default -> common.call(input, method, call);
    };
  }

  /** A group's key and rows, for the functions that take both. */
  private static List<Value> groupSamples(Data input, Invocation call) {
    return call.name().contains("apGroups")
        ? List.of(new Unknown(HostType.UNKNOWN, 0, call.span()), Value.Items.any(input.element()))
        : List.of();
  }

  private static Value withUnknownValues(Plan plan, Span at) {
    return new Handle(Receiver.KEYED, new Data(plan, new Unknown(HostType.UNKNOWN, 0, at)));
  }

  private Value fill(Plan input, Invocation call) {
    Span at = call.span();
    if (!(call.argument(0) instanceof Mutable map)) {
      return Data.ofRows(
          machine
              .job()
              .plan(
                  new Step.FillNulls(
                      arguments.literal(call.argument(0), call.spanOf(0)),
                      arguments.columns(call, 1)),
                  at,
                  input));
    }
    Entries entries = Arguments.entries(map);
    Plan plan =
        entries.complete()
            ? input
            : machine
                .job()
                .plan(
                    new Step.FillNulls(Expr.Unknown.at(at), List.of(new Expr.UnknownList(at))),
                    at,
                    input);
    for (Map.Entry<String, Value> entry : entries.known().entrySet()) {
      Expr column =
          entry.getValue() instanceof Unknown
              ? Expr.Unknown.at(at)
              : Arguments.named(entries.key(entry.getKey()), null);
      plan =
          machine
              .job()
              .plan(
                  new Step.FillNulls(arguments.literal(entry.getValue(), at), List.of(column)),
                  at,
                  plan);
    }
    return Data.ofRows(plan);
  }

  private @Nullable Value grouped(Grouped grouped, SparkApi.Method method, Invocation call) {
    Span at = call.span();
    return switch (method.operation()) {
      case AGGREGATE ->
          aggregate(
              grouped,
              call.argument(0) instanceof Mutable map && map.content() instanceof Entries entries
                  ? byName(entries, at)
                  : arguments.columns(call, 0));
      case COUNT ->
          aggregate(
              grouped,
              List.of(
                  Expr.Alias.of(
                      Expr.Call.of("count", at, Expr.Literal.of(1, Span.NONE)),
                      new Name("count", at))));
      case AGGREGATE_EACH ->
          aggregate(
              grouped,
              call.count() == 0
                  ? List.of(new Expr.UnknownList(at))
                  : arguments.columns(call, 0).stream()
                      .map(
                          column ->
                              column instanceof Expr.UnknownList
                                  ? column
                                  : Expr.Call.of(method.detail(), at, column))
                      .toList());
      case PIVOT -> {
        List<Expr> values = arguments.each(call, 1, arguments::literal);
        yield new Grouped(
            grouped.input(),
            grouped.keys(),
            grouped.grouping(),
            arguments.column(call.argument(0), at),
            values.stream().allMatch(Expr.Literal.class::isInstance) ? values : List.of(),
            grouped.span());
      }
      case GROUP_BY_KEY -> withUnknownValues(grouped.input(), at);
      default -> null;
    };
  }

  /** {@code agg(Map)}, whose columns come in no known order. */
  private static List<Expr> byName(Entries functions, Span at) {
    Optional<String> only =
        functions.complete() && functions.known().size() == 1
            ? functions.known().values().iterator().next().asString()
            : Optional.empty();
    String column = functions.known().keySet().stream().findFirst().orElse("*");
    return List.of(
        only.isEmpty() || column.equals("*")
            ? new Expr.UnknownList(at)
            : Expr.Call.of(
                only.get().toLowerCase(Locale.ROOT),
                at,
                Arguments.named(functions.key(column), null)));
  }

  private Value aggregate(Grouped grouped, List<Expr> aggregates) {
    Expr pivot = grouped.pivot();
    Step step =
        pivot != null
            ? new Step.Pivot(grouped.keys(), pivot, grouped.pivotValues(), aggregates)
            : new Step.Aggregate(
                grouped.keys(),
                Stream.concat(grouped.keys().stream(), aggregates.stream()).toList(),
                grouped.grouping());
    return Data.ofRows(machine.job().plan(step, grouped.span(), grouped.input()));
  }
}
