package dev.arrestor.frontend.java.spark;

import dev.arrestor.frontend.java.api.Operation;
import dev.arrestor.frontend.java.api.Receiver;
import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.closure.Bodies;
import dev.arrestor.frontend.java.closure.GroupUses;
import dev.arrestor.frontend.java.closure.PassedParts;
import dev.arrestor.frontend.java.closure.Shipping;
import dev.arrestor.frontend.java.udf.FunctionBody;
import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.SparkValue.Data;
import dev.arrestor.frontend.java.value.SparkValue.Handle;
import dev.arrestor.frontend.java.value.SparkValue.NewRow;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.ClassLiteral;
import dev.arrestor.frontend.java.value.Value.Created;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.ClosureEvent;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Options;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Sink;
import dev.arrestor.model.plan.Source;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Storage;
import dev.arrestor.model.plan.Trait;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.Encoder;
import dev.arrestor.model.type.HostType;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods of RDDs, of the context that makes them, and of DStreams. */
final class RddCalls {
  private static final int MAX_STEPS_AFTER_GROUPING = 4;

  private final Machine machine;
  private final Arguments arguments;
  private final Shipping shipping;
  private final DataCalls common;
  private final Set<Value> unfilledStreams = Collections.newSetFromMap(new IdentityHashMap<>());

  RddCalls(Machine machine, Arguments arguments, Shipping shipping, DataCalls common) {
    this.machine = machine;
    this.arguments = arguments;
    this.shipping = shipping;
    this.common = common;
  }

  @Nullable Value call(Data input, SparkApi.Method method, Invocation call) {
    Values values = machine.values();
    Span at = call.span();
    Value result =
        switch (method.operation()) {
          case MAP_VALUES -> {
            List<Shipping.Shipped> functions =
                common.ship(call, method, sample(input.element(), 1, at), false);
            Value mapped = resultOf(functions, at);
            yield common.step(
                input,
                method,
                call,
                functions,
                values.pair(
                    sample(input.element(), 0, at),
                    method.has(Trait.EXPANDS) ? values.anyElement(mapped, at) : mapped,
                    at));
          }
          case KEY_BY -> {
            List<Shipping.Shipped> functions = common.ship(call, method, input.element(), false);
            yield common.step(
                input,
                method,
                call,
                functions,
                values.pair(resultOf(functions, at), input.element(), at));
          }
          case KEYS -> common.step(input, method, call, List.of(), sample(input.element(), 0, at));
          case VALUES ->
              common.step(input, method, call, List.of(), sample(input.element(), 1, at));
          case BY_KEY -> byKey(input, method, call);
          case SET_OPERATION -> {
            boolean unites = call.name().equals("union");
            Plan other = arguments.plan(call.argument(0), Plan.Api.RDD, call.spanOf(0));
            Plan plan =
                rdd(
                    new Step.SetOperation(
                        unites ? Step.SetKind.UNION : Step.SetKind.INTERSECT,
                        unites,
                        Step.Matching.BY_POSITION),
                    at,
                    input.plan(),
                    other);
            if (!unites) {
              common.noteElements(input, plan, call, input.element().type());
            }
            yield new Data(plan, new Unknown(input.element().type(), 0, at));
          }
          case DISTINCT -> {
            Plan plan = rdd(new Step.Distinct(List.of(), false), at, input.plan());
            common.noteElements(input, plan, call, input.element().type());
            yield input.as(plan);
          }
          case SAVE -> save(input, method, call);
          case CONTEXT -> Handle.CONTEXT;
          default -> common.call(input, method, call);
        };
    if (method.operation() == Operation.APPLY
        && method.has(Trait.SHUFFLES)
        && result instanceof Data moved) {
      common.noteElements(
          input, moved.plan(), call, method.has(Trait.HASHES) ? input.element().type() : null);
    }
    if (call.count() > 0 && shipping.isFunction(call.argument(0))) {
      describeFunction(input, method, call, result);
    }
    return result;
  }

