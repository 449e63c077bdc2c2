package dev.arrestor.rules.plans;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Naming;
import dev.arrestor.facts.run.CacheLeaks;
import dev.arrestor.facts.run.CacheUses;
import dev.arrestor.facts.run.Caching;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.repair.Remedy;
import dev.arrestor.model.repair.Repair;
import dev.arrestor.model.source.Span;
import dev.arrestor.rule.Diagnosis;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A cache that costs memory and saves nothing, or that is never given back. */
@AutoService(Rule.class)
public final class UselessCache implements Rule {
  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Event.Cache cache : facts.events(Event.Cache.class)) {
      String rows = Naming.cached(facts, cache);
      Caching caching = Caching.of(facts);
      if (caching.at(cache.plan(), cache.site()).isPresent()) {
        caching
            .surelyAt(cache.plan(), cache.site())
            .ifPresent(first -> checkLevel(reporter, first, cache, rows));
        continue;
      }
      CacheUses uses = CacheUses.of(facts);
      switch (uses.fate(cache)) {
        case NEVER_USED ->
            removable(facts, reporter, cache, rows + " is cached, but no action uses it");
        case USED_ONCE ->
            removable(facts, reporter, cache, rows + " is cached, but only evaluated once")
                .related(uses.readers(cache).get(0).site().span(), "its one use on this path");
        case RELEASED_BEFORE_USE ->
            reporter
                .report(
                    cache.site(), rows + " is unpersisted before any action has filled its cache")
                .label("only marks it")
                .related(caching.releases(cache).get(0).site().span(), "released here")
                .help("release it after the last action that uses it, or don't cache it");
        case USEFUL ->
            CacheLeaks.loopOf(facts, cache)
                .ifPresent(loop -> reportLeak(reporter, cache, rows, loop));
      }
    }
  }

  private static void reportLeak(Reporter reporter, Event.Cache cache, String rows, Span loop) {
    reporter
        .report(cache.site(), "each round caches " + rows + " anew, and none is released")
        .label("the copies pile up")
        .related(loop, "repeated here")
        .help("unpersist each round's data once it has been used");
  }

  private static Diagnosis removable(
      Facts facts, Reporter reporter, Event.Cache cache, String message) {
    Diagnosis diagnosis =
        reporter.report(cache.site(), message).label("pays off only from the second use");
    if (CacheUses.of(facts).isMisplaced(cache)) {
      return diagnosis.help(
          "cache it before its first action and release it after its last, or not at all");
    }
    if (CacheUses.of(facts).isTooFarDown(cache)) {
      return diagnosis.help("cache the earlier result that other actions also use instead");
    }
    List<Repair> repairs = new ArrayList<>(List.of(new Repair.RemoveCall(cache.site().span())));
    Caching.of(facts).releases(cache).stream()
        .filter(release -> release.plan() != null)
        .forEach(release -> repairs.add(new Repair.RemoveCall(release.site().span())));
    return diagnosis
        .help("remove it")
        .fix(new Remedy(Remedy.Safety.SAFE, "remove the cache", repairs));
  }

  private static void checkLevel(
      Reporter reporter, Event.Cache first, Event.Cache again, String rows) {
    String kept = level(first);
    String asked = level(again);
    if (kept.isEmpty() || asked.isEmpty() || kept.equals(asked)) {
      return;
    }
    boolean rdd = again.plan().isRdd();
    reporter
        .report(
            again.site(),
            "%s is already cached as %s, so asking for %s %s"
                .formatted(rows, kept, asked, rdd ? "throws" : "does nothing"))
        .label("the level can't be changed")
        .related(first.site().span(), "cached here")
        .help("choose the level in the first call, or unpersist in between")
        .fix(
            rdd
                ? null
                : Remedy.safe(
                    "remove the second call", new Repair.RemoveCall(again.site().span())));
  }

  private static String level(Event.Cache cache) {
    return Objects.requireNonNullElse(
        cache.level(), cache.plan().isRdd() ? "MEMORY_ONLY" : "MEMORY_AND_DISK");
  }
}
