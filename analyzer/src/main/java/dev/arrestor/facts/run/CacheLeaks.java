package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.job.SparkVersion;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.source.Span;
import java.util.Optional;
import java.util.stream.Stream;

/** Caches that pile up, one for each round of a loop or each micro-batch. */
public final class CacheLeaks {
  private CacheLeaks() {}

  /** The loop or micro-batch body in which each pass caches new data, and none is ever released. */
  public static Optional<Span> loopOf(Facts facts, Event.Cache cache) {
    Plan plan = Equivalence.of(facts).representative(cache.plan());
    if (!Caching.of(facts).releases(cache).isEmpty()) {
      return Optional.empty();
    }
    CacheUses uses = CacheUses.of(facts);
    return Loops.repeaters(cache.site()).stream()
        .filter(
            frame ->
                Loops.isUnder(frame, plan.site())
                    && !Escapes.of(facts).includesBeyond(frame, plan)
                    && !isMenu(frame, cache)
                    && !mayRelease(facts, frame, plan)
                    && !endsWithView(facts, frame, cache))
        .filter(
            frame ->
                uses.isCarried(plan)
                    || uses.readers(cache).stream()
                        .allMatch(run -> Loops.isUnder(frame, run.site())))
        .flatMap(CacheLeaks::placeOf)
        .findFirst();
  }

  /** Spark itself releases the RDDs of a stream's old batches. */
  private static boolean mayRelease(Facts facts, Frame frame, Plan plan) {
    return (frame instanceof Frame.EachBatch && plan.isRdd())
        || facts.events(Event.Uncache.class).stream()
            .anyMatch(end -> Loops.isUnder(frame, end.site()));
  }

  /** Spark releases a view's rows when the view is dropped, and mostly when it is replaced. */
  private static boolean endsWithView(Facts facts, Frame frame, Event.Cache cache) {
    return Caching.of(facts).views(cache).stream()
        .filter(view -> Loops.isUnder(frame, view.site()))
        .anyMatch(
            view ->
                isDropped(facts, frame, view)
                    || (replacingReleases(facts, cache) && isReplaced(facts, frame, view)));
  }

  /** It does since Spark 3.1, but Spark 4 keeps what was cached as a Dataset. */
  private static boolean replacingReleases(Facts facts, Event.Cache cache) {
    SparkVersion version = facts.environment().sparkVersion();
    return version == null
        || (version.isAtLeast(3, 1) && (Caching.isByName(cache) || !version.isAtLeast(4, 0)));
  }

  private static boolean isDropped(Facts facts, Frame frame, Event.ViewCreated view) {
    return facts.events(Event.ViewDropped.class).stream()
        .anyMatch(
            drop ->
                Loops.isUnder(frame, drop.site())
                    && drop.name().value().equalsIgnoreCase(view.name().value()));
  }

  private static boolean isReplaced(Facts facts, Frame frame, Event.ViewCreated view) {
    if (frame instanceof Frame.Loop loop && loop.unrolled()) {
      return facts.events(Event.ViewCreated.class).stream()
          .anyMatch(
              other ->
                  other.site().order() != view.site().order()
                      && other.name().value().equalsIgnoreCase(view.name().value()));
    }
    return view.name().isKnown();
  }

  /** An open-ended loop that only sometimes caches, as one that serves commands does. */
  private static boolean isMenu(Frame frame, Event.Cache cache) {
    return frame instanceof Frame.Loop loop
        && loop.over() == Frame.Over.CONDITION
        && Loops.hasInside(loop, cache.site(), Frame.Branch.class);
  }

  private static Stream<Span> placeOf(Frame frame) {
    if (frame instanceof Frame.Loop loop) {
      return Stream.of(loop.span());
    }
    return frame instanceof Frame.EachBatch batch ? Stream.of(batch.span()) : Stream.of();
  }
}
