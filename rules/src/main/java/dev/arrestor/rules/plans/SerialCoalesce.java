package dev.arrestor.rules.plans;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Naming;
import dev.arrestor.facts.Steps;
import dev.arrestor.facts.rows.Bound;
import dev.arrestor.facts.rows.Bounds;
import dev.arrestor.facts.rows.Sizes;
import dev.arrestor.facts.run.DeadEnds;
import dev.arrestor.facts.run.Stages;
import dev.arrestor.model.experiment.Comparison;
import dev.arrestor.model.experiment.Experiment;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.repair.Remedy;
import dev.arrestor.model.repair.Repair;
import dev.arrestor.model.source.Span;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.List;
import java.util.Objects;

/** {@code coalesce(1)} after heavy work in the same stage, which then runs as one task. */
@AutoService(Rule.class)
public final class SerialCoalesce implements Rule {
  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Facts.Node<Step.Repartition> node : facts.steps(Step.Repartition.class)) {
      Plan coalesce = node.plan();
      Step.Repartition step = node.step();
      if (step.kind() != Step.Partitioning.COALESCE
          || !Steps.makesOnePartition(step)
          || DeadEnds.include(facts, coalesce)) {
        continue;
      }
      Plan work = Stages.heavyWork(facts, coalesce.input()).orElse(null);
      if (work == null) {
        continue;
      }
      Span given = countGivenElsewhere(node);
      boolean tooBigForOne =
          Bounds.of(facts).get(coalesce) instanceof Bound.Unreduced rows
              && rows.reads().stream()
                  .anyMatch(read -> Sizes.of(facts).atLeast(read) > PartitionSize.TOO_BIG);
      Step shuffle = new Step.Repartition(Step.Partitioning.SHUFFLE, step.partitions(), List.of());
      Remedy remedy =
          tooBigForOne
              ? Remedy.unsafe(
                  "remove it; the output then has many files", new Repair.RemoveStep(coalesce))
              : Remedy.unsafe(
                  "use repartition(1); the rows may then come in another order",
                  new Repair.ReplaceStep(coalesce, shuffle));
      reporter
          .report(
              coalesce.site(),
              "%s makes %s of %s run as a single task"
                  .formatted(
                      given.isWritten() ? "coalescing to one partition" : "coalesce(1)",
                      Naming.work(work),
                      Naming.rows(work.input())))
          .label("it narrows the whole stage before it")
          .related(work.span(), "runs on one core")
          .related(given, "the 1 comes from here")
          .help(
              tooBigForOne
                  ? "remove it, since this much data should not be in one partition"
                  : "use %s, which keeps the work before it parallel"
                      .formatted(coalesce.span().inSql() ? "REPARTITION(1)" : "repartition(1)"))
          .about(coalesce)
          .fix(remedy)
          .experiment(
              () ->
                  Experiment.of(coalesce, Comparison.oneTask(coalesce.input()))
                      .control(remedy.repairs()));
    }
  }

  /** Where a caller or a constant gives the count; no place if the call itself does. */
  private static Span countGivenElsewhere(Facts.Node<Step.Repartition> node) {
    Span count = Objects.requireNonNull(node.step().partitions()).span();
    Span call = node.plan().span();
    return count.file() == call.file() && count.line() == call.line() ? Span.NONE : count;
  }
}
