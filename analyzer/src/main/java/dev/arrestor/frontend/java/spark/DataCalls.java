package dev.arrestor.frontend.java.spark;

import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.java.api.Operation;
import dev.arrestor.frontend.java.api.Receiver;
import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.closure.Bodies;
import dev.arrestor.frontend.java.closure.Shipping;
import dev.arrestor.frontend.java.udf.Translator;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Labels;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.SparkValue.Column;
import dev.arrestor.frontend.java.value.SparkValue.Count;
import dev.arrestor.frontend.java.value.SparkValue.Data;
import dev.arrestor.frontend.java.value.SparkValue.Encoding;
import dev.arrestor.frontend.java.value.SparkValue.Handle;
import dev.arrestor.frontend.java.value.SparkValue.Row;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Constant;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Value.Symbol;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.ClosureEvent;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Closure;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Trait;
import dev.arrestor.model.plan.Translation;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.Encoder;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What Datasets and RDDs have in common: actions, caching, and steps known only by their traits.
 */
final class DataCalls {
  private static final Set<String> ONE_ROW =
      Set.of("first", "reduce", "treeReduce", "fold", "max", "min");

  private static final int FEW_ROWS = 30;

  private final Machine machine;
  private final Arguments arguments;
  private final Shipping shipping;
  private final RowCalls rows;

  DataCalls(Machine machine, Arguments arguments, Shipping shipping, RowCalls rows) {
    this.machine = machine;
    this.arguments = arguments;
    this.shipping = shipping;
    this.rows = rows;
  }

  @Nullable Value call(Data input, SparkApi.Method method, Invocation call) {
    JobBuilder job = machine.job();
    Span at = call.span();
    return switch (method.operation()) {
      case COUNT -> new Count(action(input, method, call));
      case ACTION -> result(action(input, method, call), input, call);
      case CACHE -> {
        String level =
            call.count() == 0
                ? null
                : call.argument(0) instanceof Symbol symbol ? symbol.name() : "";
        job.emit(new Event.Cache(job.site(at), input.plan(), level));
        noteElements(input, input.plan(), call, null);
        yield input;
      }
      case UNCACHE -> {
        job.emit(new Event.Uncache(job.site(at), input.plan()));
        yield input;
      }
      case REPARTITION -> repartition(input, call);
      case SPLIT -> {
        Items weights = machine.values().items(call.argument(0), at);
        List<Value> parts =
            weights.known().stream()
                .map(weight -> apply(input, method, call.with(input, List.of())))
                .toList();
        if (!weights.complete()) {
          machine.values().escaping().share(input, at);
        }
        yield machine
            .values()
            .sequence(
                input.type().array(),
                weights.complete() ? Items.of(parts) : Items.any(new Unknown(input.type(), 0, at)),
                true,
                at);
      }
      case APPLY, MAP, FLAT_MAP, FILTER -> apply(input, method, call);
      case SELF -> input;
      default -> null;
    };
  }

  Value apply(Data input, SparkApi.Method method, Invocation call) {
    boolean translates = method.operation() == Operation.FILTER;
    List<Shipping.Shipped> functions = ship(call, method, input.element(), translates);
    Value result = functions.isEmpty() ? unknownElement(call.span()) : functions.get(0).result();
    Value element =
        switch (method.operation()) {
          case MAP -> result;
          case FLAT_MAP -> machine.values().anyElement(result, call.span());
          default -> method.has(Trait.SAME_SCHEMA) ? input.element() : unknownElement(call.span());
        };
    return step(input, method, call, functions, element);
  }

  /** Ships every function among the arguments. The first gets the rows. */
  List<Shipping.Shipped> ship(
      Invocation call, SparkApi.Method method, Value element, boolean translates) {
    List<Shipping.Shipped> shipped = new ArrayList<>();
    boolean perPartition = method.has(Trait.PER_PARTITION);
    boolean takesRows = !method.has(Trait.REDUCES) && !call.name().contains("ggregate");
    for (Value argument : call.arguments()) {
      if (!shipping.isFunction(argument)) {
        continue;
      }
      Value rowsOrRow =
          perPartition ? new Items(List.of(), element, Frame.Over.PARTITION_ROWS) : element;
      Translation body =
          translates
              ? Bodies.of(argument, machine)
                  .map(code -> Bodies.taking(code, element.type()))
                  .flatMap(new Translator(machine.index())::filter)
                  .orElse(null)
              : null;
      List<Value> samples =
          call.name().endsWith("WithIndex")
              ? List.of(unknownElement(call.span()), rowsOrRow)
              : List.of(rowsOrRow);
      shipped.add(
          shipping.ship(
              argument,
              call,
              perPartition,
              takesRows && shipped.isEmpty() ? samples : List.of(),
              body));
    }
    return shipped;
  }

