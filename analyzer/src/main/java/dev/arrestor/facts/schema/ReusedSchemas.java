package dev.arrestor.facts.schema;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.type.DataType;
import java.util.stream.Stream;

/** Completes the schemas that the code takes from a Dataset, and perhaps adds to. */
record ReusedSchemas(Facts facts, Names names) {
  private DataType.Struct complete(DataType.Struct given) {
    Integer taken = given.follows();
    if (taken == null) {
      return given;
    }
    DataType.Struct start =
        facts.events(Event.SchemaInspected.class).stream()
            .filter(look -> look.site().order() == taken)
            .flatMap(look -> Stream.ofNullable(look.plan()))
            .map(plan -> Schemas.of(facts).output(plan).toStruct())
            .findFirst()
            .orElse(DataType.Struct.UNKNOWN);
    return new DataType.Struct(
        Stream.concat(start.fields().stream(), given.fields().stream()).toList(), start.complete());
  }

  /** The columns of {@code plan}. Nobody said that those which were taken over hold nulls. */
  Schema declared(Plan plan, DataType.Struct given) {
    Schema schema = Schema.declared(plan, names, complete(given));
    return given.follows() == null
        ? schema
        : schema.map(column -> column.withNulls(plan, Nullability.UNKNOWN));
  }
}
