package dev.arrestor.facts.closure;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.run.Escapes;
import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.ClosureEvent.Access;
import dev.arrestor.model.job.ClosureEvent.StateUse;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.job.Job;
import dev.arrestor.model.job.Program;
import dev.arrestor.model.source.Span;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Who sets each static field, in all the jobs of the program. */
public final class Statics {
  private static final int FALSE_ARM = 1;

  private final Map<String, Map<Span, StateUse>> setByDriver = new HashMap<>();
  private final Set<String> setElsewhere = new HashSet<>();

  /** A field's key, followed by the name of a method that sets it or calls one that does. */
  private final Set<String> setters = new HashSet<>();

  private Statics(Program program) {
    for (Job job : program.jobs()) {
      for (StateUse use : job.events(StateUse.class)) {
        if (!use.state().isStatic() || !writes(use)) {
          continue;
        }
        if (Executors.onDriver(use) && !runsOnClassLoad(use)) {
          setByDriver
              .computeIfAbsent(use.state().key(), unused -> new LinkedHashMap<>())
              .putIfAbsent(use.site().span(), use);
          Stream.concat(Stream.of(job.name()), methods(use.site().flow().frames()))
              .forEach(method -> setters.add(use.state().key() + method));
        } else if (!runsOnClassLoad(use)
            || use.site().flow().isIn(Frame.Call.class)
            || use.access() == Access.CHANGE) {
          setElsewhere.add(use.state().key());
        }
      }
    }
  }

  public static Statics of(Facts facts) {
    return facts.sharedByAllJobs(Statics.class, Statics::new);
  }

  public static boolean writes(StateUse use) {
    return use.access() == Access.ASSIGN || use.access() == Access.CHANGE;
  }

  /** Each executor loads classes anew, but gets objects without running their constructors. */
  private static boolean runsOnClassLoad(StateUse use) {
    return use.site().flow().frames(Frame.Initializer.class).stream()
        .anyMatch(Frame.Initializer::isStatic);
  }

  /** Whether the function reads the field itself. What it captures instead is a copy. */
  public static boolean isReachedByName(Facts facts, StateUse use) {
    return facts.events(StateUse.class).stream()
        .anyMatch(
            read ->
                read.access() == Access.READ
                    && read.state().key().equals(use.state().key())
                    && Executors.running(read).equals(Executors.running(use)));
  }

  /** Where the driver sets the field, if nothing that runs on executors ever does. */
  public Optional<StateUse> setOnlyByDriver(Facts facts, StateUse read) {
    String key = read.state().key();
    // An accessor that sets the field on the driver's first use does so on an executor's too.
    boolean setsItself =
        methods(Executors.framesInFunction(read))
            .anyMatch(method -> setters.contains(key + method));
    return setsItself || setElsewhere.contains(key)
        ? Optional.empty()
        : setByDriver.getOrDefault(key, Map.of()).values().stream()
            .filter(set -> mayConcern(facts, set.site().span(), read))
            .findFirst();
  }

  /** Another job may run first. Within the read's own job, the field must be set in time. */
  private static boolean mayConcern(Facts facts, Span set, StateUse read) {
    List<Site> places =
        facts.events(StateUse.class).stream()
            .filter(use -> writes(use) && use.site().span().equals(set))
            .map(StateUse::site)
            .toList();
    return places.isEmpty() || places.stream().anyMatch(place -> mayAffect(facts, place, read));
  }

  private static boolean mayAffect(Facts facts, Site set, StateUse read) {
    Flow reading = read.site().flow();
    return shareALoop(set.flow(), reading)
        || !(set.flow().excludes(reading)
            || isFallbackFor(reading, set.flow())
            || isOverBy(facts, read, set));
  }

  /** Whether the function has run for the last time when the driver sets the field. */
  private static boolean isOverBy(Facts facts, StateUse read, Site set) {
    Frame.Executor function = Executors.running(read).orElseThrow();
    List<Event.Run> runs = Executors.runs(facts, function);
    return !runs.isEmpty()
        && runs.stream().allMatch(run -> endsBefore(run, set))
        && Executors.of(facts).transformations(function).stream()
            .noneMatch(Escapes.of(facts)::includes);
  }

  private static boolean endsBefore(Event.Run run, Site set) {
    Flow flow = run.site().flow();
    boolean goesOn =
        flow.isIn(Frame.EachBatch.class)
            || flow.isIn(Frame.Callback.class)
            || (run instanceof Event.Write write && write.sink().streaming());
    return !goesOn && run.site().order() < set.order() && !shareALoop(flow, set.flow());
  }

  private static boolean shareALoop(Flow one, Flow other) {
    return !Collections.disjoint(loops(one), loops(other));
  }

  private static List<Integer> loops(Flow place) {
    return place.frames(Frame.Loop.class).stream().map(Frame.Loop::id).toList();
  }

  /**
   * As in {@code if (!load()) compute()}, where {@code load} may return before it sets anything.
   */
  private static boolean isFallbackFor(Flow reading, Flow setting) {
    List<Frame> frames = setting.frames();
    return reading.frames(Frame.Branch.class).stream()
        .filter(branch -> branch.arm() == FALSE_ARM)
        .anyMatch(
            branch ->
                frames.stream()
                    .dropWhile(frame -> !Executors.isTest(frame))
                    .anyMatch(
                        frame ->
                            frame instanceof Frame.Call call
                                && branch.span().contains(call.span())));
  }

  private static Stream<String> methods(List<Frame> frames) {
    return frames.stream()
        .filter(Frame.Call.class::isInstance)
        .map(frame -> ((Frame.Call) frame).method());
  }
}
