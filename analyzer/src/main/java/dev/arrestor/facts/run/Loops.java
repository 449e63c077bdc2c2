package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Step;
import java.util.List;

/** Where a place lies among the loops of a job. */
final class Loops {
  private Loops() {}

  /** Any round of an unrolled loop counts. */
  static boolean isIn(Frame.Loop loop, Site site) {
    return site.flow().frames(Frame.Loop.class).stream().anyMatch(each -> each.id() == loop.id());
  }

  /** Whether a frame of that kind lies between the loop and a place within it. */
  static boolean hasInside(Frame.Loop loop, Site site, Class<? extends Frame> kind) {
    return site.flow().frames().stream()
        .takeWhile(frame -> !frame.equals(loop))
        .anyMatch(kind::isInstance);
  }

  static boolean checkpoints(Facts facts, Frame.Loop loop) {
    return facts.steps(Step.Checkpoint.class).stream()
        .anyMatch(node -> isIn(loop, node.plan().site()));
  }

  /** The enclosing frames whose body may run more than once. */
  static List<Frame> repeaters(Site site) {
    return site.flow().frames().stream()
        .filter(
            frame ->
                frame instanceof Frame.EachBatch
                    || frame instanceof Frame.Callback
                    || (frame instanceof Frame.Loop loop
                        && (loop.rounds() == null || loop.rounds() > 1)))
        .toList();
  }

  static boolean isUnder(Frame frame, Site site) {
    return frame instanceof Frame.Loop loop
        ? isIn(loop, site)
        : site.flow().frames().contains(frame);
  }

  /** Whether the step reads a column whose name is not known, and so may differ in each round. */
  static boolean namesUnknownColumn(Step step) {
    return step.expressions().stream()
        .flatMap(expr -> expr.find(Expr.Column.class).stream())
        .anyMatch(column -> !column.isKnown());
  }
}
