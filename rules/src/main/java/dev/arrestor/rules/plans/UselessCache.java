package dev.arrestor.rules.plans;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Naming;
import dev.arrestor.facts.run.CacheLeaks;
import dev.arrestor.facts.run.CacheUses;
import dev.arrestor.facts.run.Caching;
import dev.arrestor.facts.run.LevelClash;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.repair.Remedy;
import dev.arrestor.model.repair.Repair;
import dev.arrestor.model.source.Span;
import dev.arrestor.rule.Diagnosis;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.List;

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
      if (Caching.of(facts).at(cache.plan(), cache.site()).isPresent()) {
        LevelClash.of(facts, cache).ifPresent(clash -> reportLevel(facts, reporter, cache, clash));
        continue;
      }
      CacheUses uses = CacheUses.of(facts);
      switch (uses.fate(cache)) {
        case NEVER_USED -> reportUnused(facts, reporter, cache, "no action uses it");
        case USED_ONCE ->
            reportUnused(facts, reporter, cache, "only evaluated once")
                .related(uses.readers(cache).get(0).site().span(), "its one use on this path");
        case RELEASED_BEFORE_USE -> reportReleased(facts, reporter, cache);
        case USEFUL ->
            CacheLeaks.loopOf(facts, cache)
                .ifPresent(loop -> reportLeak(facts, reporter, cache, loop));
      }
    }
  }

  private static void reportReleased(Facts facts, Reporter reporter, Event.Cache cache) {
    String rows = Naming.cached(facts, cache);
    reporter
        .report(cache.site(), rows + " is unpersisted before any action has filled its cache")
        .label("only marks it")
        .related(Caching.of(facts).releases(cache).get(0).site().span(), "released here")
        .help("release it after the last action that uses it, or don't cache it");
  }

  private static void reportLeak(Facts facts, Reporter reporter, Event.Cache cache, Span loop) {
    String rows = Naming.cached(facts, cache);
    reporter
        .report(cache.site(), "each round caches " + rows + " anew, and none is released")
        .label("the copies pile up")
        .related(loop, "repeated here")
        .help("unpersist each round's data once it has been used");
  }

  private static Diagnosis reportUnused(
      Facts facts, Reporter reporter, Event.Cache cache, String use) {
    String message = Naming.cached(facts, cache) + " is cached, but " + use;
    Diagnosis diagnosis =
        reporter.report(cache.site(), message).label("pays off only from the second use");
    if (CacheUses.of(facts).isMisplaced(cache)) {
      return diagnosis.help(
          "cache it before its first action and release it after its last, or not at all");
    } else if (CacheUses.of(facts).isTooFarDown(cache)) {
      return diagnosis.help("cache the earlier result that other actions also use instead");
    }
    List<Repair> repairs =
        Caching.of(facts).calls(cache).stream().<Repair>map(Repair.RemoveCall::new).toList();
    return diagnosis
        .help("remove it")
        .fix(new Remedy(Remedy.Safety.SAFE, "remove the cache", repairs));
  }

  private static void reportLevel(
      Facts facts, Reporter reporter, Event.Cache again, LevelClash clash) {
    boolean rdd = again.plan().isRdd();
    String message =
        "%s is already cached as %s, so asking for %s "
            .formatted(Naming.cached(facts, again), clash.kept(), clash.asked());
    Repair removal = new Repair.RemoveCall(again.site().span());
    reporter
        .report(again.site(), message + (rdd ? "throws" : "does nothing"))
        .label("the level can't be changed")
        .related(clash.first().site().span(), "cached here")
        .help("choose the level in the first call, or unpersist in between")
        .fix(rdd ? null : Remedy.safe("remove the second call", removal));
  }
}
