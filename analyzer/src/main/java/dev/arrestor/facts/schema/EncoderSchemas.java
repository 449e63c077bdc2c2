package dev.arrestor.facts.schema;

import static dev.arrestor.model.type.DataType.Atomic.*;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.type.DataType;
import dev.arrestor.model.type.Encoder;
import dev.arrestor.model.type.HostClass;
import dev.arrestor.model.type.HostClasses;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The columns into which Spark encodes Java objects. */
public final class EncoderSchemas {
  private static final DataType.Decimal BIG_DECIMAL = new DataType.Decimal(38, 18);
  private static final int DEEPEST_BEAN = 4;
  private static final Map<String, DataType> PRIMITIVES =
      Map.of(
          "boolean", BOOLEAN, "byte", TINYINT, "short", SMALLINT, "int", INT, "long", BIGINT,
          "float", FLOAT, "double", DOUBLE);
  private static final Map<String, DataType> CLASSES =
      Map.ofEntries(
          Map.entry("java.lang.Boolean", BOOLEAN),
          Map.entry("java.lang.Byte", TINYINT),
          Map.entry("java.lang.Short", SMALLINT),
          Map.entry("java.lang.Integer", INT),
          Map.entry("java.lang.Long", BIGINT),
          Map.entry("java.lang.Float", FLOAT),
          Map.entry("java.lang.Double", DOUBLE),
          Map.entry("java.lang.String", STRING),
          Map.entry("java.math.BigDecimal", BIG_DECIMAL),
          Map.entry("java.math.BigInteger", new DataType.Decimal(38, 0)),
          Map.entry("java.sql.Date", DATE),
          Map.entry("java.sql.Timestamp", TIMESTAMP),
          Map.entry("java.time.LocalDate", DATE),
          Map.entry("java.time.Instant", TIMESTAMP),
          Map.entry("java.time.LocalDateTime", TIMESTAMP_NTZ));

  private final HostClasses classes;

  public EncoderSchemas(HostClasses classes) {
    this.classes = classes;
  }

  public static EncoderSchemas of(Facts facts) {
    return new EncoderSchemas(facts.program().classes());
  }

  public DataType.Struct columns(Encoder encoder) {
    if (encoder instanceof Encoder.Rows rows) {
      return rows.schema();
    } else if (encoder instanceof Encoder.Single single) {
      return new DataType.Struct(List.of(new DataType.Field("value", single.type(), true)), true);
    } else if (encoder instanceof Encoder.Bean bean) {
      return type(bean.type()) instanceof DataType.Struct struct ? struct : DataType.Struct.UNKNOWN;
    } else if (encoder instanceof Encoder.Tuple tuple) {
      List<DataType.Field> fields = new ArrayList<>();
      for (Encoder element : tuple.elements()) {
        fields.add(new DataType.Field("_" + (fields.size() + 1), nested(element), true));
      }
      return new DataType.Struct(fields, true);
    }
    return DataType.Struct.UNKNOWN;
  }

  /** The Spark type of a bean property with this Java type. */
  public DataType type(HostType type) {
    return type(type, 0);
  }

  private DataType nested(Encoder encoder) {
    if (encoder instanceof Encoder.Single single) {
      return single.type();
    }
    return encoder instanceof Encoder.Unknown ? UNKNOWN : columns(encoder);
  }

  private DataType type(HostType type, int depth) {
    if (type.isArray()) {
      return type.component().is("byte")
          ? BINARY
          : new DataType.ArrayOf(type(type.component(), depth));
    }
    if (type.is("java.util.List")) {
      return new DataType.ArrayOf(type(type.argument(0), depth));
    }
    if (type.is("java.util.Map")) {
      return new DataType.MapOf(type(type.argument(0), depth), type(type.argument(1), depth));
    }
    DataType simple =
        PRIMITIVES.getOrDefault(type.name(), CLASSES.getOrDefault(type.name(), UNKNOWN));
    return simple != UNKNOWN || depth > DEEPEST_BEAN
        ? simple
        : classes.find(type.name()).map(found -> bean(found, depth)).orElse(UNKNOWN);
  }

  private DataType bean(HostClass bean, int depth) {
    if (bean.kind() == HostClass.Kind.ENUM) {
      return STRING;
    }
    if (bean.kind() != HostClass.Kind.CLASS) {
      return UNKNOWN;
    }
    List<DataType.Field> fields = new ArrayList<>();
    for (HostClass.Property property : bean.properties()) {
      HostType type = property.type();
      boolean primitive = !type.isArray() && PRIMITIVES.containsKey(type.name());
      fields.add(new DataType.Field(property.name(), type(type, depth + 1), !primitive));
    }
    return new DataType.Struct(fields, bean.seenWhole());
  }
}
