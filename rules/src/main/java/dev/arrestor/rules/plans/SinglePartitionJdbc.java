package dev.arrestor.rules.plans;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Naming;
import dev.arrestor.facts.rows.Sizes;
import dev.arrestor.facts.run.DeadEnds;
import dev.arrestor.model.plan.Options;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Source;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Storage;
import dev.arrestor.model.source.Text;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.Optional;

/**
 * A JDBC read that one task does over one connection, though it was meant to be split or should be.
 */
@AutoService(Rule.class)
public final class SinglePartitionJdbc implements Rule {
  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Facts.Node<Step.Read> node : facts.steps(Step.Read.class)) {
      Plan read = node.plan();
      Source source = node.step().source();
      Options options = source.options();
      if (source.storage() != Storage.JDBC
          || !options.surelyLacks("partitionColumn")
          || !options.surelyLacks("predicates")
          || DeadEnds.isOnlyDescribed(facts, read)) {
        continue;
      }
      Sizes sizes = Sizes.of(facts);
      Optional<Text> partitions =
          options.get("numPartitions").filter(count -> !count.flat().equals("1"));
      if (partitions.isPresent() && !sizes.isSmall(read)) {
        reporter
            .report(
                read.site(),
                Naming.rows(read)
                    + " is read by one task: numPartitions does nothing without partitionColumn")
            .label("one connection reads every row")
            .related(partitions.get().span(), "ignored")
            .help("also set partitionColumn, lowerBound and upperBound");
      } else if (sizes.isLarge(read)) {
        reporter
            .report(
                read.site(),
                "all %s of %s are read by one task"
                    .formatted(Sizes.describe(sizes.atLeast(read)), Naming.rows(read)))
            .label("one connection reads every row")
            .help(
                "set partitionColumn, lowerBound, upperBound and numPartitions, or give predicates");
      }
    }
  }
}
