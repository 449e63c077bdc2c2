package dev.arrestor.facts.schema;

import dev.arrestor.model.source.Name;
import dev.arrestor.model.type.DataType;
import java.util.List;

/** Finds a dotted name in a schema. As in Spark, a qualifier wins over a struct of that name. */
record PathLookup(Schema schema, Names names) {
  private static final int LONGEST_QUALIFIER = 3;

  Resolution resolve(List<String> path) {
    if (!path.stream().allMatch(Name::isKnown)) {
      return new Resolution.Unknown();
    }
    for (int at = Math.min(path.size() - 1, LONGEST_QUALIFIER); at >= 0; at--) {
      List<Attribute> found = matches(path.subList(0, at), path.get(at));
      if (found.size() == 1) {
        return descend(found.get(0), path.subList(at + 1, path.size()));
      }
      if (!found.isEmpty()) {
        return found.stream().allMatch(Attribute::isCertain) && !mayBeQualifier(path, at)
            ? new Resolution.Ambiguous(found)
            : new Resolution.Unknown();
      }
    }
    return missing(path);
  }

  private List<Attribute> matches(List<String> qualifier, String name) {
    List<Attribute> visible = schema.listed(name);
    visible.removeIf(column -> !names.qualifies(qualifier, column.qualifier()));
    if (!visible.isEmpty()) {
      return Attribute.distinct(visible);
    }
    List<Attribute> others =
        qualifier.isEmpty() ? schema.unlisted().find(name) : schema.reachable(name);
    return others.stream()
        .filter(column -> names.qualifies(qualifier, column.qualifier()))
        .limit(1)
        .toList();
  }

  private boolean mayBeQualifier(List<String> path, int at) {
    return at < path.size() - 1 && schema.isOpen();
  }

  private Resolution missing(List<String> path) {
    for (Attribute column : schema.columns()) {
      boolean mayBeNamed = path.stream().anyMatch(part -> names.maybeSame(part, column.name()));
      boolean unsureQualifier =
          path.size() > 1 && !column.qualifier().stream().allMatch(Name::isKnown);
      if (mayBeNamed && (unsureQualifier || !Name.isKnown(column.name()))) {
        return new Resolution.Unknown();
      }
    }
    if (schema.isOpen()) {
      return new Resolution.Unknown();
    }
    for (int at = Math.min(path.size() - 1, LONGEST_QUALIFIER); at > 0; at--) {
      List<String> qualifier = path.subList(0, at);
      List<String> available =
          schema.columns().stream()
              .filter(column -> names.qualifies(qualifier, column.qualifier()))
              .map(Attribute::name)
              .toList();
      if (!available.isEmpty()) {
        return new Resolution.Missing(path.get(at), available);
      }
    }
    return new Resolution.Missing(String.join(".", path), schema.names());
  }

  private Resolution descend(Attribute column, List<String> fields) {
    DataType type = column.type();
    for (String field : fields) {
      DataType holder = type instanceof DataType.ArrayOf array ? array.element() : type;
      if (holder instanceof DataType.Struct struct
          && struct.complete()
          && struct.fields().stream().noneMatch(each -> names.maybeSame(each.name(), field))) {
        return new Resolution.Missing(
            field, struct.fields().stream().map(DataType.Field::name).toList());
      }
      type = Types.member(type, field, names);
    }
    return new Resolution.Found(column, List.copyOf(fields), type, false);
  }
}
