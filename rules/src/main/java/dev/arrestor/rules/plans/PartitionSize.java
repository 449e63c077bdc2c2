package dev.arrestor.rules.plans;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Naming;
import dev.arrestor.facts.Steps;
import dev.arrestor.facts.rows.Bound;
import dev.arrestor.facts.rows.Bounds;
import dev.arrestor.facts.rows.Keys;
import dev.arrestor.facts.rows.Sizes;
import dev.arrestor.facts.run.DeadEnds;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.print.Brief;
import dev.arrestor.model.source.Span;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.List;

/** Partitions that are known to be far too large or far too small. */
@AutoService(Rule.class)
public final class PartitionSize implements Rule {
  static final long TOO_BIG = 2 * Sizes.GIGABYTE;
  private static final long GOOD = 200 * Sizes.MEGABYTE;
  private static final long MANY = 200;

  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public List<Class<? extends Rule>> yieldsTo() {
    return List.of(SerialCoalesce.class, NeedlessShuffle.class);
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    facts.steps(Step.Repartition.class).forEach(node -> checkCount(facts, reporter, node));
    facts.events(Event.Write.class).forEach(write -> checkFolders(facts, reporter, write));
  }

  private static void checkCount(
      Facts facts, Reporter reporter, Facts.Node<Step.Repartition> node) {
    Plan input = node.plan().input();
    long count = Steps.wholeNumber(node.step().partitions()).orElse(0L);
    if (count <= 0 || DeadEnds.include(facts, node.plan())) {
      return;
    }
    Sizes sizes = Sizes.of(facts);
    boolean big = sizes.atLeast(input) / count > TOO_BIG;
    // Rows that the driver makes are often a list of tasks, for which one a partition is right.
    boolean tiny =
        count > MANY
            && Steps.shuffles(node.step())
            && sizes.fits(input, count * Sizes.MEGABYTE - 1)
            && input.lineage().stream().anyMatch(each -> each.step() instanceof Step.Read);
    if (big || tiny) {
      long bytes = big ? sizes.atLeast(input) : sizes.atMost(input).orElseThrow();
      reporter
          .report(
              node.plan().site(),
              "%s in %s partition%s is %s %s for each task"
                  .formatted(
                      Naming.rows(input),
                      count,
                      count == 1 ? "" : "s",
                      big ? "about" : "at most",
                      Sizes.describe(bytes / count)))
          .label(big ? "too few partitions" : "too many partitions")
          .help("use about %s, for 128 to 256 MB in each".formatted(Math.max(1, bytes / GOOD)))
          .about(node.plan());
    }
  }

  private static void checkFolders(Facts facts, Reporter reporter, Event.Write write) {
    List<Expr> columns = write.sink().partitionBy();
    Plan plan = write.plan();
    if (columns.isEmpty()
        || !(Bounds.of(facts).get(plan) instanceof Bound.Unreduced)
        || Sizes.of(facts).isSmall(plan)) {
      return;
    }
    if (Keys.of(facts).isUniqueByName(plan, columns)) {
      Span first = columns.get(0).span();
      reporter
          .report(
              first.isWritten() ? first : write.site().span(),
              write.site().flow(),
              "partitioning the output by %s makes a folder and a file for every row"
                  .formatted(Brief.of(columns)))
          .label("no two rows agree on this")
          .help("partition by a column with few values, such as a day, or bucket by this one");
    }
  }
}
