package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.SparkValue;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Test;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a comparison reveals of how a count is used, and of how many rows each outcome allows. */
final class CountTests {
  private CountTests() {}

  static boolean mayBeCount(Value value) {
    return value instanceof SparkValue.Count
        || (value instanceof Value.OneOf choice
            && choice.options().stream().anyMatch(SparkValue.Count.class::isInstance));
  }

  static Value test(Value count, String operator, Value other, Span at, Machine machine) {
    if (other.isNull()) {
      return machine.values().unknown(Value.BOOLEAN, at);
    }
    Long limit = other.asLong();
    machine.values().escaping().useCounts(count, usage(operator, limit), at);
    machine.values().escaping().useCounts(other, Event.Usage.NUMBER, at);
    List<Event.RowGuard> bounded =
        count instanceof SparkValue.Count only
            ? List.of(new Event.RowGuard(only.action().plan(), limit))
            : List.of();
    boolean boundsIfTrue = operator.startsWith("<") || operator.equals("==");
    return new Test(
        machine.job().nextId(),
        false,
        boundsIfTrue ? bounded : List.of(),
        boundsIfTrue ? List.of() : bounded,
        false);
  }

  private static Event.Usage usage(String operator, @Nullable Long limit) {
    if (limit == null || limit < 0 || limit > 1) {
      return Event.Usage.NUMBER;
    }
    boolean ifEmpty = Comparisons.holds(0, operator, limit);
    if (Comparisons.holds(1, operator, limit) == ifEmpty
        || Comparisons.holds(2, operator, limit) == ifEmpty) {
      return Event.Usage.NUMBER;
    }
    return ifEmpty ? Event.Usage.IS_EMPTY : Event.Usage.IS_NOT_EMPTY;
  }
}
