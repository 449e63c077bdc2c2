package dev.arrestor.facts.rows;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.schema.Side;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A side of a join that Spark shuffles, though a broadcast would do. It is known to be small or,
 * when findings are confirmed, of unknown size.
 *
 * @param reason why Spark does not broadcast it unaided
 */
public record ShuffledSide(Side side, String reason) {
  public static Optional<ShuffledSide> of(Facts facts, Facts.Node<Step.Join> node) {
    Plan join = node.plan();
    for (Side side : candidates(facts, node)) {
      Optional<String> reason = Estimates.whyNotBroadcast(facts, join, side);
      if (reason.isPresent() && JoinKeys.of(facts).equality(join) == JoinKeys.Equality.PRESENT) {
        return Optional.of(new ShuffledSide(side, reason.get()));
      }
    }
    return Optional.empty();
  }

  /** The sides that could be broadcast to spare a bulky one, those known to be small first. */
  private static List<Side> candidates(Facts facts, Facts.Node<Step.Join> node) {
    Plan join = node.plan();
    if (join.isRdd() || Hints.isHinted(join) || DroppedHint.isMeantFor(facts, join)) {
      return List.of();
    }
    Sizes sizes = Sizes.of(facts);
    return Stream.of(Side.RIGHT, Side.LEFT)
        .filter(side -> Hints.canBroadcast(node.step().type(), side))
        .filter(
            side ->
                sizes.isSmall(side.of(join))
                    || (facts.environment().confirming() && !sizes.isKnown(side.of(join))))
        .filter(side -> sizes.mayBeBulky(side.other().of(join)))
        .sorted(Comparator.comparing(side -> !sizes.isSmall(side.of(join))))
        .toList();
  }
}
