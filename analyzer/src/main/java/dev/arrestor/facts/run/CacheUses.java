package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.job.Program;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Storage;
import dev.arrestor.model.source.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What becomes of each call that caches a plan. */
public final class CacheUses {
  public enum Fate {
    NEVER_USED,
    RELEASED_BEFORE_USE,
    USED_ONCE,
    /** It is read more than once, or may be by code that is out of sight. */
    USEFUL
  }

  /** The jobs in which each place caches, and whether any of them gains by it. */
  private record Everywhere(Map<Span, Set<Integer>> jobs, Map<Span, Boolean> useful) {}

  private final Facts facts;
  private final Caching caching;
  private final Evaluations evaluations;

  private CacheUses(Facts facts) {
    this.facts = facts;
    caching = Caching.of(facts);
    evaluations = Evaluations.of(facts);
  }

  public static CacheUses of(Facts facts) {
    return facts.shared(CacheUses.class, CacheUses::new);
  }

  /** A call in a helper is useful if it is so for any caller. */
  public Fate fate(Event.Cache cache) {
    Fate here = fateHere(cache);
    return here == Fate.USEFUL || isUsefulAnywhere(cache.site().span()) ? Fate.USEFUL : here;
  }

  /** The runs that read the plan while this call may hold it in the cache. */
  public List<Event.Run> readers(Event.Cache cache) {
    return evaluations.runs().stream()
        .filter(run -> caching.mayHold(cache, run.site()) && reads(run, cache) > 0)
        .toList();
  }

  /** Whether a run does its costly work before it is cached, or after it is released. */
  public boolean isMisplaced(Event.Cache cache) {
    List<Event.Run> readers = readers(cache);
    return evaluations.runs().stream()
        .anyMatch(
            run ->
                !readers.contains(run)
                    && reads(run, cache) > 0
                    && !Repeats.of(facts).usesCache(run)
                    && !Repeats.of(facts).costlyWork(run).isEmpty());
  }

  /** Whether another run repeats costly work of its reader, which an earlier cache would spare. */
  public boolean isTooFarDown(Event.Cache cache) {
    Repeats repeats = Repeats.of(facts);
    return readers(cache).stream()
        .anyMatch(
            reader ->
                evaluations.runs().stream()
                    .anyMatch(
                        other ->
                            !repeats.overlap(reader, other).isEmpty()
                                || !repeats.overlap(other, reader).isEmpty()));
  }

  private Fate fateHere(Event.Cache cache) {
    List<Event.Run> readers = readers(cache);
    if (isSharedWithOthers(cache, readers) || isCarried(cache.plan())) {
      return Fate.USEFUL;
    }
    for (Event.Run run : readers) {
      if (reads(run, cache) > 1
          || isRepeated(run, cache)
          || readers.stream()
              .anyMatch(other -> other.site().mayPrecede(run.site()) || mayFailInto(other, run))) {
        return Fate.USEFUL;
      }
    }
    if (!readers.isEmpty()) {
      return Fate.USED_ONCE;
    }
    return caching.releases(cache).isEmpty() ? Fate.NEVER_USED : Fate.RELEASED_BEFORE_USE;
  }

  /** A run that fails may have filled the cache for the one in its {@code catch}. */
  private static boolean mayFailInto(Event.Run attempt, Event.Run fallback) {
    List<Frame.Try> tries = attempt.site().flow().frames(Frame.Try.class);
    return fallback.site().flow().frames(Frame.Catch.class).stream()
        .anyMatch(handler -> tries.contains(new Frame.Try(handler.id())));
  }

  /** A stream rereads what it joins for each micro-batch, and an old Spark what it checkpoints. */
  private boolean isRepeated(Event.Run run, Event.Cache cache) {
    Site made = caching.releases(cache).isEmpty() ? cache.plan().site() : cache.site();
    return (run instanceof Event.Write write && write.sink().streaming())
        || (run instanceof Event.Action action && action.method().equals("checkpoint"))
        || Loops.repeaters(run.site()).stream()
            .anyMatch(frame -> !Loops.isUnder(frame, made) || !Loops.isUnder(frame, cache.site()))
        || run.plan().lineage().stream().anyMatch(plan -> takesInEachRound(plan, cache));
  }

