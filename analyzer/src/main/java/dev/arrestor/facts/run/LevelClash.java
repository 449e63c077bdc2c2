package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.job.Event;
import java.util.Objects;
import java.util.Optional;

/** A call that asks for another storage level than the one that its rows are already cached at. */
public record LevelClash(Event.Cache first, String kept, String asked) {
  public static Optional<LevelClash> of(Facts facts, Event.Cache again) {
    return Caching.of(facts)
        .surelyAt(again.plan(), again.site())
        .map(first -> new LevelClash(first, level(first), level(again)))
        .filter(
            clash ->
                !clash.kept.isEmpty() && !clash.asked.isEmpty() && !clash.kept.equals(clash.asked));
  }

  private static String level(Event.Cache cache) {
    return Objects.requireNonNullElse(
        cache.level(), cache.plan().isRdd() ? "MEMORY_ONLY" : "MEMORY_AND_DISK");
  }
}
