package dev.arrestor.facts.schema;

import static dev.arrestor.model.type.DataType.Atomic.*;

import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The types of expressions, given what their columns are. */
record ExprTypes(Function<Expr.Column, Resolution> scope, Names names) {

  private static final DataType PERIOD =
      new DataType.Struct(
          List.of(
              new DataType.Field("start", UNKNOWN, true), new DataType.Field("end", UNKNOWN, true)),
          true);

  DataType of(Expr expr) {
    if (expr instanceof Expr.Column column) {
      return scope.apply(column) instanceof Resolution.Found found ? found.type() : UNKNOWN;
    } else if (expr instanceof Expr.Literal literal) {
      return literal.type();
    } else if (expr instanceof Expr.UnknownValue value) {
      return value.type();
    } else if (expr instanceof Expr.Parameter parameter) {
      return parameter.type();
    } else if (expr instanceof Expr.Cast cast) {
      return cast.type();
    } else if (expr instanceof Expr.UdfCall call) {
      return call.udf().declared();
    } else if (expr instanceof Expr.Alias alias) {
      return of(alias.value());
    } else if (expr instanceof Expr.SortOrder order) {
      return of(order.value());
    } else if (expr instanceof Expr.Over over) {
      return of(over.function());
    } else if (expr instanceof Expr.Case choice) {
      DataType results = Types.widest(all(choice.results()));
      return choice.otherwise() == null ? results : Types.wider(results, of(choice.otherwise()));
    } else if (expr instanceof Expr.Extract extract) {
      return extracted(of(extract.value()), extract.key());
    } else if (expr instanceof Expr.Subquery subquery) {
      return subquery.use() == Expr.Subquery.Use.SCALAR ? UNKNOWN : BOOLEAN;
    } else if (expr instanceof Expr.Call call) {
      return Builtins.find(call.function()).map(found -> result(found, call)).orElse(UNKNOWN);
    }
    return UNKNOWN;
  }

  private List<DataType> all(List<Expr> exprs) {
    return exprs.stream().map(this::of).toList();
  }

  private DataType extracted(DataType holder, Expr key) {
    if (key instanceof Expr.Literal literal && literal.value() instanceof String field) {
      return Types.member(holder, field, names);
    }
    return holder instanceof DataType.MapOf || Types.isIntegral(of(key))
        ? Types.element(holder)
        : UNKNOWN;
  }

  private DataType result(Builtin function, Expr.Call call) {
    String result = function.result();
    if (Character.isUpperCase(result.charAt(0))) {
      return DataType.Atomic.valueOf(result);
    }
    if (result.equals("struct")) {
      return struct(call.arguments());
    }
    List<DataType> arguments = all(call.arguments());
    DataType first = arguments.isEmpty() ? UNKNOWN : arguments.get(0);
    DataType widest = Types.widest(arguments);
    return switch (result) {
      case "first" -> first;
      case "pick" -> arguments.size() <= 2 ? first : UNKNOWN;
      case "widest" -> widest;
      case "schema" ->
          (arguments.size() > 1
                  && call.argument(1) instanceof Expr.Cast schema
                  && schema.type() != STRING)
              ? schema.type()
              : UNKNOWN;
      case "pairs" -> namedStruct(call.arguments());
      case "map" -> new DataType.MapOf(everyOther(arguments, 0), everyOther(arguments, 1));
      case "keys" ->
          first instanceof DataType.MapOf map ? new DataType.ArrayOf(map.key()) : UNKNOWN;
      case "values" ->
          first instanceof DataType.MapOf map ? new DataType.ArrayOf(map.value()) : UNKNOWN;
      case "branches" -> Types.widest(arguments.stream().skip(1).toList());
      case "number" -> isPrimitiveNumber(first) ? first : UNKNOWN;
      case "arithmetic" -> isPrimitiveNumber(widest) ? widest : Decimals.result(call, arguments);
      case "quotient" ->
          arguments.stream().allMatch(ExprTypes::isPrimitiveNumber)
              ? DOUBLE
              : Decimals.result(call, arguments);
      case "whole" -> isPrimitiveNumber(first) && arguments.size() == 1 ? BIGINT : UNKNOWN;
      case "sum" -> Types.isIntegral(first) ? BIGINT : aggregated(first, 10, 0);
      case "mean" -> aggregated(first, 4, 4);
      case "text" -> first == STRING || first == BINARY ? first : UNKNOWN;
      case "concat" -> arguments.contains(STRING) ? STRING : UNKNOWN;
      case "array" -> new DataType.ArrayOf(widest);
      case "list" -> new DataType.ArrayOf(first);
      case "period" -> PERIOD;
      case "strings" -> new DataType.ArrayOf(STRING);
      case "element" -> Types.element(first);
      default -> throw new IllegalStateException("functions.txt has no result named " + result);
    };
  }

  private static boolean isPrimitiveNumber(DataType type) {
    return Types.isNumeric(type) && !(type instanceof DataType.Decimal);
  }

  private static DataType aggregated(DataType input, int moreDigits, int moreScale) {
    if (input instanceof DataType.Decimal decimal) {
      return new DataType.Decimal(
          Math.min(decimal.precision() + moreDigits, Decimals.MOST_DIGITS),
          Math.min(decimal.scale() + moreScale, Decimals.MOST_DIGITS));
    }
    return Types.isNumeric(input) || input == STRING ? DOUBLE : UNKNOWN;
  }

  private DataType struct(List<Expr> members) {
    List<DataType.Field> fields = new ArrayList<>();
    for (Expr member : members) {
      if (member instanceof Expr.Alias alias && alias.name().isKnown()) {
        fields.add(new DataType.Field(alias.name().value(), of(alias), true));
      } else if (member instanceof Expr.Column column && column.isKnown()) {
        fields.add(new DataType.Field(column.name(), of(column), true));
      }
    }
    return new DataType.Struct(fields, fields.size() == members.size());
  }

  private DataType namedStruct(List<Expr> arguments) {
    List<Expr> members = new ArrayList<>();
    for (int i = 0; i + 1 < arguments.size(); i += 2) {
      if (!(arguments.get(i) instanceof Expr.Literal name && name.value() instanceof String text)) {
        return DataType.Struct.UNKNOWN;
      }
      members.add(Expr.Alias.of(arguments.get(i + 1), Name.synthetic(text)));
    }
    return members.size() * 2 == arguments.size() ? struct(members) : DataType.Struct.UNKNOWN;
  }

  private static DataType everyOther(List<DataType> types, int from) {
    return Types.widest(
        IntStream.range(from, types.size())
            .filter(i -> i % 2 == from)
            .mapToObj(types::get)
            .toList());
  }
}
