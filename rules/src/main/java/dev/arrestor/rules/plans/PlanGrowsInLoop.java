package dev.arrestor.rules.plans;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Naming;
import dev.arrestor.facts.run.Growth;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A step that a long loop applies to its own result, so that Spark analyses an ever deeper plan.
 */
@AutoService(Rule.class)
public final class PlanGrowsInLoop implements Rule {

  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    Set<Integer> reported = new HashSet<>();
    List<Plan> steps =
        facts.job().plans().stream()
            .filter(plan -> plan.site().flow().isIn(Frame.Loop.class) && help(plan).isPresent())
            .sorted(
                Comparator.comparingInt(
                    plan -> plan.site().flow().frames(Frame.Branch.class).size()))
            .toList();
    // A loop gets one finding, on the step that the fewest conditions guard.
    for (Plan plan : steps) {
      for (Frame.Loop loop : plan.site().flow().frames(Frame.Loop.class)) {
        Optional<String> rounds = manyRounds(plan, loop);
        if (rounds.isPresent()
            && !reported.contains(loop.id())
            && Growth.feedsItself(facts, plan, loop)) {
          reported.add(loop.id());
          reporter
              .report(
                  plan.site(),
                  "%s adds a step to the plan of %s %s"
                      .formatted(plan.span().text(), Naming.rows(plan.span(), plan), rounds.get()))
              .label("each round works on a deeper plan than the last")
              .related(loop.span(), "in this loop")
              .help(help(plan).orElseThrow());
        }
      }
    }
  }

  private static Optional<String> manyRounds(Plan plan, Frame.Loop loop) {
    boolean always = Growth.isInEveryRound(plan, loop);
    if (loop.rounds() != null) {
      long rounds = Growth.rounds(plan, loop);
      return rounds > Growth.MANY_ROUNDS
          ? Optional.of((always ? "" : "up to ") + rounds + " times")
          : Optional.empty();
    }
    return switch (loop.over()) {
      case COLUMNS -> Optional.of(always ? "for every column" : "in a loop over all columns");
      case COLLECTED_ROWS ->
          Optional.of(always ? "for every collected row" : "in a loop over collected rows");
      default -> Optional.empty();
    };
  }

  /** Empty for the steps that this rule is not about. */
  private static Optional<String> help(Plan plan) {
    Step step = plan.step();
    if (step instanceof Step.WithColumns) {
      return Optional.of(
          "gather the columns in the loop, and add them with one select or withColumns");
    } else if (step instanceof Step.Rename) {
      return Optional.of("gather the names in the loop, and rename with one select or toDF");
    } else if (step instanceof Step.Join) {
      return Optional.of("join once on all the values, or checkpoint every few rounds");
    }
    return step instanceof Step.SetOperation set && set.kind() == Step.SetKind.UNION
        ? Optional.of("read or select all the parts at once, or checkpoint every few rounds")
        : Optional.empty();
  }
}
