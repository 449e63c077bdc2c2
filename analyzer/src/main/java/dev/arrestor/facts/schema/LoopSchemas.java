package dev.arrestor.facts.schema;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Steps;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.type.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns of a Dataset after any number of a loop's rounds. */
record LoopSchemas(Facts facts, Names names) {
  /**
   * What the rounds bring in besides the carried rows.
   *
   * @param fresh what a round may put in their place
   * @param combined the other sides of set operations
   */
  private record Rounds(List<Plan> fresh, List<Plan> combined) {}

  /** They are known where each round changes only the rows. */
  Schema carried(Plan plan) {
    Rounds rounds = plan.isRdd() || plan.inputs().size() > 1 ? null : rounds(plan);
    if (rounds == null) {
      return Schema.unknown(plan, names);
    }
    Schema first =
        output(
            startsAsNull(plan) && !rounds.fresh().isEmpty() ? rounds.fresh().get(0) : plan.input());
    if (!first.isComplete()
        || Set.copyOf(first.names()).size() < first.columns().size()
        || !first.hidden().isEmpty()
        || !rounds.fresh().stream().allMatch(each -> isLike(each, first))) {
      return Schema.unknown(plan, names);
    }
    // A union may widen a type, and brings other values.
    boolean keepsTypes =
        rounds.combined().stream().allMatch(each -> isSettled(each) && isLike(each, first));
    return first.map(
        column ->
            Attribute.unknown(plan, column.name())
                .typed(
                    plan, keepsTypes ? column.type() : DataType.Atomic.UNKNOWN, Nullability.UNKNOWN)
                .qualified(plan, column.qualifier()));
  }

  /** Null if a round may change the columns. */
  private @Nullable Rounds rounds(Plan carried) {
    Deque<Plan> pending =
        facts.events(Event.Feedback.class).stream()
            .filter(round -> round.carried() == carried)
            .map(Event.Feedback::result)
            .collect(Collectors.toCollection(ArrayDeque::new));
    if (pending.isEmpty()) {
      return null;
    }
    Rounds rounds = new Rounds(new ArrayList<>(), new ArrayList<>());
    Set<Plan> seen = new HashSet<>(Set.of(carried));
    while (!pending.isEmpty()) {
      Plan next = pending.pop();
      if (!seen.add(next)) {
        continue;
      }
      if (next.step() instanceof Step.Choice) {
        pending.addAll(next.inputs());
      } else if (keepsNames(next.step())) {
        pending.push(next.input());
        rounds.combined().addAll(next.inputs().subList(1, next.inputs().size()));
      } else if (isSettled(next)) {
        rounds.fresh().add(next);
      } else {
        return null;
      }
    }
    return rounds;
  }

  /** The loop itself then supplies a stand-in for the start. */
  private static boolean startsAsNull(Plan carried) {
    return carried.input().step() instanceof Step.Unknown
        && carried.input().span().equals(carried.span());
  }

  /** Whether its columns can be worked out without those of any loop. */
  private static boolean isSettled(Plan plan) {
    return plan.lineage().stream().noneMatch(each -> each.step() instanceof Step.Carried);
  }

  private boolean isLike(Plan plan, Schema first) {
    Schema schema = output(plan);
    return schema.isComplete()
        && schema.isOrdered() == first.isOrdered()
        && schema.hidden().isEmpty()
        && shape(schema).equals(shape(first));
  }

  private static List<List<Object>> shape(Schema schema) {
    return schema.columns().stream()
        .map(column -> List.of(column.name(), column.type(), column.qualifier()))
        .toList();
  }

  private Schema output(Plan plan) {
    return Schemas.of(facts).output(plan);
  }

  private static boolean keepsNames(Step step) {
    return Steps.rearranges(step)
        || step instanceof Step.Filter
        || step instanceof Step.Distinct
        || step instanceof Step.Limit
        || (step instanceof Step.SetOperation set
            && set.matching() != Step.Matching.BY_NAME_ALLOWING_MISSING);
  }
}
