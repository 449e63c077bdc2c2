package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.java.syntax.Expression;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Constant;
import dev.arrestor.frontend.java.value.Value.Test;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Java's logical and arithmetic operators. */
final class Operators {
  private final Interpreter machine;

  Operators(Interpreter machine) {
    this.machine = machine;
  }

  Value binary(Expression.Binary binary) {
    Value left = machine.expressions().evaluate(binary.left());
    return switch (binary.operator()) {
      case "&&" -> and(left, () -> machine.expressions().evaluate(binary.right()), binary.span());
      case "||" ->
          not(
              and(
                  not(left),
                  () -> not(machine.expressions().evaluate(binary.right())),
                  binary.span()));
      default ->
          apply(
              binary.operator(),
              left,
              machine.expressions().evaluate(binary.right()),
              binary.span());
    };
  }

  Value unary(String operator, Value operand, Span at) {
    if (operator.equals("!")) {
      return not(operand);
    }
    if (operator.equals("-")
        && operand instanceof Constant constant
        && constant.value() instanceof Float number) {
      return new Constant(-number, at);
    }
    return apply(operator.equals("~") ? "^" : operator, new Constant(0, at), operand, at);
  }

  Value apply(String operator, Value left, Value right, Span at) {
    Values values = machine.values();
    if (Comparisons.isOne(operator)) {
      return machine.comparisons().compare(operator, left, right, at);
    }
    if (operator.equals("+")
        && (left.type().equals(Value.STRING) || right.type().equals(Value.STRING))) {
      return values.concat(machine.printed(left, at), machine.printed(right, at), at);
    }
    values.escaping().useCounts(left, Event.Usage.NUMBER, at);
    values.escaping().useCounts(right, Event.Usage.NUMBER, at);
    HostType type = JavaTypes.promoted(left.type(), right.type());
    Number folded =
        left instanceof Constant one
                && one.value() instanceof Number a
                && right instanceof Constant other
                && other.value() instanceof Number b
            ? fold(operator, a, b, type)
            : null;
    return folded != null
        ? values.typed(new Constant(folded, at), type)
        : values.unknown(operator.length() > 1 ? HostType.UNKNOWN : type, at);
  }

  Value not(Value operand) {
    Value decided = machine.paths().decide(operand);
    return decided instanceof Test test ? test.not() : new Constant(decided.is(false), Span.NONE);
  }

  private Value and(Value left, Supplier<Value> right, Span at) {
    Value first = machine.paths().decide(left);
    if (!(first instanceof Test test)) {
      return first.is(true) ? right.get() : first;
    }
    List<Value> second = new ArrayList<>(1);
    machine
        .paths()
        .branch(
            test,
            at,
            () -> {
              second.add(machine.paths().decide(right.get()));
              return Values.NULL;
            },
            () -> Values.NULL);
    if (!(second.get(0) instanceof Test other)) {
      return second.get(0).is(true) ? test : second.get(0);
    }
    return new Test(
        machine.job().nextId(),
        false,
        Stream.concat(test.ifTrue().stream(), other.ifTrue().stream()).toList(),
        List.of(),
        test.enablesLogging() || other.enablesLogging());
  }

  private static @Nullable Number fold(String operator, Number left, Number right, HostType type) {
    if (type.is("double") || type.is("float")) {
      double a = left.doubleValue();
      double b = right.doubleValue();
      return switch (operator) {
        case "+" -> a + b;
        case "-" -> a - b;
        case "*" -> a * b;
        case "/" -> a / b;
        default -> null;
      };
    }
    long a = left.longValue();
    long b = right.longValue();
    return switch (operator) {
      case "+" -> a + b;
      case "-" -> a - b;
      case "*" -> a * b;
      case "/" -> b == 0 ? null : a / b;
      case "%" -> b == 0 ? null : a % b;
      case "<<" -> a << b;
      default -> null;
    };
  }
}
