package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Storage;
import dev.arrestor.model.source.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Which plans may also be used by code that is out of sight. */
public final class Escapes {
  private final Equivalence equivalence;
  private final Set<Plan> escaping = new HashSet<>();

  private Escapes(Facts facts) {
    equivalence = Equivalence.of(facts);
    List<Plan> ends = new ArrayList<>();
    facts.events(Event.Escape.class).forEach(escape -> ends.add(escape.plan()));
    facts.steps(Step.Unknown.class).forEach(unknown -> ends.add(unknown.plan()));
    ends.addAll(viewsForOthers(facts));
    Plan.lineage(ends).forEach(plan -> escaping.add(equivalence.representative(plan)));
  }

  public static Escapes of(Facts facts) {
    return facts.shared(Escapes.class, Escapes::new);
  }

  /** Whether the plan, or one that is made from it, is known outside the job. */
  public boolean includes(Plan plan) {
    return escaping.contains(equivalence.representative(plan));
  }

  /** A view that the job does not read is for other code, and so is a global one. */
  private static List<Plan> viewsForOthers(Facts facts) {
    List<Event.ViewCreated> views = facts.events(Event.ViewCreated.class);
    if (views.isEmpty()) {
      return List.of();
    }
    Set<String> read =
        facts.steps(Step.View.class).stream()
            .map(view -> lower(view.step().name().value()))
            .collect(Collectors.toSet());
    List<Text> hidden = hiddenReads(facts);
    return views.stream()
        .filter(
            view -> {
              String name = lower(view.name().value());
              return view.global()
                  || !read.contains(name)
                  || hidden.stream()
                      .anyMatch(text -> !text.isKnown() || lower(text.flat()).contains(name));
            })
        .map(Event.ViewCreated::plan)
        .toList();
  }

  /** The table names that are not wholly known, and the statements that were not followed. */
  private static List<Text> hiddenReads(Facts facts) {
    List<Text> hidden = new ArrayList<>();
    for (Facts.Node<Step.Read> read : facts.steps(Step.Read.class)) {
      if (read.step().source().storage() == Storage.TABLE) {
        read.step().source().locations().stream()
            .filter(name -> !name.isKnown())
            .forEach(hidden::add);
      }
    }
    Unfollowed.statements(facts).forEach(sql -> hidden.add(sql.text()));
    return hidden;
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
