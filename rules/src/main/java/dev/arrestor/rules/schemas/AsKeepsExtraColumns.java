package dev.arrestor.rules.schemas;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.mismatch.Beans;
import dev.arrestor.facts.mismatch.Leaks;
import dev.arrestor.facts.mismatch.NearNames;
import dev.arrestor.facts.schema.Attribute;
import dev.arrestor.facts.schema.Schema;
import dev.arrestor.facts.schema.Schemas;
import dev.arrestor.model.experiment.Comparison;
import dev.arrestor.model.experiment.Experiment;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.repair.Remedy;
import dev.arrestor.model.repair.Repair;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.type.HostClass;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

@AutoService(Rule.class)
public final class AsKeepsExtraColumns implements Rule {
  @Override
  public Severity severity() {
    return Severity.WARNING;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Facts.Node<Step.As> as : facts.steps(Step.As.class)) {
      Beans.of(facts)
          .find(as.step().encoder())
          .filter(bean -> bean.seenWhole() && !bean.properties().isEmpty())
          .ifPresent(bean -> check(facts, as.plan(), bean, reporter));
    }
  }

  private static void check(Facts facts, Plan as, HostClass bean, Reporter reporter) {
    Schemas schemas = Schemas.of(facts);
    Schema input = schemas.output(as);
    List<String> members = Beans.of(facts).members(bean);
    Predicate<String> isMember =
        name -> members.stream().anyMatch(each -> schemas.sameName(each, name));
    List<Attribute> extras =
        input.columns().stream()
            .filter(
                column ->
                    column.isCertain()
                        && Name.isKnown(column.name())
                        && !isMember.test(column.name()))
            .toList();
    Optional<Leaks.Leak> leak = extras.isEmpty() ? Optional.empty() : Leaks.find(facts, as, extras);
    if (leak.isEmpty()) {
      return;
    }
    List<String> wanted =
        input.isComplete()
            ? input.names().stream().filter(isMember).toList()
            : Beans.decoded(bean).stream().map(HostClass.Property::name).toList();
    Repair select =
        new Repair.InsertStep(
            as, 0, new Step.Project(wanted.stream().<Expr>map(Expr.Column::named).toList()));
    String names = NearNames.list(leak.get().columns().stream().map(Attribute::name).toList());
    reporter
        .report(
            as.site(),
            Beans.name(bean) + " lacks " + names + ", which as() keeps and " + leak.get().effect())
        .label("changes the Java type, not the columns")
        .related(leak.get().span(), "still here")
        .help("select the columns of " + Beans.name(bean) + " first")
        .fix(
            Remedy.unsafe(
                "select the columns of " + Beans.name(bean) + ", which takes out the others",
                select))
        .experiment(() -> Experiment.of(as, Comparison.extraColumns()).control(select));
  }
}
