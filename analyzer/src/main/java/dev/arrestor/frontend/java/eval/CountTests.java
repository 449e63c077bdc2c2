package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.SparkValue;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Test;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Trait;
import dev.arrestor.model.source.Span;
import java.util.List;
import java.util.Objects;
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
    Test test = Test.of(machine.job().nextId());
    return count instanceof SparkValue.Count only
        ? guard(test, only.action().plan(), operator, limit)
        : test;
  }

  /** A test of how many rows an action brought. It bounds a plan if those were its first rows. */
  static Test ofFetched(
      Test test, Event.Action action, String operator, Value other, Span at, Machine machine) {
    Long limit = other.asLong();
    if (Objects.equals(limit, 1L)
        && Comparisons.holds(1, operator, 1) != Comparisons.holds(2, operator, 1)) {
      machine.job().emit(new Event.CountUse(machine.job().site(at), action, Event.Usage.IS_SINGLE));
    }
    boolean firstRows = action.has(Trait.PEEKS) || action.plan().step() instanceof Step.Limit;
    boolean orders = operator.startsWith("<") || operator.startsWith(">");
    return firstRows && orders ? guard(test, action.plan(), operator, limit) : test;
  }

  /** A test of the number of a plan's rows, of which one outcome bounds them. */
  private static Test guard(Test test, Plan plan, String operator, @Nullable Long limit) {
    boolean excludesLimit = operator.equals("<") || operator.equals(">=");
    Long atMost = (limit != null && excludesLimit) ? Long.valueOf(limit - 1) : limit;
    List<Event.RowGuard> bounded = List.of(new Event.RowGuard(plan, atMost));
    boolean boundsIfTrue = operator.startsWith("<") || operator.equals("==");
    return new Test(
        test.id(),
        test.negated(),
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
