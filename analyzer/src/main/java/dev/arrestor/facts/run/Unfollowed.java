package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Step;
import java.util.ArrayList;
import java.util.List;

/** The SQL statements whose effect is not known. */
final class Unfollowed {
  private Unfollowed() {}

  /** A command that was followed has an event of its own after its text. */
  static List<Event.SqlText> statements(Facts facts) {
    List<Event.SqlText> statements = new ArrayList<>();
    for (Facts.Node<Step.Unknown> unknown : facts.steps(Step.Unknown.class)) {
      if (unknown.step().gap() == Step.Gap.SQL) {
        facts.job().events().stream()
            .takeWhile(event -> event.site().order() < unknown.plan().site().order())
            .reduce((earlier, later) -> later)
            .filter(Event.SqlText.class::isInstance)
            .ifPresent(sql -> statements.add((Event.SqlText) sql));
      }
    }
    return statements;
  }
}
