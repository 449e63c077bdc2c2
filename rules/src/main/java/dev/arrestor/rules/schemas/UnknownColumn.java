package dev.arrestor.rules.schemas;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.mismatch.Certainty;
import dev.arrestor.facts.mismatch.MissingColumns;
import dev.arrestor.facts.mismatch.MissingColumns.Absence;
import dev.arrestor.facts.mismatch.NearNames;
import dev.arrestor.facts.mismatch.PartitionFolders;
import dev.arrestor.model.experiment.Comparison;
import dev.arrestor.model.experiment.Experiment;
import dev.arrestor.model.experiment.Run;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.repair.Remedy;
import dev.arrestor.model.repair.Repair;
import dev.arrestor.rule.Diagnosis;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

@AutoService(Rule.class)
public final class UnknownColumn implements Rule {
  private static final Comparison REJECTED =
      Comparison.rejected(
          "UNRESOLVED_",
          "FIELD_NOT_FOUND",
          "CANNOT_RESOLVE_STAR_EXPAND",
          "Cannot resolve column",
          "does not exist",
          "NUM_COLUMNS_MISMATCH");

  @Override
  public Severity severity() {
    return Severity.ERROR;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Absence absence : MissingColumns.of(facts).all()) {
      Plan plan = absence.run().plan();
      Certainty.of(facts)
          .of(plan, absence.site())
          .ifPresent(level -> report(facts, absence, level, reporter));
    }
  }

  private static void report(Facts facts, Absence absence, Severity level, Reporter reporter) {
    String name = absence.missing().name();
    List<String> available = absence.missing().available();
    Optional<String> meant = NearNames.meant(name, available);
    boolean mayBeFolder = meant.isEmpty() && PartitionFolders.mayWiden(facts, absence.run().plan());
    String message =
        "there is no column "
            + name
            + (absence.need().isEmpty() ? " here" : ", which " + absence.need())
            + (mayBeFolder ? ", unless the files are in folders named " + name + "=..." : "");
    Diagnosis diagnosis =
        reporter
            .report(absence.span(), absence.site().flow(), message)
            .severity(mayBeFolder ? Severity.WARNING : level)
            .label("not among the " + available.size() + " columns")
            .help(NearNames.help(name, available))
            .experiment(() -> experiment(absence));
    if (absence.span().file() != absence.site().span().file()
        || Math.abs(absence.span().line() - absence.site().span().line()) > 1) {
      diagnosis.related(absence.site().span(), "used here");
    }
    Function<String, Repair> respell = absence.respell();
    if (respell != null && meant.isPresent()) {
      diagnosis.fix(
          Remedy.unsafe(
              "use " + meant.get() + ", which is a guess at what was meant",
              respell.apply(meant.get())));
    }
  }

  private static Experiment experiment(Absence absence) {
    Run run = absence.run();
    Experiment experiment = Experiment.of(run, REJECTED);
    return run.action() instanceof Run.GetField
        ? experiment.control(Run.collect(run.plan()))
        : experiment;
  }
}
