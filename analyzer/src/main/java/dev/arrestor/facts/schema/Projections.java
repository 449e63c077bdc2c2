package dev.arrestor.facts.schema;

import static dev.arrestor.model.type.DataType.Atomic.*;

import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The columns that a list of expressions yields. */
record Projections(Schemas schemas, Names names) {
  Schema select(Plan plan, List<Expr> items) {
    List<Attribute> columns = new ArrayList<>();
    Unlisted unlisted = Unlisted.NONE;
    boolean ordered = true;
    for (Expr item : items) {
      Schema part = item(plan, item);
      columns.addAll(part.columns());
      unlisted = unlisted.beside(part.unlisted(), plan);
      ordered &= part.isOrdered();
    }
    return Schema.of(names, columns, unlisted).orderedIf(ordered);
  }

  Schema aggregate(Plan plan, Step.Aggregate aggregate) {
    Schema result = select(plan, aggregate.columns());
    if (aggregate.grouping() == Step.Grouping.PLAIN) {
      return result;
    }
    // Subtotals have null for the keys that they span.
    return result.map(
        column ->
            column
                    .definition()
                    .filter(
                        expr ->
                            column.origin().plan() == plan
                                && Builtins.is(expr, Builtin.Kind.AGGREGATE))
                    .isPresent()
                ? column
                : column.withNulls(plan, column.nullability().or(Nullability.UNKNOWN)));
  }

  /**
   * One column for each value and aggregate, named after the aggregate only if there are several.
   */
  Schema pivot(Plan plan, Step.Pivot pivot) {
    Schema keys = select(plan, pivot.keys());
    if (pivot.values().isEmpty() || select(plan, pivot.aggregates()).isOpen()) {
      return keys.beside(Schema.unknown(plan, names), plan);
    }
    List<Attribute> columns = new ArrayList<>();
    for (Expr value : pivot.values()) {
      for (Expr aggregate : pivot.aggregates()) {
        String suffix =
            aggregate instanceof Expr.Alias alias ? alias.name().value() : Names.UNKNOWN;
        String name =
            GeneratedNames.ofPivoted(value) + (pivot.aggregates().size() == 1 ? "" : "_" + suffix);
        columns.add(
            Attribute.stored(plan, name, schemas.type(aggregate, plan), Nullability.UNKNOWN));
      }
    }
    return keys.beside(Schema.of(names, columns, Unlisted.NONE), plan);
  }

  Schema lateralView(Plan plan, Step.Generate generate) {
    Schema made = generated(plan, generate.generator(), generate.names());
    return generate.qualifier() == null
        ? made
        : StepSchemas.qualified(plan, made, generate.qualifier());
  }

  Schema item(Plan plan, Expr item) {
    Expr value = item.unaliased();
    List<Name> aliases = item instanceof Expr.Alias alias ? alias.names() : List.of();
    if (value instanceof Expr.Star star) {
      return star(plan, star);
    }
    // What is out of sight may be a star or a generator, and so yield many columns.
    boolean opaque =
        value instanceof Expr.Unknown
            || (value instanceof Expr.Call call && Builtins.find(call.function()).isEmpty());
    if (value instanceof Expr.UnknownList || (opaque && aliases.isEmpty())) {
      return Schema.unknown(plan, names);
    }
    if (Builtins.is(value, Builtin.Kind.GENERATOR) || aliases.size() > 1) {
      return generated(plan, value, aliases);
    }
    if (aliases.isEmpty()
        && value instanceof Expr.Column column
        && (!column.isKnown() || schemas.isPattern(column, plan))) {
      return Schema.unknown(plan, names);
    }
    return Schema.of(names, List.of(single(plan, value, aliases)), Unlisted.NONE);
  }

  private Attribute single(Plan plan, Expr value, List<Name> aliases) {
    String name =
        aliases.isEmpty()
            ? new GeneratedNames(schemas.visible(plan)).of(value)
            : aliases.get(0).value();
    Optional<Attribute> copied = schemas.attribute(value, plan);
    if (copied.isEmpty()) {
      return Attribute.computed(
          plan, name, schemas.type(value, plan), schemas.nullability(value, plan), value);
    }
    Attribute selected = copied.get().selected(plan, name);
    return aliases.isEmpty() ? selected : selected.renamed(plan, name);
  }

