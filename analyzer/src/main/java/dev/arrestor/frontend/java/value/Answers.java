package dev.arrestor.frontend.java.value;

import dev.arrestor.model.job.Event;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The unknown answers that the job got to questions about one thing, such as the length of an
 * array. Asked again, a question gets the same value, so that rules can see that two paths are one
 * and that two branches go together.
 */
public final class Answers {
  private final Map<Object, Map<String, Value>> bySubject = new HashMap<>();
  private final Map<Integer, Event.Action> fetchedBy = new HashMap<>();

  /**
   * {@code subject} is anything that stands for one value, such as a {@link Mutable} or an unknown
   * value's id.
   */
  public Value to(Object subject, String question, Supplier<Value> first) {
    return bySubject
        .computeIfAbsent(subject, unused -> new HashMap<>())
        .computeIfAbsent(question, unused -> first.get());
  }

  /** The subject has changed. */
  public void forget(Mutable subject) {
    bySubject.remove(subject);
  }

  /** Notes the length of the rows that an action has brought to the driver. */
  public void noteFetched(Mutable rows, Value length, Event.Action action) {
    to(rows, "length", () -> length);
    fetchedBy.put(Values.idOf(length), action);
  }

  /** The action whose rows this value is the number of. */
  public Optional<Event.Action> fetchedBy(Value length) {
    return Optional.ofNullable(fetchedBy.get(Values.idOf(length)));
  }
}
