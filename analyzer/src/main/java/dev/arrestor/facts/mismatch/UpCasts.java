package dev.arrestor.facts.mismatch;

import static dev.arrestor.model.type.DataType.Atomic.*;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.schema.Attribute;
import dev.arrestor.facts.schema.EncoderSchemas;
import dev.arrestor.facts.schema.Schema;
import dev.arrestor.facts.schema.Schemas;
import dev.arrestor.facts.schema.Types;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.type.DataType;
import dev.arrestor.model.type.Encoder;
import dev.arrestor.model.type.HostClass;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The conversions that Spark makes unasked when it reads a column into a Java value. */
public final class UpCasts {
  private static final List<DataType> WIDENING =
      List.of(TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE);

  /** The digits that each whole number type may need. */
  private static final Map<DataType, Integer> DIGITS =
      Map.of(TINYINT, 3, SMALLINT, 5, INT, 10, BIGINT, 20);

  private static final int DEEPEST_BEAN = 4;

  /**
   * {@code path} leads from {@code column} to the value that is one of {@code types} and must be
   * {@code target}.
   */
  public record Refusal(Attribute column, String path, List<DataType> types, DataType target) {}

  private final Facts facts;

  private UpCasts(Facts facts) {
    this.facts = facts;
  }

  public static UpCasts of(Facts facts) {
    return facts.shared(UpCasts.class, UpCasts::new);
  }

  /** The first column that the encoder can't read: by name for a bean, else by position. */
  public Optional<Refusal> firstRefused(Plan as, Encoder encoder) {
    Schema schema = Schemas.of(facts).output(as);
    List<Refusal> pairs = new ArrayList<>();
    for (HostClass.Property property :
        Beans.of(facts).find(encoder).map(Beans::decoded).orElse(List.of())) {
      schema
          .column(property.name())
          .ifPresent(
              column ->
                  addPairs(
                      column,
                      List.of(column.name()),
                      PossibleTypes.of(column, as),
                      property.type(),
                      pairs));
    }
    List<DataType.Field> fields = EncoderSchemas.of(facts).columns(encoder).fields();
    if (isPositional(encoder)
        && schema.hasKnownPositions()
        && schema.columns().size() == fields.size()) {
      for (int i = 0; i < fields.size(); i++) {
        Attribute column = schema.columns().get(i);
        pairs.add(
            new Refusal(column, column.name(), PossibleTypes.of(column, as), fields.get(i).type()));
      }
    }
    return pairs.stream()
        .filter(pair -> pair.types().stream().allMatch(type -> isRefused(type, pair.target())))
        .filter(pair -> facts.environment().mayBeAtLeast(3, 0) || failsOnSpark2(pair, as, encoder))
        .findFirst();
  }

  /** Spark 2 checks only casts to numbers, and a bean's not before it is decoded. */
  private boolean failsOnSpark2(Refusal pair, Plan as, Encoder encoder) {
    return Types.isNumeric(pair.target())
        && pair.types().stream().allMatch(type -> type == STRING || Types.isNumeric(type))
        && (!(encoder instanceof Encoder.Bean bean)
            || Decodings.of(facts)
                .first(as, bean.type())
                .filter(Decodings.Decoding::runs)
                .isPresent());
  }

  /** How many columns the encoder takes, if it goes by position and gets another number. */
  public Optional<Integer> otherWidth(Plan as, Encoder encoder) {
    int wanted = EncoderSchemas.of(facts).columns(encoder).fields().size();
    return isPositional(encoder) && Schemas.of(facts).output(as).width().orElse(wanted) != wanted
        ? Optional.of(wanted)
        : Optional.empty();
  }

  private static boolean isPositional(Encoder encoder) {
    return encoder instanceof Encoder.Single || encoder instanceof Encoder.Tuple;
  }

  private void addPairs(
      Attribute column,
      List<String> path,
      List<DataType> types,
      HostType property,
      List<Refusal> pairs) {
    pairs.add(
        new Refusal(
            column, String.join(".", path), types, EncoderSchemas.of(facts).type(property)));
    DataType type = types.get(0);
    DataType held = type instanceof DataType.ArrayOf array ? array.element() : type;
    if (path.size() > DEEPEST_BEAN || !(held instanceof DataType.Struct struct)) {
      return;
    }
    for (HostClass.Property inner :
        Beans.of(facts).held(property).map(Beans::decoded).orElse(List.of())) {
      for (DataType.Field field : struct.fields()) {
        if (Schemas.of(facts).sameName(field.name(), inner.name())) {
          addPairs(
              column,
              Stream.concat(path.stream(), Stream.of(field.name())).toList(),
              List.of(field.type()),
              inner.type(),
              pairs);
        }
      }
    }
  }

  private static boolean isRefused(DataType from, DataType to) {
    if (from == UNKNOWN || from == VOID || to == UNKNOWN || from.equals(to)) {
      return false;
    }
    if (from instanceof DataType.ArrayOf source && to instanceof DataType.ArrayOf target) {
      return isRefused(source.element(), target.element());
    }
    if (isNested(from) || isNested(to)) {
      return isNested(from) != isNested(to);
    }
    if (to instanceof DataType.Decimal) {
      return !(from instanceof DataType.Decimal) && !Types.isIntegral(from);
    }
    if (from instanceof DataType.Decimal decimal && DIGITS.containsKey(to)) {
      return decimal.scale() > 0 || decimal.precision() > DIGITS.get(to);
    }
    if (WIDENING.contains(from) && WIDENING.contains(to)) {
      return WIDENING.indexOf(from) > WIDENING.indexOf(to);
    }
    return !(to == STRING
        || (Types.isTemporal(from) && Types.isTemporal(to) && to != DATE)
        || Set.of(from, to).equals(Set.of(TIMESTAMP, BIGINT)));
  }

  private static boolean isNested(DataType type) {
    return !(type instanceof DataType.Atomic || type instanceof DataType.Decimal);
  }
}
