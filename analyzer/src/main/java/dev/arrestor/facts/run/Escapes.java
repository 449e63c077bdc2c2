package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.flow.Frame;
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
  private final Facts facts;
  private final Equivalence equivalence;
  private final Set<Plan> escaping;

  private Escapes(Facts facts) {
    this.facts = facts;
    equivalence = Equivalence.of(facts);
    escaping = find(facts.events(Event.Escape.class));
  }

  public static Escapes of(Facts facts) {
    return facts.shared(Escapes.class, Escapes::new);
  }

  /** Whether the plan, or one that is made from it, is known outside the job. */
  public boolean includes(Plan plan) {
    return escaping.contains(equivalence.representative(plan));
  }

  /**
   * The same, but for what is made from the plan and handed on within the frame: whoever gets that
   * can't release the plan's cache.
   */
  boolean includesBeyond(Frame frame, Plan plan) {
    if (!includes(plan)) {
      return false;
    }
    List<Event.Escape> escapes =
        facts.events(Event.Escape.class).stream()
            .filter(escape -> !Loops.isUnder(frame, escape.site()) || mayBe(escape.plan(), plan))
            .toList();
    return find(escapes).contains(equivalence.representative(plan));
  }

  private boolean mayBe(Plan given, Plan plan) {
    Step step = equivalence.representative(given).step();
    return equivalence.same(given, plan)
        || step instanceof Step.Choice
        || step instanceof Step.Carried;
  }

  private Set<Plan> find(List<Event.Escape> escapes) {
    List<Plan> ends = new ArrayList<>();
    escapes.forEach(escape -> ends.add(escape.plan()));
    facts.steps(Step.Unknown.class).forEach(unknown -> ends.add(unknown.plan()));
    ends.addAll(viewsForOthers(facts));
    Set<Plan> found = new HashSet<>();
    Plan.lineage(ends).forEach(plan -> found.add(equivalence.representative(plan)));
    return found;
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
