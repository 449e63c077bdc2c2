package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Which plans are marked for caching at each point of a job. */
public final class Caching {
  private final Facts facts;
  private final Equivalence equivalence;
  private final Map<Plan, List<Event.Cache>> marks = new HashMap<>();
  private final List<Event.Uncache> releases;

  private Caching(Facts facts) {
    this.facts = facts;
    equivalence = Equivalence.of(facts);
    releases = facts.events(Event.Uncache.class);
    for (Event.Cache cache : facts.events(Event.Cache.class)) {
      marks
          .computeIfAbsent(equivalence.representative(cache.plan()), unused -> new ArrayList<>())
          .add(cache);
    }
  }

  public static Caching of(Facts facts) {
    return facts.shared(Caching.class, Caching::new);
  }

  /** Every call that caches this query, at any time. */
  public List<Event.Cache> marks(Plan plan) {
    return marks.isEmpty()
        ? List.of()
        : marks.getOrDefault(equivalence.representative(plan), List.of());
  }

  /** The call by which the plan may be cached at {@code site}. */
  public Optional<Event.Cache> at(Plan plan, Site site) {
    return marks(plan).stream().filter(cache -> mayHold(cache, site)).findFirst();
  }

  /** The call by which the plan is cached on every path to {@code site}. */
  public Optional<Event.Cache> surelyAt(Plan plan, Site site) {
    return marks(plan).stream()
        .filter(cache -> cache.site().alwaysPrecedes(site))
        .filter(cache -> releases(cache).stream().noneMatch(end -> end.site().mayPrecede(site)))
        .findFirst();
  }

  /** Whether the plan, or any that it is made from, may be cached at {@code site}. */
  public boolean isOnTheWay(Plan plan, Site site) {
    return !marks.isEmpty() && plan.lineage().stream().anyMatch(each -> at(each, site).isPresent());
  }

  /** Whether the mark can be in force at {@code site}. */
  public boolean mayHold(Event.Cache cache, Site site) {
    return cache.site().mayPrecede(site)
        && releases(cache).stream().noneMatch(end -> end.site().alwaysPrecedes(site));
  }

  /** The later calls that release what this one caches. */
  public List<Event.Uncache> releases(Event.Cache cache) {
    return releases.stream()
        .filter(end -> cache.site().mayPrecede(end.site()))
        .filter(end -> end.plan() == null || equivalence.same(end.plan(), cache.plan()))
        .toList();
  }

  /** The calls that are there only for this cache: itself, and its own releases. */
  public List<Span> calls(Event.Cache cache) {
    return Stream.concat(
            Stream.of(cache.site()),
            releases(cache).stream()
                .filter(release -> release.plan() != null)
                .map(Event.Uncache::site))
        .map(Site::span)
        .toList();
  }

  /** The temp views that stand for what this call caches. */
  public List<Event.ViewCreated> views(Event.Cache cache) {
    return facts.events(Event.ViewCreated.class).stream()
        .filter(view -> equivalence.same(view.plan(), cache.plan()))
        .toList();
  }

  /** Whether it names a table or view, and so is not called on a Dataset. */
  public static boolean isByName(Event.Cache cache) {
    Span call = cache.site().span();
    return call.inSql() || call.text().equals("cacheTable");
  }
}
