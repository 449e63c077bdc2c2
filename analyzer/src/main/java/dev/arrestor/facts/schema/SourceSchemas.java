package dev.arrestor.facts.schema;

import static dev.arrestor.model.type.DataType.Atomic.*;

import dev.arrestor.config.Table;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.data.*;
import dev.arrestor.facts.data.DataFiles;
import dev.arrestor.facts.data.WrittenPaths;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Source;
import dev.arrestor.model.plan.Storage;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The columns of what a job reads. */
record SourceSchemas(Facts facts, Names names) {
  /** Formats that yield just the schema that they are given. */
  private static final Set<String> PLAIN_FORMATS =
      Set.of("csv", "json", "parquet", "orc", "avro", "xml", "text", "com.databricks.spark.csv");

  private static final Map<String, List<DataType.Field>> FIXED =
      Map.of(
          "text", List.of(field("value", STRING)),
          "socket", List.of(field("value", STRING)),
          "rate", List.of(field("timestamp", TIMESTAMP), field("value", BIGINT)),
          "binaryfile",
              List.of(
                  field("path", STRING),
                  field("modificationTime", TIMESTAMP),
                  field("length", BIGINT),
                  field("content", BINARY)),
          "kafka",
              List.of(
                  field("key", BINARY),
                  field("value", BINARY),
                  field("topic", STRING),
                  field("partition", INT),
                  field("offset", BIGINT),
                  field("timestamp", TIMESTAMP),
                  field("timestampType", INT)));

  /** Options that add columns. */
  private static final List<String> WIDENING =
      List.of("includeHeaders", "includeTimestamp", "basePath", "mergeSchema", "rescuedDataColumn");

  Schema read(Plan plan, Source source) {
    if (plan.isRdd()) {
      return Schema.unknown(plan, names);
    }
    if (source.storage() == Storage.TABLE && source.locations().size() == 1) {
      Text table = source.locations().get(0);
      DataType.Struct columns = StoredSchemas.of(facts).table(table, source.label(), plan.site());
      return StepSchemas.qualified(plan, Schema.declared(plan, names, columns), Name.of(table));
    }
    DataType.Struct given = source.schema();
    if (given != null) {
      boolean plain = source.format() == null || PLAIN_FORMATS.contains(source.format());
      Schema columns = new ReusedSchemas(facts, names).declared(plan, given);
      // A reader takes no notice of NOT NULL.
      return columns
          .with(
              columns.columns(),
              plain && !mayGrow(source) ? columns.unlisted() : Unlisted.anyOf(plan, names))
          .map(
              column ->
                  column.nullability() == Nullability.NEVER
                      ? column.withNulls(plan, Nullability.UNKNOWN)
                      : column);
    }
    if (source.format() != null && FIXED.containsKey(source.format())) {
      return presumed(plan, new DataType.Struct(FIXED.get(source.format()), !mayGrow(source)));
    }
    Optional<DataType.Struct> declared = Tables.of(facts).match(source).map(Table::schema);
    if (declared.isPresent() && source.options().get("customSchema").isEmpty()) {
      return Schema.declared(plan, names, declared.get());
    }
    return presumed(
        plan,
        StoredSchemas.of(facts)
            .files(source, plan.site())
            .or(() -> DataFiles.of(facts).schema(source))
            .map(found -> new DataType.Struct(found.fields(), found.complete() && !mayGrow(source)))
            .orElse(DataType.Struct.UNKNOWN));
  }

  /** Nobody declared these columns, so nobody said that they hold nulls. */
  private Schema presumed(Plan plan, DataType.Struct columns) {
    return Schema.declared(plan, names, columns)
        .map(column -> column.withNulls(plan, Nullability.UNKNOWN));
  }

  /** Whether there is a sign of more columns, such as those of partition folders. */
  private boolean mayGrow(Source source) {
    return WIDENING.stream().anyMatch(option -> source.options().get(option).isPresent())
        || (source.storage() != Storage.FILES && !source.options().complete())
        || DataFiles.of(facts).isNested(source)
        || Tables.locations(source).stream()
            .anyMatch(
                path -> path.flat().contains("=") || WrittenPaths.of(facts).isPartitioned(path));
  }

  private static DataType.Field field(String name, DataType type) {
    return new DataType.Field(name, type, true);
  }
}
