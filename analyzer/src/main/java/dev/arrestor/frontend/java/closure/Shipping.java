package dev.arrestor.frontend.java.closure;

import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.syntax.MethodDecl;
import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Created;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Lambda;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.ClosureEvent;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Closure;
import dev.arrestor.model.plan.Translation;
import dev.arrestor.model.source.Span;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the functions that Spark ships to executors, and describes them to the model. */
public final class Shipping {
  /** {@code result} stands for anything that the function returns. */
  public record Shipped(Closure closure, Value result) {}

  private static final Set<String> TAKE_COMPARATORS =
      Set.of("max", "min", "top", "takeOrdered", "sortByKey", "repartitionAndSortWithinPartitions");

  private final Machine machine;

  public Shipping(Machine machine) {
    this.machine = machine;
  }

  public boolean isFunction(Value value) {
    if (value instanceof Instance object) {
      MethodDecl method = machine.functionalMethod(object.declaration());
      return method != null && List.of("call", "process", "compare").contains(method.name());
    }
    return value instanceof Lambda
        || SparkApi.isFunctionInterface(value.type().name())
        || (value instanceof Created && value.type().name().endsWith("Comparator"))
        || Comparators.holdsPlainLambda(value, machine);
  }

  /** {@code samples} stand for its first arguments. Items become an iterator over them. */
  public Shipped ship(
      Value function,
      Invocation call,
      boolean perPartition,
      List<Value> samples,
      @Nullable Translation body) {
    JobBuilder job = machine.job();
    Span at = call.span();
    Span written =
        function instanceof Lambda lambda
            ? lambda.code().span()
            : function instanceof Instance object && object.isSeenBuilt()
                ? object.born().span()
                : at;
    List<Closure.Capture> captures =
        isPlainComparator(function, call)
            ? List.of(
                new Closure.Capture("the comparator", Comparators.TYPE, true, written, List.of()))
            : machine.unwatched(() -> new Captures(machine).of(function, written));
    int id = job.nextId();
    Value result =
        machine.under(
            new Frame.Executor(id, call.name(), perPartition, at),
            false,
            () -> {
              List<Value> arguments =
                  samples.stream()
                      .map(
                          sample ->
                              sample instanceof Items rows
                                  ? machine.values().sequence(JavaTypes.STREAM, rows, true, at)
                                  : machine.values().another(sample, at))
                      .toList();
              return machine.apply(function, arguments, at);
            });
    machine.values().escaping().useCounts(result, Event.Usage.NUMBER, at);
    Closure closure =
        new Closure(
            id,
            written,
            captures,
            result instanceof Created made && made.type().arguments().isEmpty()
                ? made.type()
                : Bodies.resultType(function, machine),
            body);
    job.emit(new ClosureEvent.Shipped(job.site(at), closure, call.name()));
    return new Shipped(closure, result);
  }

  private boolean isPlainComparator(Value function, Invocation call) {
    return TAKE_COMPARATORS.contains(call.name())
        && (Comparators.isPlainLambda(function) || Comparators.holdsPlainLambda(function, machine));
  }
}