  /** A step that the model knows by its traits, whose rows are like {@code element}. */
  Data step(
      Data input,
      SparkApi.Method method,
      Invocation call,
      List<Shipping.Shipped> functions,
      Value element) {
    List<Plan> inputs = new ArrayList<>(List.of(input.plan()));
    List<Expr> others = new ArrayList<>();
    Encoding output = null;
    for (int i = 0; i < call.count(); i++) {
      Value argument =
          call.argument(i) instanceof Handle handle && handle.receiver() == Receiver.KEYED
              ? handle.subject()
              : call.argument(i);
      if (argument instanceof Data other) {
        inputs.add(other.plan());
      } else if (argument instanceof Encoding encoding) {
        output = encoding;
      } else if (argument instanceof Constant || argument instanceof Str) {
        others.add(arguments.literal(argument, call.spanOf(i)));
      } else if (!shipping.isFunction(argument)) {
        machine.values().escaping().share(argument, call.span());
        others.add(
            new Expr.UnknownValue(
                JavaTypes.sparkType(argument.type()), Labels.of(call.spanOf(i)), call.spanOf(i)));
      }
    }
    boolean needsSecond =
        method.has(Trait.JOINS)
            || call.name().startsWith("subtract")
            || call.name().equals("cogroup")
            || call.name().equals("zip");
    if (needsSecond && inputs.size() == 1) {
      inputs.add(arguments.plan(call.argument(0), input.plan().api(), call.spanOf(0)));
    }
    Step step =
        new Step.Apply(
            call.name(),
            method.traits(),
            functions.stream().map(Shipping.Shipped::closure).toList(),
            output == null ? null : output.encoder(),
            element.type(),
            others);
    Plan plan = machine.job().plan(step, input.plan().api(), call.span(), inputs);
    if (plan.isRdd()) {
      return new Data(plan, element);
    }
    if (output != null && output.encoder() instanceof Encoder.Rows encoder) {
      rows.given(element, encoder.schema(), Event.Carrier.ENCODER, call.span());
    }
    if (output != null) {
      return Data.encoded(plan, output);
    }
    return method.has(Trait.SUMMARISES)
        ? Data.ofRows(plan)
        : method.has(Trait.SAME_SCHEMA)
            ? input.as(plan)
            : new Data(plan, unknownElement(call.span()));
  }

  /**
   * Notes that Spark may serialize the RDD's elements here, and hash {@code key} if there is one.
   */
  void noteElements(Data input, Plan plan, Invocation call, @Nullable HostType key) {
    if (input.plan().isRdd()) {
      machine
          .job()
          .emit(
              new ClosureEvent.ElementsMoved(
                  machine.job().site(call.span()), plan, call.name(), input.element().type(), key));
    }
  }

  private Value repartition(Data input, Invocation call) {
    Value first = call.argument(0);
    boolean counted = call.count() > 0 && !(first instanceof Column || first instanceof Mutable);
    Expr partitions = counted ? arguments.literal(first, call.spanOf(0)) : null;
    boolean rdd = input.plan().isRdd();
    Step.Partitioning kind =
        call.name().equals("repartitionByRange")
            ? Step.Partitioning.RANGE
            : call.name().equals("coalesce") && (call.count() == 1 || call.argument(1).is(false))
                ? Step.Partitioning.COALESCE
                : Step.Partitioning.SHUFFLE;
    Plan plan =
        machine
            .job()
            .plan(
                new Step.Repartition(
                    kind, partitions, rdd ? List.of() : arguments.columns(call, counted ? 1 : 0)),
                input.plan().api(),
                call.span(),
                List.of(input.plan()));
    if (kind == Step.Partitioning.SHUFFLE) {
      noteElements(input, plan, call, null);
    }
    return input.as(plan);
  }

  private Event.Action action(Data input, SparkApi.Method method, Invocation call) {
    List<Closure> closures =
        ship(call, method, input.element(), false).stream().map(Shipping.Shipped::closure).toList();
    if (method.has(Trait.RETURNS_ROWS) || method.has(Trait.HASHES)) {
      HostType element = input.element().type();
      noteElements(
          input,
          input.plan(),
          call,
          !method.has(Trait.HASHES)
              ? null
              : call.name().contains("ByKey") ? element.argument(0) : element);
    }
    return machine
        .job()
        .emit(
            new Event.Action(
                machine.job().site(call.span()),
                input.plan(),
                call.name(),
                method.traits(),
                closures,
                machine.guards()));
  }

  private Value result(Event.Action action, Data input, Invocation call) {
    Values values = machine.values();
    Span at = call.whole();
    if (call.name().equals("isEmpty")) {
      return values.unknown(Value.BOOLEAN, at);
    }
    if (!action.has(Trait.RETURNS_ROWS)
        || call.name().endsWith("Async")
        || call.name().equals("collectAsMap")
        || call.name().equals("lookup")) {
      return values.unknown(at);
    }
    Value element = input.element();
    Value row =
        element instanceof Row
            ? element
            : element.type().equals(Value.STRING)
                ? values.hole(Text.Content.ROW_TEXT, at)
                : new Unknown(element.type(), 0, at);
    if (ONE_ROW.contains(call.name()) || (call.name().equals("head") && call.count() == 0)) {
      return values.another(row, at);
    }
    boolean isFew =
        action.has(Trait.PEEKS)
            || (input.plan().step() instanceof Step.Limit limit
                && limit.rows() != null
                && limit.rows() <= FEW_ROWS);
    Frame.Over over = isFew ? Frame.Over.ELEMENTS : Frame.Over.COLLECTED_ROWS;
    boolean isArray =
        !input.plan().isRdd() && !call.name().endsWith("List") && !call.name().endsWith("Iterator");
    Mutable sequence =
        values.sequence(
            isArray ? row.type().array() : JavaTypes.LIST,
            new Items(List.of(), row, over),
            true,
            at);
    machine
        .answers()
        .noteFetched(sequence, values.unknown(JavaTypes.INT, at), ofFetchedRows(action, call));
    return sequence;
  }

  /**
   * {@code take(n)} fetches the rows of {@code limit(n)}, and a test of their number is about
   * those.
   */
  private static Event.Action ofFetchedRows(Event.Action action, Invocation call) {
    if (!action.has(Trait.PEEKS)) {
      return action;
    }
    Plan whole = action.plan();
    Plan first =
        new Plan(
            new Step.Limit(call.argument(0).asLong()), List.of(whole), whole.api(), action.site());
    return new Event.Action(
        action.site(), first, action.method(), action.traits(), action.closures(), action.guards());
  }

  private static Value unknownElement(Span at) {
    return new Unknown(HostType.UNKNOWN, 0, at);
  }
}
