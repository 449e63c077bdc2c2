package dev.arrestor.facts.closure;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.rows.Bound;
import dev.arrestor.facts.rows.Bounds;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.ClosureEvent;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Closure;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which code of a job runs on executors, and for which function. */
public final class Executors {
  private final Map<Integer, Closure> closures = new HashMap<>();
  private final Map<Integer, List<Plan>> steps = new HashMap<>();

  private Executors(Facts facts) {
    facts
        .events(ClosureEvent.Shipped.class)
        .forEach(shipped -> closures.put(shipped.closure().id(), shipped.closure()));
    for (Facts.Node<Step.Apply> node : facts.steps(Step.Apply.class)) {
      node.step().closures().forEach(closure -> note(closure, node.plan()));
    }
    facts
        .expressions(Expr.UdfCall.class)
        .forEach(use -> note(use.expr().udf().function(), use.plan()));
  }

  public static Executors of(Facts facts) {
    return facts.shared(Executors.class, Executors::new);
  }

  public static Optional<Frame.Executor> running(Event event) {
    return event.site().flow().innermost(Frame.Executor.class);
  }

  /**
   * Whether it surely runs on the driver. A function that is handed to unknown code may run
   * anywhere.
   */
  public static boolean onDriver(Event event) {
    return running(event).isEmpty() && !event.site().flow().isIn(Frame.Callback.class);
  }

  /** The frames between the start of the shipped function and the event, innermost first. */
  public static List<Frame> framesInFunction(Event event) {
    return event.site().flow().frames().stream()
        .takeWhile(frame -> !(frame instanceof Frame.Executor))
        .toList();
  }

  /** Whether executors run it for each of many rows, not once for a partition. */
  public static boolean runsForEachRow(Facts facts, Event event) {
    return running(event)
        .filter(executor -> !getsOneRow(facts, executor))
        .filter(
            executor ->
                !executor.perPartition()
                    || framesInFunction(event).stream()
                        .anyMatch(
                            frame ->
                                frame instanceof Frame.Loop loop
                                    && loop.over() == Frame.Over.PARTITION_ROWS))
        .isPresent();
  }

  /** Whether code gets here only by one outcome of a condition. */
  static boolean isTest(Frame frame) {
    return frame instanceof Frame.Branch || frame instanceof Frame.Past;
  }

  public static boolean mayHoldLock(Facts facts, Event event) {
    return framesInFunction(event).stream().anyMatch(Frame.Synchronized.class::isInstance)
        || facts.events(ClosureEvent.LibraryCall.class).stream()
            .anyMatch(
                call ->
                    call.type().startsWith("java.util.concurrent.locks.")
                        && running(call).equals(running(event))
                        && call.site().mayPrecede(event.site()));
  }

  public Optional<Closure> closure(Frame.Executor executor) {
    return Optional.ofNullable(closures.get(executor.closure()));
  }

  /** The transformations that run the function. None, if it belongs to an action. */
  public List<Plan> transformations(Frame.Executor executor) {
    return steps.getOrDefault(executor.closure(), List.of());
  }

  /** The actions and writes that run the function, or a transformation that has it. */
  static List<Event.Run> runs(Facts facts, Frame.Executor executor) {
    List<Plan> steps = of(facts).transformations(executor);
    return facts.events(Event.Run.class).stream()
        .filter(
            run ->
                (run instanceof Event.Action action && takes(action, executor))
                    || steps.stream().anyMatch(run.plan().lineage()::contains))
        .toList();
  }

  private static boolean takes(Event.Action action, Frame.Executor executor) {
    return action.closures().stream().anyMatch(function -> function.id() == executor.closure());
  }

  private static boolean getsOneRow(Facts facts, Frame.Executor executor) {
    List<Plan> inputs =
        Stream.concat(
                of(facts).transformations(executor).stream().map(Plan::input),
                facts.events(Event.Action.class).stream()
                    .filter(action -> takes(action, executor))
                    .map(Event.Action::plan))
            .toList();
    return !inputs.isEmpty() && inputs.stream().allMatch(input -> hasOneRowPerTask(facts, input));
  }

  private static boolean hasOneRowPerTask(Facts facts, Plan plan) {
    return (plan.step() instanceof Step.Apply apply && apply.method().equals("glom"))
        || Bounds.of(facts).get(plan).equals(new Bound.AtMost(1L));
  }

  private void note(Closure closure, @Nullable Plan plan) {
    if (plan != null) {
      steps.computeIfAbsent(closure.id(), unused -> new ArrayList<>()).add(plan);
    }
  }
}