  @Nullable Value context(SparkApi.Method method, Invocation call) {
    Span at = call.span();
    return switch (method.operation()) {
      case LOAD -> load(method, call);
      case LOCAL -> {
        Items items =
            call.count() == 0 ? Items.of(List.of()) : machine.values().items(call.argument(0), at);
        Plan plan =
            rdd(
                new Step.Local(
                    new Encoder.Unknown(at),
                    items.complete() ? Long.valueOf(items.known().size()) : null,
                    List.of()),
                at);
        boolean madeRows =
            items.known().stream().anyMatch(NewRow.class::isInstance)
                || items.rest() instanceof NewRow;
        Value any = machine.values().anyElement(items, at);
        Data result = new Data(plan, madeRows ? any : new Unknown(any.type(), 0, at));
        common.noteElements(result, plan, call, null);
        yield result;
      }
      case SET_OPERATION -> {
        List<Plan> parts =
            arguments.spread(call.arguments(), at).stream()
                .map(part -> arguments.plan(part, Plan.Api.RDD, at))
                .toList();
        yield parts.stream()
            .reduce(
                (left, right) ->
                    rdd(
                        new Step.SetOperation(Step.SetKind.UNION, true, Step.Matching.BY_POSITION),
                        at,
                        left,
                        right))
            .map(plan -> new Data(plan, new Unknown(HostType.UNKNOWN, 0, at)))
            .orElse(null);
      }
      case BROADCAST -> new Handle(Receiver.BROADCAST, new Unknown(call.argument(0).type(), 0, at));
      default -> null;
    };
  }

  /** A DStream's pipeline is not modelled, but its functions run all the same. */
  Value stream(SparkApi.Method method, Invocation call) {
    Span at = call.span();
    if (method.operation() == Operation.EACH_BATCH) {
      machine.under(
          new Frame.EachBatch(at),
          false,
          () -> {
            Value batch =
                machine.values().unknown(SparkApi.type(Receiver.RDD), at, Step.Gap.ORIGIN);
            // The first output operation of a cached stream fills each batch's cache.
            if (unfilledStreams.remove(call.receiver()) && batch instanceof Data rows) {
              machine.job().emit(new Event.Cache(machine.job().site(at), rows.plan(), ""));
            }
            machine
                .values()
                .escaping()
                .share(machine.apply(call.argument(0), List.of(batch), at), at);
            return Values.NULL;
          });
    } else if (method.operation() == Operation.CACHE) {
      unfilledStreams.add(call.receiver());
    } else {
      call.arguments().stream()
          .filter(shipping::isFunction)
          .forEach(
              function ->
                  shipping.ship(function, call, method.has(Trait.PER_PARTITION), List.of(), null));
    }
    return call.receiver();
  }

  /**
   * Notes what the call's function does with groups, and which parts of an element it passes on.
   */
  private void describeFunction(
      Data input, SparkApi.Method method, Invocation call, @Nullable Value result) {
    FunctionBody body = Bodies.of(call.argument(0), machine).orElse(null);
    if (body == null || body.names().size() != 1 || method.has(Trait.PER_PARTITION)) {
      return;
    }
    Site site = machine.job().site(call.span());
    if (mayHoldGroups(input.plan())) {
      boolean inPair =
          method.operation() != Operation.MAP_VALUES
              && !(input.plan().step() instanceof Step.Apply last
                  && last.method().equals("values"));
      GroupUses.Use use = GroupUses.of(body, inPair, machine.index());
      if (use != GroupUses.Use.WHOLE) {
        machine
            .job()
            .emit(new ClosureEvent.GroupsSpared(site, input.plan(), use == GroupUses.Use.REDUCED));
      }
    }
    List<Integer> parts = method.operation() == Operation.MAP ? PassedParts.of(body) : List.of();
    if (result instanceof Data mapped && parts.stream().anyMatch(part -> part >= 0)) {
      machine.job().emit(new ClosureEvent.PartsPassedOn(site, mapped.plan(), parts));
    }
  }

