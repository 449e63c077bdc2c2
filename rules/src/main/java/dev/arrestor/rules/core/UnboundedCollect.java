package dev.arrestor.rules.core;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Naming;
import dev.arrestor.facts.rows.Bounds;
import dev.arrestor.facts.rows.SizeGuards;
import dev.arrestor.facts.rows.Sizes;
import dev.arrestor.model.experiment.Comparison;
import dev.arrestor.model.experiment.Experiment;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Trait;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.OptionalLong;

/** Rows of a source that all reach the driver. */
@AutoService(Rule.class)
public final class UnboundedCollect implements Rule {
  private static final long FITS_ON_A_DRIVER = 100 * Sizes.MEGABYTE - 1;

  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Event.Action collect : facts.events(Event.Action.class)) {
      if (!collect.has(Trait.COLLECTS)) {
        continue;
      }
      Plan plan = collect.plan();
      Plan read = Bounds.of(facts).unreducedRead(plan, FITS_ON_A_DRIVER).orElse(null);
      if (read == null
          || SizeGuards.cover(facts, collect, FITS_ON_A_DRIVER)
          || SizeGuards.expectsOneRow(facts, collect)) {
        continue;
      }
      OptionalLong bytes = Sizes.of(facts).stored(read);
      String size = bytes.isPresent() ? " (" + Sizes.describe(bytes.getAsLong()) + ")" : "";
      reporter
          .report(
              collect.site(),
              "nothing limits how many rows of %s%s %s brings to the driver"
                  .formatted(Naming.rows(read), size, collect.method()))
          .label("all of them must fit in the driver's memory")
          .related(read.span(), "read here")
          .help(
              "%s or aggregate first, or write the rows out%s"
                  .formatted(
                      plan.isRdd() ? "take a few" : "limit",
                      bytes.isPresent()
                          ? ""
                          : "; if the source is small, give its size in arrestor.toml"))
          .experiment(() -> Experiment.of(plan, Comparison.growingRows()));
    }
  }
}