  private Schema star(Plan plan, Expr.Star star) {
    Schema input = schemas.visible(plan).withHidden(List.of());
    Plan dataset = star.boundTo();
    if (dataset != null) {
      return plan.inputs().contains(dataset)
          ? input
          : ofDataset(plan, dataset, schemas.visible(plan));
    }
    List<String> qualifier = star.qualifier();
    if (qualifier.isEmpty()) {
      return input;
    }
    Predicate<Attribute> belongs = column -> names.qualifies(qualifier, column.qualifier());
    List<Attribute> keys = schemas.visible(plan).hidden().stream().filter(belongs).toList();
    List<Attribute> columns = new ArrayList<>(keys);
    input.columns().stream()
        .filter(belongs)
        .filter(
            column -> keys.stream().noneMatch(key -> key.answersTo(column) && key.isSameAs(column)))
        .forEach(columns::add);
    boolean open = input.unlisted().find(Names.UNKNOWN).stream().anyMatch(belongs);
    if (columns.isEmpty() && !open) {
      return ofStruct(plan, input.resolve(qualifier));
    }
    return input
        .with(columns, open ? input.unlisted().without(belongs.negate()) : Unlisted.NONE)
        .orderedIf(keys.isEmpty());
  }

  private Schema ofDataset(Plan plan, Plan dataset, Schema input) {
    return schemas
        .output(dataset)
        .withHidden(List.of())
        .map(
            column ->
                BoundColumns.locate(column, dataset, input)
                    .orElseGet(() -> column.withNulls(plan, Nullability.UNKNOWN)));
  }

  private Schema ofStruct(Plan plan, Resolution holder) {
    return holder instanceof Resolution.Found found
            && found.type() instanceof DataType.Struct struct
        ? Schema.declared(plan, names, struct)
            .map(field -> field.withNulls(plan, Nullability.UNKNOWN))
        : Schema.unknown(plan, names);
  }

  private Schema generated(Plan plan, Expr generator, List<Name> aliases) {
    DataType.Struct natural = generatorOutput(plan, generator);
    if (aliases.isEmpty() && !natural.complete()) {
      return Schema.unknown(plan, names);
    }
    List<DataType.Field> fields = natural.fields();
    int width = aliases.isEmpty() ? fields.size() : aliases.size();
    List<Attribute> columns = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      String name = aliases.isEmpty() ? fields.get(i).name() : aliases.get(i).value();
      DataType type = natural.complete() && fields.size() == width ? fields.get(i).type() : UNKNOWN;
      columns.add(Attribute.computed(plan, name, type, Nullability.UNKNOWN, generator));
    }
    return Schema.of(names, columns, Unlisted.NONE);
  }

  private DataType.Struct generatorOutput(Plan plan, Expr generator) {
    if (!(generator instanceof Expr.Call call) || call.arguments().size() != 1) {
      return DataType.Struct.UNKNOWN;
    }
    DataType collection = schemas.type(call.argument(0), plan);
    if (call.is("inline", "inline_outer")
        && Types.element(collection) instanceof DataType.Struct struct) {
      return struct;
    }
    List<DataType.Field> fields = new ArrayList<>();
    if (call.is("posexplode", "posexplode_outer")) {
      fields.add(new DataType.Field("pos", INT, true));
    } else if (!call.is("explode", "explode_outer")) {
      return DataType.Struct.UNKNOWN;
    }
    if (collection instanceof DataType.ArrayOf array) {
      fields.add(new DataType.Field("col", array.element(), true));
    } else if (collection instanceof DataType.MapOf map) {
      fields.add(new DataType.Field("key", map.key(), true));
      fields.add(new DataType.Field("value", map.value(), true));
    } else {
      return DataType.Struct.UNKNOWN;
    }
    return new DataType.Struct(fields, true);
  }
}
