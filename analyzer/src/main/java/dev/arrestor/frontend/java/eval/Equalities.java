package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.java.value.Value.Test;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.source.Span;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tests of unknown values against constants. A value that equals one constant equals no other. */
final class Equalities {

  private record Choice(int subject, int arm) {}

  private final Map<String, Integer> arms = new HashMap<>();
  private final Map<Integer, Choice> choices = new HashMap<>();

  void note(Test test, int subject, String constant) {
    int arm = arms.computeIfAbsent(constant.toLowerCase(Locale.ROOT), unused -> test.id());
    choices.put(test.id(), new Choice(subject, arm));
  }

  /** The arm that code takes, of a branch on the subject, if the test holds. */
  @Nullable Frame arm(Test test, Span at) {
    Choice choice = test.negated() ? null : choices.get(test.id());
    return choice == null ? null : new Frame.Branch(choice.subject(), choice.arm(), at);
  }

  /** Whether the equality that {@code asked} is about can't hold once {@code assumed} does. */
  boolean rulesOut(Test assumed, Test asked) {
    Choice other = choices.isEmpty() ? null : choices.get(asked.id());
    Choice known = other == null || assumed.negated() ? null : choices.get(assumed.id());
    return known != null
        && other != null
        && known.subject() == other.subject()
        && known.arm() != other.arm();
  }
}
