package dev.arrestor.facts.schema;

import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.type.DataType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The precision and scale that Spark gives to arithmetic on decimals. */
final class Decimals {
  static final int MOST_DIGITS = 38;

  /** What Spark keeps of a scale that does not fit, and the least that a quotient has. */
  private static final int LEAST_SCALE = 6;

  private static final Map<DataType, Integer> DIGITS =
      Map.of(
          DataType.Atomic.TINYINT,
          3,
          DataType.Atomic.SMALLINT,
          5,
          DataType.Atomic.INT,
          10,
          DataType.Atomic.BIGINT,
          20);

  private Decimals() {}

  /** Unknown unless one of two operands is a decimal, and the other a decimal or a whole number. */
  static DataType result(Expr.Call call, List<DataType> types) {
    if (types.size() != 2 || types.stream().noneMatch(DataType.Decimal.class::isInstance)) {
      return DataType.Atomic.UNKNOWN;
    }
    DataType.Decimal left = operand(call.argument(0), types.get(0));
    DataType.Decimal right = operand(call.argument(1), types.get(1));
    if (left == null || right == null) {
      return DataType.Atomic.UNKNOWN;
    }
    return switch (call.function()) {
      case "+", "-" ->
          fitted(Math.max(whole(left), whole(right)) + 1, Math.max(left.scale(), right.scale()));
      case "*" -> fitted(whole(left) + whole(right) + 1, left.scale() + right.scale());
      case "/" ->
          fitted(
              whole(left) + right.scale(),
              Math.max(LEAST_SCALE, left.scale() + right.precision() + 1));
      default -> DataType.Atomic.UNKNOWN;
    };
  }

  /** A literal has just the digits that it needs, so an unknown one has no known type. */
  private static DataType.@Nullable Decimal operand(Expr expr, DataType type) {
    if (expr instanceof Expr.UnknownValue || expr instanceof Expr.Parameter) {
      return null;
    } else if (type instanceof DataType.Decimal decimal) {
      return decimal;
    }
    Integer digits = DIGITS.get(type);
    if (digits != null
        && expr instanceof Expr.Literal literal
        && literal.value() instanceof Number number) {
      digits = BigDecimal.valueOf(number.longValue()).precision();
    }
    return digits == null ? null : new DataType.Decimal(digits, 0);
  }

  private static int whole(DataType.Decimal type) {
    return type.precision() - type.scale();
  }

  private static DataType fitted(int whole, int scale) {
    return whole + scale <= MOST_DIGITS
        ? new DataType.Decimal(whole + scale, scale)
        : new DataType.Decimal(
            MOST_DIGITS, Math.max(MOST_DIGITS - whole, Math.min(scale, LEAST_SCALE)));
  }
}
