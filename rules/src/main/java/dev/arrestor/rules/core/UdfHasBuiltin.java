package dev.arrestor.rules.core;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.udf.Inlining;
import dev.arrestor.facts.udf.Releases;
import dev.arrestor.facts.udf.Stepwise;
import dev.arrestor.model.experiment.Experiment;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.job.SparkVersion;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Translation;
import dev.arrestor.model.plan.Udf;
import dev.arrestor.model.repair.Repair;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import dev.arrestor.rules.plans.FilterBlocksPushdown;
import dev.arrestor.rules.schemas.UdfTypeMismatch;
import java.util.List;
import java.util.Optional;

@AutoService(Rule.class)
public final class UdfHasBuiltin implements Rule {
  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public List<Class<? extends Rule>> yieldsTo() {
    return List.of(FilterBlocksPushdown.class, UdfTypeMismatch.class);
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Event.UdfDefined defined : facts.events(Event.UdfDefined.class)) {
      Udf udf = defined.udf();
      Translation body = udf.function().body();
      if (body != null) {
        report(facts, udf, body, reporter);
      }
    }
  }

  private static void report(Facts facts, Udf udf, Translation body, Reporter reporter) {
    Expr expression = Releases.adapted(facts, body.expression());
    Optional<SparkVersion> needed = Releases.needed(facts, expression);
    List<String> differences = Inlining.differences(facts, udf, body);
    String name =
        udf.name() == null || !udf.name().isKnown() ? "this UDF" : "the UDF " + udf.name();
    String since = needed.map(" from Spark %s on"::formatted).orElse("");
    String advice =
        Stepwise.isTangled(expression)
            ? "build the expression in a method that takes and returns a Column, with a variable for each step"
            : "use the built-in expression";
    reporter
        .report(
            udf.site(),
            "%s does what built-ins do%s: %s".formatted(name, since, Stepwise.spell(expression)))
        .severity(needed.isPresent() ? Severity.NOTE : Severity.WARNING)
        .about(udf.function())
        .label("Spark can't optimise it, and converts each value for it")
        .help(
            (needed.isPresent() ? "after an upgrade, " : "")
                + advice
                + Inlining.caveat(differences))
        .fix(
            Inlining.fitsInPlace(facts, udf, body)
                ? Inlining.remedy(
                    "replace the UDF with built-ins", differences, new Repair.InlineUdf(udf))
                : null)
        .experiment(() -> Experiment.of(udf))
        .related(udf.function().span(), "its body");
  }
}
