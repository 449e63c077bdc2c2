package dev.arrestor.facts.schema;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Trait;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.type.DataType;
import dev.arrestor.model.type.Encoder;
import java.util.List;

/** Works out a plan's columns from those of its inputs. */
final class StepSchemas {
  private final Schemas schemas;
  private final Names names;
  private final SourceSchemas sources;
  private final EncoderSchemas encoders;
  private final Projections projections;
  private final Edits edits;
  private final Combinations combinations;
  private final LoopSchemas loops;
  private final ReusedSchemas reused;

  StepSchemas(Facts facts, Schemas schemas, Names names) {
    this.schemas = schemas;
    this.names = names;
    this.sources = new SourceSchemas(facts, names);
    this.encoders = EncoderSchemas.of(facts);
    this.projections = new Projections(schemas, names);
    this.edits = new Edits(schemas, names, projections);
    this.reused = new ReusedSchemas(facts, names);
    this.loops = new LoopSchemas(facts, names);
    this.combinations = new Combinations(schemas, names);
  }

  Schema derive(Plan plan) {
    Step step = plan.step();
    if (step instanceof Step.Read read) {
      return sources.read(plan, read.source());
    } else if (step instanceof Step.Local local) {
      return listed(plan, local);
    } else if (step instanceof Step.FromRdd rdd) {
      return encoded(plan, rdd.encoder());
    } else if (step instanceof Step.Range) {
      Attribute id = Attribute.stored(plan, "id", DataType.Atomic.BIGINT, Nullability.NEVER);
      return Schema.of(names, List.of(id), Unlisted.NONE);
    } else if (step instanceof Step.Carried && !plan.inputs().isEmpty()) {
      return loops.carried(plan);
    } else if (step instanceof Step.Unknown || plan.inputs().isEmpty() || combinesRdds(plan)) {
      return Schema.unknown(plan, names);
    } else if (step instanceof Step.Choice) {
      return combinations.choice(plan);
    } else if (step instanceof Step.Join join) {
      return combinations.join(plan, join);
    } else if (step instanceof Step.SetOperation operation) {
      return combinations.setOperation(plan, operation);
    } else if (step instanceof Step.Apply apply) {
      return applied(plan, apply);
    }
    return transformed(plan, schemas.output(plan.input()));
  }

  /** Each row of an RDD keeps its own schema. */
  private static boolean combinesRdds(Plan plan) {
    return plan.isRdd()
        && (plan.step() instanceof Step.SetOperation || plan.step() instanceof Step.Join);
  }

  private Schema transformed(Plan plan, Schema input) {
    Step step = plan.step();
    if (step instanceof Step.Project project) {
      return projections.select(plan, project.columns()).withHidden(input.hidden());
    } else if (step instanceof Step.Aggregate aggregate) {
      return schemas.dropsKeys(plan)
          ? Schema.unknown(plan, names)
          : projections.aggregate(plan, aggregate);
    } else if (step instanceof Step.Pivot pivot) {
      return projections.pivot(plan, pivot);
    } else if (step instanceof Step.Generate generate) {
      return input.beside(projections.lateralView(plan, generate), plan);
    } else if (step instanceof Step.WithColumns with) {
      return edits.withColumns(plan, input, with.columns());
    } else if (step instanceof Step.Rename rename) {
      return edits.rename(plan, input, rename);
    } else if (step instanceof Step.RenameAll rename) {
      return edits.renameAll(plan, input, rename.names());
    } else if (step instanceof Step.Drop drop) {
      return edits.drop(plan, input, drop.columns());
    } else if (step instanceof Step.FillNulls fill) {
      return edits.fillNulls(plan, input, fill);
    } else if (step instanceof Step.Alias alias) {
      return qualified(plan, input, alias.name());
    } else if (step instanceof Step.View view) {
      return qualified(plan, input, view.name());
    }
    return input;
  }

  private Schema applied(Plan plan, Step.Apply apply) {
    if (apply.output() != null) {
      return encoded(plan, apply.output());
    } else if (apply.method().equals(NestedRows.GETTER)) {
      return Schema.declared(plan, names, NestedRows.fields(apply, schemas.output(plan.input())));
    }
    return apply.has(Trait.SAME_SCHEMA) && (!plan.isRdd() || apply.has(Trait.SUBSET))
        ? schemas.output(plan.input())
        : Schema.unknown(plan, names);
  }

  /** Where the rows are in sight, they say which columns hold nulls. */
  private Schema listed(Plan plan, Step.Local local) {
    Schema schema = encoded(plan, local.encoder());
    int width = schema.width().orElse(-1);
    if (local.values().isEmpty() || local.values().stream().anyMatch(row -> row.size() != width)) {
      return schema;
    }
    return schema.map(
        column -> {
          int position = schema.columns().indexOf(column);
          return column.withNulls(
              plan,
              local.values().stream()
                  .map(row -> schemas.nullability(row.get(position), plan))
                  .reduce(Nullability.NEVER, Nullability::or));
        });
  }

  private Schema encoded(Plan plan, Encoder encoder) {
    return reused.declared(plan, encoders.columns(encoder));
  }

  static Schema qualified(Plan plan, Schema input, Name name) {
    List<String> qualifier =
        name.isKnown() ? List.of(name.value().split("\\.", -1)) : List.of(name.value());
    return input.withHidden(List.of()).map(column -> column.qualified(plan, qualifier));
  }
}
