package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.PlanMemo;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Source;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Text;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Which plans Spark takes for the same query, so that they share a cache and scan the same rows.
 */
public final class Equivalence {
  private final Map<List<Object>, Plan> firstBySignature = new HashMap<>();
  private final PlanMemo<Plan> representatives = new PlanMemo<>(this::findRepresentative);

  private Equivalence() {}

  public static Equivalence of(Facts facts) {
    return facts.shared(Equivalence.class, unused -> new Equivalence());
  }

  public boolean same(Plan one, Plan other) {
    return representative(one).equals(representative(other));
  }

  /** The one plan that stands for all that are the same query. */
  public Plan representative(Plan plan) {
    return representatives.get(plan);
  }

  /** Whether they are one plan, or two reads of the same data. */
  public static boolean sameSource(Plan one, Plan other) {
    return one.equals(other)
        || (one.step() instanceof Step.Read first
            && other.step() instanceof Step.Read second
            && signature(first.source()).isPresent()
            && signature(first.source()).equals(signature(second.source())));
  }

  /** Whether the step only names, types or annotates its input. */
  public static boolean isWrapper(Step step) {
    return step instanceof Step.Alias
        || step instanceof Step.View
        || step instanceof Step.As
        || step instanceof Step.Hint
        || (step instanceof Step.RenameAll rename && rename.names().isEmpty());
  }

  private Plan findRepresentative(Plan plan) {
    if (isWrapper(plan.step())) {
      return representative(plan.input());
    }
    if (plan.step() instanceof Step.ToRdd) {
      // Each Dataset object has one RDD, however often it is asked for it.
      return firstBySignature.computeIfAbsent(List.of(plan.input()), unused -> plan);
    }
    Optional<Object> signature = plan.isRdd() ? Optional.empty() : signature(plan.step());
    if (signature.isEmpty()) {
      return plan;
    }
    List<Plan> inputs = plan.inputs().stream().map(this::representative).toList();
    return firstBySignature.computeIfAbsent(
        List.of(plan.step().getClass(), signature.get(), inputs), unused -> plan);
  }

  private static Optional<Object> signature(Step step) {
    if (step instanceof Step.Read read) {
      return signature(read.source());
    }
    Object details;
    if (step instanceof Step.Join join) {
      details = List.of(join.type(), join.using().toString(), join.pairs());
    } else if (step instanceof Step.Aggregate aggregate) {
      details = List.of(aggregate.keys().size(), aggregate.grouping());
    } else if (step instanceof Step.Filter
        || step instanceof Step.Project
        || step instanceof Step.WithColumns
        || step instanceof Step.Distinct) {
      details = "";
    } else {
      return Optional.empty();
    }
    return ExprSignature.of(step.expressions()).map(expressions -> List.of(details, expressions));
  }

  private static Optional<Object> signature(Source source) {
    if (source.locations().isEmpty() || source.streaming() || !source.options().complete()) {
      return Optional.empty();
    }
    Map<String, String> options = new HashMap<>();
    source.options().values().forEach((key, value) -> options.put(key, identify(value)));
    return Optional.of(
        Arrays.asList(
            source.storage(),
            source.format(),
            source.schema(),
            source.locations().stream().map(Equivalence::identify).toList(),
            options));
  }

  /** The text with the id of each hole, so that it is equal for equal values. */
  static String identify(Text text) {
    return text.render(hole -> Text.HOLE + Integer.toString(hole.id()) + Text.HOLE);
  }
}