  private static boolean mayHoldGroups(Plan plan) {
    return Stream.iterate(plan, each -> each.inputs().size() == 1, Plan::input)
        .limit(MAX_STEPS_AFTER_GROUPING)
        .anyMatch(each -> each.step() instanceof Step.Apply step && step.has(Trait.GROUPS));
  }

  private Value byKey(Data input, SparkApi.Method method, Invocation call) {
    Span at = call.span();
    List<Shipping.Shipped> functions = common.ship(call, method, input.element(), false);
    Value key =
        call.name().equals("groupBy") ? resultOf(functions, at) : sample(input.element(), 0, at);
    Value value =
        method.has(Trait.SAME_SCHEMA)
            ? new Unknown(input.element().type().argument(1), 0, at)
            : new Unknown(HostType.UNKNOWN, 0, at);
    Data result =
        common.step(
            input,
            method,
            call,
            functions,
            machine.values().pair(new Unknown(key.type(), 0, at), value, at));
    boolean partitionsItself =
        call.arguments().stream()
            .anyMatch(
                argument ->
                    !shipping.isFunction(argument)
                        && (argument instanceof Instance
                            || (argument instanceof Unknown
                                && !JavaTypes.isNumber(argument.type())
                                && !(method.has(Trait.REDUCES) && call.count() == 1))
                            || (argument instanceof Created
                                && !argument.type().simpleName().equals("HashPartitioner"))));
    // An aggregation shuffles what it has combined, not the values that it was given.
    Data shuffled = method.has(Trait.REDUCES) ? new Data(input.plan(), result.element()) : input;
    common.noteElements(shuffled, result.plan(), call, partitionsItself ? null : key.type());
    if (call.argument(0) instanceof Data other) {
      common.noteElements(other, result.plan(), call, null);
    }
    return result;
  }

  private Value load(SparkApi.Method method, Invocation call) {
    Span at = call.span();
    boolean hasPath = !call.name().endsWith("RDD");
    Source source =
        new Source(
            hasPath ? Storage.FILES : Storage.OTHER,
            method.detail().toLowerCase(Locale.ROOT),
            hasPath ? List.of(arguments.text(call.argument(0))) : List.of(),
            null,
            Options.NONE,
            false,
            method.traits(),
            null,
            0);
    List<HostType> classes =
        call.arguments().stream()
            .filter(ClassLiteral.class::isInstance)
            .map(each -> ((ClassLiteral) each).of())
            .toList();
    HostType element =
        method.detail().equals("text")
            ? Value.STRING
            : classes.size() < 2
                ? HostType.UNKNOWN
                : HostType.of(
                    JavaTypes.PAIR,
                    classes.get(classes.size() - 2),
                    classes.get(classes.size() - 1));
    return new Data(machine.job().read(source, Plan.Api.RDD, at), new Unknown(element, 0, at));
  }

  private Value save(Data input, SparkApi.Method method, Invocation call) {
    boolean hasPath = call.name().endsWith("File");
    Sink sink =
        Sink.plain(
            hasPath ? Storage.FILES : Storage.OTHER,
            method.detail().toLowerCase(Locale.ROOT),
            hasPath ? arguments.text(call.argument(0)) : null,
            Sink.Mode.ERROR_IF_EXISTS);
    if (call.name().equals("saveAsObjectFile")) {
      common.noteElements(input, input.plan(), call, null);
    }
    machine
        .job()
        .emit(new Event.Write(machine.job().site(call.span()), input.plan(), sink, List.of()));
    return Values.NULL;
  }

  /** The stand-in for one side of any pair. */
  private static Value sample(Value pair, int side, Span at) {
    return pair instanceof Created made && made.arguments().size() == 2
        ? made.arguments().get(side)
        : new Unknown(pair.type().argument(side), 0, at);
  }

  private static Value resultOf(List<Shipping.Shipped> functions, Span at) {
    return functions.isEmpty() ? new Unknown(HostType.UNKNOWN, 0, at) : functions.get(0).result();
  }

  private Plan rdd(Step step, Span at, Plan... inputs) {
    return machine.job().plan(step, Plan.Api.RDD, at, List.of(inputs));
  }
}
