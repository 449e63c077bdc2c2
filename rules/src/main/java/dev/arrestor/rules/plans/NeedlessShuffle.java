package dev.arrestor.rules.plans;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Naming;
import dev.arrestor.facts.Steps;
import dev.arrestor.facts.rows.Regrouping;
import dev.arrestor.facts.rows.Reshuffles;
import dev.arrestor.model.experiment.Comparison;
import dev.arrestor.model.experiment.Experiment;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.print.Brief;
import dev.arrestor.model.repair.Remedy;
import dev.arrestor.model.repair.Repair;
import dev.arrestor.rule.Diagnosis;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;

/** A shuffle whose work the next step throws away or does itself. */
@AutoService(Rule.class)
public final class NeedlessShuffle implements Rule {
  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Facts.Node<Step.Repartition> node : facts.steps(Step.Repartition.class)) {
      Reshuffles.after(facts, node)
          .ifPresent(next -> reportRepartition(reporter, node.plan(), next));
    }
    for (Facts.Node<Step.Sort> node : facts.steps(Step.Sort.class)) {
      Reshuffles.afterSort(facts, node).ifPresent(next -> reportSort(reporter, node.plan(), next));
    }
    for (Facts.Node<Step.Apply> node : facts.steps(Step.Apply.class)) {
      Reshuffles.afterRddSort(facts, node)
          .ifPresent(next -> reportSort(reporter, node.plan(), next));
    }
    for (Facts.Node<Step.Aggregate> node : facts.steps(Step.Aggregate.class)) {
      Regrouping.of(facts, node).ifPresent(twice -> reportGrouping(reporter, node.plan(), twice));
    }
  }

  private static void reportRepartition(Reporter reporter, Plan spread, Plan next) {
    Diagnosis diagnosis =
        report(reporter, spread, next, "repartitioning %s is wasted: %s shuffles the rows itself");
    if (spread.isRdd()) {
      diagnosis.help("remove it, and give the number of partitions to the next step");
    } else {
      diagnosis
          .help("remove it; spark.sql.shuffle.partitions sets how many tasks the next step has")
          .fix(Remedy.safe("remove the repartition", new Repair.RemoveStep(spread)));
    }
  }

  private static void reportSort(Reporter reporter, Plan sort, Plan next) {
    if (Steps.makesOnePartition(next.step())) {
      report(reporter, sort, next, "the order of %s is not sure to survive %s")
          .help("for one sorted partition, repartition first and then sortWithinPartitions");
      return;
    }
    report(reporter, sort, next, "sorting %s is wasted: %s does not keep the order")
        .help("remove the sort, or move it to where the order is needed")
        .fix(
            sort.isRdd()
                ? null
                : Remedy.unsafe(
                    "remove the sort; any order that survived by luck is then lost",
                    new Repair.RemoveStep(sort)));
  }

  private static Diagnosis report(Reporter reporter, Plan needless, Plan next, String message) {
    return reporter
        .report(
            needless.site(),
            message.formatted(Naming.rows(needless.span(), needless.input()), Naming.work(next)))
        .label("shuffles every row")
        .related(next.span(), "shuffled again here")
        .experiment(() -> shuffled(next).control(new Repair.RemoveStep(needless)));
  }

  private static void reportGrouping(Reporter reporter, Plan fine, Regrouping twice) {
    reporter
        .report(
            fine.site(),
            "grouping by %s first only adds a shuffle: its totals are just added up again"
                .formatted(Brief.of(twice.extraKeys())))
        .label("Spark already aggregates each partition before it shuffles")
        .related(twice.coarse().span(), "grouped again here")
        .help("aggregate once, by the final keys")
        .experiment(() -> shuffled(twice.coarse()).control(twice.merged()));
  }

  private static Experiment shuffled(Plan query) {
    return Experiment.of(query, Comparison.more(Comparison.Metric.RECORDS_SHUFFLED));
  }
}
