package dev.arrestor.rules.schemas;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.mismatch.Certainty;
import dev.arrestor.facts.mismatch.NearNames;
import dev.arrestor.facts.mismatch.SharedEdits;
import dev.arrestor.facts.schema.Resolution;
import dev.arrestor.facts.schema.Schema;
import dev.arrestor.facts.schema.Schemas;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.repair.Remedy;
import dev.arrestor.model.repair.Repair;
import dev.arrestor.model.source.Name;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

@AutoService(Rule.class)
public final class MissingColumnIgnored implements Rule {
  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Facts.Node<Step.Rename> rename : facts.steps(Step.Rename.class)) {
      check(
          facts, rename.plan(), rename.step().from(), "renamed to " + rename.step().to(), reporter);
    }
    for (Facts.Node<Step.Drop> drop : facts.steps(Step.Drop.class)) {
      for (Expr dropped : drop.step().columns()) {
        if (dropped instanceof Expr.Column column
            && !drop.plan().span().inSql()
            && column.boundTo() == null
            && column.path().size() == 1) {
          check(facts, drop.plan(), new Name(column.name(), column.span()), "dropped", reporter);
        }
      }
    }
  }

  private static void check(Facts facts, Plan plan, Name name, String fate, Reporter reporter) {
    Schema input = Schemas.of(facts).output(plan.input());
    if (!(input.resolve(List.of(name.value())) instanceof Resolution.Missing)
        || Certainty.of(facts).isGuarded(plan.site())) {
      return;
    }
    List<String> candidates = new ArrayList<>(input.names());
    if (plan.step() instanceof Step.Rename rename) {
      candidates.remove(rename.to().value());
    }
    Optional<String> meant = NearNames.meant(name.value(), candidates);
    // A helper may tidy up columns that only some of its callers have.
    if (meant.isEmpty() && SharedEdits.of(facts).isShared(plan)) {
      return;
    }
    reporter
        .report(
            name.span(),
            plan.site().flow(),
            "there is no column " + name + " here, so nothing is " + fate)
        .label("Spark ignores this name")
        .help(
            name.value().contains(".")
                ? "a string here is one whole name, with no qualifier or field; pass a Column, or use dropFields"
                : NearNames.help(name.value(), candidates))
        .fix(
            meant
                .map(
                    column ->
                        Remedy.unsafe(
                            "use " + column + ", which is then " + fate,
                            new Repair.ReplaceString(name.span(), column)))
                .orElse(null));
  }
}