  /** Whether a loop builds this step over the cached rows again and again, for one larger plan. */
  private boolean takesInEachRound(Plan plan, Event.Cache cache) {
    Frame.Loop loop = plan.site().flow().innermost(Frame.Loop.class).orElse(null);
    if (loop == null
        || loop.unrolled()
        || plan.step() instanceof Step.Carried
        || Loops.isUnder(loop, cache.site())) {
      return false;
    }
    return plan.inputs().stream()
        .filter(input -> !Loops.isUnder(loop, input.site()))
        .flatMap(input -> input.lineage().stream())
        .anyMatch(each -> Equivalence.of(facts).same(each, cache.plan()));
  }

  /** A choice caches one of its inputs, which may also be used directly. */
  private int reads(Event.Run run, Event.Cache cache) {
    Plan plan = Equivalence.of(facts).representative(cache.plan());
    Stream<Plan> alternatives =
        plan.step() instanceof Step.Choice ? plan.inputs().stream() : Stream.of();
    return Stream.concat(Stream.of(plan), alternatives)
        .mapToInt(each -> evaluations.reads(run, each))
        .max()
        .orElseThrow();
  }

  /** A table is cached for the whole session, whose other users only a whole program shows. */
  private boolean isSharedWithOthers(Event.Cache cache, List<Event.Run> readers) {
    Plan plan = Equivalence.of(facts).representative(cache.plan());
    boolean onlyWarmsUp =
        plan.step() instanceof Step.Read read
            && read.source().storage() == Storage.TABLE
            && !facts.job().isMain()
            && readers.isEmpty();
    return onlyWarmsUp || Escapes.of(facts).includes(plan) || mayReturnUnseen(cache);
  }

  /** A later Dataset of unknown origin may be this one, back from a map or a field. */
  private boolean mayReturnUnseen(Event.Cache cache) {
    return facts.steps(Step.Unknown.class).stream()
        .filter(node -> node.step().gap() != Step.Gap.SQL && node.plan().inputs().isEmpty())
        .anyMatch(
            node ->
                node.plan().api() == cache.plan().api()
                    && cache.site().mayPrecede(node.plan().site()));
  }

  boolean isCarried(Plan plan) {
    Equivalence equivalence = Equivalence.of(facts);
    return equivalence.representative(plan).step() instanceof Step.Carried
        || facts.events(Event.Feedback.class).stream()
            .filter(feedback -> feedback.carried().site().order() < plan.site().order())
            .flatMap(feedback -> feedback.result().lineage().stream())
            .anyMatch(each -> equivalence.same(each, plan));
  }

  private boolean isUsefulAnywhere(Span place) {
    Everywhere everywhere = facts.sharedByAllJobs(Everywhere.class, CacheUses::index);
    return everywhere
        .useful()
        .computeIfAbsent(
            place,
            unused ->
                everywhere.jobs().getOrDefault(place, Set.of()).stream()
                    .map(facts.program().jobs()::get)
                    .map(Facts.about(facts.program(), job -> facts.environment()))
                    .anyMatch(other -> of(other).isUsefulAt(place)));
  }

  private boolean isUsefulAt(Span place) {
    return facts.events(Event.Cache.class).stream()
        .anyMatch(cache -> cache.site().span().equals(place) && fateHere(cache) == Fate.USEFUL);
  }

  private static Everywhere index(Program program) {
    Map<Span, Set<Integer>> jobs = new HashMap<>();
    for (int i = 0; i < program.jobs().size(); i++) {
      for (Event.Cache cache : program.jobs().get(i).events(Event.Cache.class)) {
        jobs.computeIfAbsent(cache.site().span(), unused -> new TreeSet<>()).add(i);
      }
    }
    return new Everywhere(jobs, new ConcurrentHashMap<>());
  }
}
