package dev.arrestor.facts.closure;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.ClosureEvent.SparkUse;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import java.util.List;
import java.util.stream.Stream;

/** The paths of shared code that executors could take, but that are there for the driver. */
public final class DriverPaths {
  private DriverPaths() {}

  /** A helper's branch may be there for other callers. */
  public static boolean mayInclude(SparkUse use) {
    List<Frame> frames = Executors.framesInFunction(use);
    return frames.stream()
            .anyMatch(
                frame -> frame instanceof Frame.Initializer || frame instanceof Frame.Callback)
        || (frames.stream().anyMatch(Frame.Call.class::isInstance) && tests(use) > 0);
  }

  /** Whether there is a sign that no executor gets this far. */
  public static boolean includes(Facts facts, SparkUse use) {
    return driverCameFirst(facts, use)
        || (isOfData(use) && tests(use) > 1 && isFoundThere(facts, use));
  }

  public static boolean isOfData(SparkUse use) {
    return use.type().equals("Dataset") || use.type().equals("RDD");
  }

  /** As in a lazy getter, whose value the executors then find already there. */
  private static boolean driverCameFirst(Facts facts, SparkUse use) {
    return Stream.concat(
            facts.job().plans().stream().map(Plan::site),
            facts.events(Event.Action.class).stream().map(Event::site))
        .anyMatch(site -> site.span().equals(use.site().span()) && site.mayPrecede(use.site()));
  }

  /**
   * The function meets data that the driver was not seen to hand over, as in an object that holds
   * either a list or an RDD and tests which.
   */
  private static boolean isFoundThere(Facts facts, SparkUse use) {
    return facts.steps(Step.Unknown.class).stream()
        .map(node -> node.plan().site())
        .anyMatch(
            found ->
                found.mayPrecede(use.site())
                    && found.flow().innermost(Frame.Executor.class).equals(Executors.running(use)));
  }

  private static long tests(SparkUse use) {
    return Executors.framesInFunction(use).stream().filter(Executors::isTest).count();
  }
}
