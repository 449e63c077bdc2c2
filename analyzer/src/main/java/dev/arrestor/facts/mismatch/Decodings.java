package dev.arrestor.facts.mismatch;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Trait;
import dev.arrestor.model.type.Encoder;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Where Spark turns the rows of a typed Dataset into objects. */
public final class Decodings {
  /** {@code runs} is false for a step whose result nothing computes or takes away. */
  public record Decoding(Site site, boolean runs) {}

  private final Facts facts;
  private final Set<Plan> used;

  private Decodings(Facts facts) {
    this.facts = facts;
    List<Plan> ends = new ArrayList<>();
    facts.events(Event.Run.class).forEach(run -> ends.add(run.plan()));
    facts.events(Event.Escape.class).forEach(escape -> ends.add(escape.plan()));
    facts.events(Event.Feedback.class).forEach(feedback -> ends.add(feedback.result()));
    used = new HashSet<>(Plan.lineage(ends));
  }

  public static Decodings of(Facts facts) {
    return facts.shared(Decodings.class, Decodings::new);
  }

  /**
   * The first call that decodes what {@code typed} makes. One that runs comes before all others.
   */
  public Optional<Decoding> first(Plan typed, HostType bean) {
    Set<Plan> sameType = new HashSet<>(Set.of(typed));
    List<Decoding> found = new ArrayList<>();
    for (Plan plan : facts.job().plans()) {
      if (plan.inputs().isEmpty() || !sameType.contains(plan.input())) {
        continue;
      }
      if (decodes(plan, bean)) {
        found.add(new Decoding(plan.site(), used.contains(plan)));
      }
      if (keepsType(plan.step())) {
        sameType.add(plan);
      }
    }
    for (Event.Action action : facts.events(Event.Action.class)) {
      if (sameType.contains(action.plan()) && decodes(action, bean)) {
        found.add(new Decoding(action.site(), true));
      }
    }
    return found.stream()
        .min(
            Comparator.comparing((Decoding each) -> !each.runs())
                .thenComparingInt(each -> each.site().order()));
  }

  private static boolean decodes(Plan plan, HostType bean) {
    boolean grouped =
        plan.step() instanceof Step.Apply apply
            && apply.has(Trait.SHUFFLES)
            && !apply.has(Trait.SAME_SCHEMA);
    boolean fromRows = !yieldsObjects(plan.input(), bean);
    // A key's function takes the objects before the shuffle, and a group's function after it.
    return grouped ? fromRows || takesObjects(plan.step()) : fromRows && takesObjects(plan.step());
  }

  private static boolean decodes(Event.Action action, HostType bean) {
    return action.closures().isEmpty()
        ? action.has(Trait.RETURNS_ROWS) || action.has(Trait.COLLECTS)
        : !yieldsObjects(action.plan(), bean);
  }

  private static boolean takesObjects(Step step) {
    return step instanceof Step.ToRdd
        || (step instanceof Step.Apply apply && !apply.closures().isEmpty());
  }

  /**
   * Spark hands the objects of a typed function or an RDD to the next function, with no row
   * between.
   */
  private static boolean yieldsObjects(Plan plan, HostType wanted) {
    Plan at = plan;
    while (passesObjectsOn(at.step())) {
      at = at.input();
    }
    boolean sameClass = Beans.encoder(at).filter(made -> isOfClass(made, wanted)).isPresent();
    return sameClass && (at.step() instanceof Step.FromRdd || takesObjects(at.step()));
  }

  private static boolean isOfClass(Encoder encoder, HostType bean) {
    return encoder instanceof Encoder.Unknown
        || (encoder instanceof Encoder.Bean made && made.type().equals(bean));
  }

  private static boolean passesObjectsOn(Step step) {
    return step instanceof Step.Alias
        || step instanceof Step.Hint
        || step instanceof Step.As
        || (step instanceof Step.Apply apply
            && apply.has(Trait.SAME_SCHEMA)
            && takesObjects(apply));
  }

  private static boolean keepsType(Step step) {
    return step instanceof Step.Filter
        || step instanceof Step.Sort
        || step instanceof Step.Limit
        || step instanceof Step.Distinct
        || step instanceof Step.Repartition
        || step instanceof Step.SetOperation
        || step instanceof Step.Alias
        || step instanceof Step.Hint
        || step instanceof Step.Checkpoint
        || (step instanceof Step.Apply apply && apply.has(Trait.SAME_SCHEMA));
  }
}
