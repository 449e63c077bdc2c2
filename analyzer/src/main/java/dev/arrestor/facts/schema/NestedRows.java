package dev.arrestor.facts.schema;

import dev.arrestor.model.flow.Site;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Trait;
import dev.arrestor.model.type.DataType;
import dev.arrestor.model.type.HostType;
import java.util.List;
import java.util.Set;

/** The rows that a struct column holds, as a plan that is no part of the job. */
public final class NestedRows {
  public static final String GETTER = "getStruct";

  private NestedRows() {}

  /** {@code key} is the column's name or position in {@code outer}. */
  public static Plan of(Plan outer, Expr key, Site site) {
    Step step =
        new Step.Apply(
            GETTER, Set.of(Trait.ONE_TO_ONE), List.of(), null, HostType.UNKNOWN, List.of(key));
    return new Plan(step, List.of(outer), Plan.Api.DATASET, site);
  }

  static DataType.Struct fields(Step.Apply getter, Schema outer) {
    return outer.field(getter.arguments().get(0)).map(Attribute::type).orElse(null)
            instanceof DataType.Struct struct
        ? struct
        : DataType.Struct.UNKNOWN;
  }
}
