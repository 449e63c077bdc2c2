package dev.arrestor.rules.schemas;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.mismatch.Certainty;
import dev.arrestor.facts.mismatch.NearNames;
import dev.arrestor.facts.mismatch.PossibleTypes;
import dev.arrestor.facts.mismatch.UnusableBeans;
import dev.arrestor.facts.mismatch.UpCasts;
import dev.arrestor.facts.schema.Schemas;
import dev.arrestor.model.experiment.Comparison;
import dev.arrestor.model.experiment.Experiment;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Span;
import dev.arrestor.rule.Diagnosis;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.List;
import java.util.Optional;

@AutoService(Rule.class)
public final class BeanMismatch implements Rule {
  @Override
  public Severity severity() {
    return Severity.ERROR;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (UnusableBeans.Unusable bean : UnusableBeans.all(facts)) {
      reporter
          .report(bean.span(), bean.use().flow(), bean.reason())
          .severity(bean.certain() ? Severity.ERROR : Severity.WARNING)
          .label("can't be a bean")
          .related(
              bean.use().span().equals(bean.span()) ? Span.NONE : bean.use().span(),
              "the objects are needed here")
          .help(
              "use a public, static class with getters, setters and a public constructor without arguments")
          .experiment(() -> Experiment.of(bean.decoding(), Comparison.rejected()));
    }
    for (Facts.Node<Step.As> as : facts.steps(Step.As.class)) {
      Certainty.of(facts)
          .of(as.plan())
          .flatMap(
              level ->
                  wrongType(facts, as, level, reporter)
                      .or(() -> wrongWidth(facts, as, level, reporter)))
          .ifPresent(
              found -> found.experiment(() -> Experiment.of(as.plan(), Comparison.rejected())));
    }
  }

  private static Optional<Diagnosis> wrongType(
      Facts facts, Facts.Node<Step.As> as, Severity level, Reporter reporter) {
    return UpCasts.of(facts)
        .firstRefused(as.plan(), as.step().encoder())
        .map(
            refusal ->
                reporter
                    .report(
                        as.plan().site(),
                        "%s is %s, which Spark won't read as the %s that the encoder needs"
                            .formatted(
                                refusal.path(),
                                PossibleTypes.spell(refusal.types()),
                                refusal.target().sql()))
                    .severity(PossibleTypes.level(facts, refusal.column(), level))
                    .label("converts only where nothing can be lost")
                    .help(
                        "cast "
                            + refusal.path()
                            + " first, or give the Java side a type that fits it"));
  }

  private static Optional<Diagnosis> wrongWidth(
      Facts facts, Facts.Node<Step.As> as, Severity level, Reporter reporter) {
    List<String> given = Schemas.of(facts).output(as.plan()).names();
    return UpCasts.of(facts)
        .otherWidth(as.plan(), as.step().encoder())
        .map(
            wanted ->
                reporter
                    .report(
                        as.plan().site(),
                        "there are %s columns here, and the encoder takes %s"
                            .formatted(given.size(), wanted))
                    .severity(level)
                    .label("matches columns by position")
                    .help(
                        "select as many columns as it takes; these are " + NearNames.list(given)));
  }
}
