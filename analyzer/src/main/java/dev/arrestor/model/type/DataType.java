package dev.arrestor.model.type;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A Spark SQL type. What is not known of it is {@link Atomic#UNKNOWN}. */
public sealed interface DataType extends Serializable {
  /** The type as DDL spells it. */
  String sql();

  enum Atomic implements DataType {
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    STRING,
    BINARY,
    DATE,
    TIMESTAMP,
    TIMESTAMP_NTZ,
    VOID,
    UNKNOWN;

    @Override
    public String sql() {
      return name();
    }
  }

  record Decimal(int precision, int scale) implements DataType {
    @Override
    public String sql() {
      return "DECIMAL(" + precision + "," + scale + ")";
    }
  }

  record ArrayOf(DataType element) implements DataType {
    @Override
    public String sql() {
      return "ARRAY<" + element.sql() + ">";
    }
  }

  record MapOf(DataType key, DataType value) implements DataType {
    @Override
    public String sql() {
      return "MAP<" + key.sql() + ", " + value.sql() + ">";
    }
  }

  /**
   * A schema or a nested struct. Unless it is complete, it may have more fields, anywhere.
   *
   * @param follows where the code took a Dataset's schema, as the order of that site, if these are
   *     all the fields that it then added
   */
  record Struct(List<Field> fields, boolean complete, @Nullable Integer follows)
      implements DataType {
    public static final Struct UNKNOWN = new Struct(List.of(), false);

    public Struct {
      fields = List.copyOf(fields);
    }

    public Struct(List<Field> fields, boolean complete) {
      this(fields, complete, null);
    }

    @Override
    public String sql() {
      return fields.stream()
          .map(field -> "`" + field.name().replace("`", "``") + "`: " + field.type().sql())
          .collect(Collectors.joining(", ", "STRUCT<", ">"));
    }
  }

  record Field(String name, DataType type, boolean nullable) implements Serializable {}
}
