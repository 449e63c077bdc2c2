package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Merging;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.SparkValue;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Constant;
import dev.arrestor.frontend.java.value.Value.Created;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Lambda;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Value.Test;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostClass;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares values. A question about an unknown value gets the same test each time, however it is
 * spelt, so that branches on it go together.
 */
final class Comparisons {
  private static final Map<String, String> MIRRORED =
      Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=", "==", "==", "!=", "!=");

  private record LibraryConstant(String owner, String name) {}

  private final Interpreter machine;
  private final Set<Integer> lengths = new HashSet<>();
  private final Map<Integer, LibraryConstant> libraryConstants = new HashMap<>();

  Comparisons(Interpreter machine) {
    this.machine = machine;
  }

  static boolean isOne(String operator) {
    return MIRRORED.containsKey(operator);
  }

  /** The methods that compare, or measure an unknown string. Null for any other call. */
  @Nullable Value call(Invocation call) {
    Value self = call.receiver();
    Span at = call.whole();
    if (call.count() == 1) {
      return switch (call.name()) {
        case "equals" ->
            self instanceof Instance instance && !instance.declaration().is(HostClass.Kind.ENUM)
                ? null
                : compare("==", self, call.argument(0), at);
        case "equalsIgnoreCase" ->
            self.asString().isPresent() && call.argument(0).asString().isPresent()
                ? null
                : undecided(self, call.argument(0), true, at);
        default -> null;
      };
    }
    if (call.count() > 0 || !(self instanceof Str) || identity(self) == 0) {
      return null;
    }
    return switch (call.name()) {
      case "length" -> length(self, at);
      case "isEmpty" -> isBelow(length(self, at), 1, at);
      case "isBlank" -> ask(identity(self), "isBlank", at);
      default -> null;
    };
  }

  /** A library's constant is unknown, but the same at each use. */
  Value libraryConstant(String owner, String name, Value read) {
    if (!(read instanceof Value.Unknown unknown)) {
      return read;
    }
    int id = Values.idOf(machine.answers().to(owner, name, () -> read));
    libraryConstants.put(id, new LibraryConstant(owner, name));
    return new Value.Unknown(unknown.type(), id, unknown.span());
  }

  Value compare(String operator, Value left, Value right, Span at) {
    if (CountTests.mayBeCount(left) != CountTests.mayBeCount(right)) {
      return CountTests.mayBeCount(left)
          ? CountTests.test(left, operator, right, at, machine)
          : CountTests.test(right, mirrored(operator), left, at, machine);
    }
    machine.values().escaping().useCounts(left, Event.Usage.NUMBER, at);
    machine.values().escaping().useCounts(right, Event.Usage.NUMBER, at);
    Value result = ofPlainValues(operator, left, right, at);
    Event.Action fetch = machine.answers().fetchedBy(left).orElse(null);
    return fetch != null && result instanceof Test test
        ? CountTests.ofFetched(test, fetch, operator, right, at, machine)
        : result;
  }

  private Value ofPlainValues(String operator, Value left, Value right, Span at) {
    if (operator.equals("==") || operator.equals("!=")) {
      Value equal = equal(left, right, at);
      return operator.equals("==") ? equal : machine.operators().not(equal);
    }
    Long first = left.asLong();
    Long second = right.asLong();
    if (first != null && second != null) {
      return new Constant(holds(first, operator, second), at);
    }
    if (first != null) {
      return compare(mirrored(operator), /* left= */ right, /* right= */ left, at);
    }
    if (second == null
        || identity(left) == 0
        || !JavaTypes.promoted(left.type(), JavaTypes.INT).is("int")) {
      return machine.values().unknown(Value.BOOLEAN, at);
    }
    Value below =
        isBelow(left, operator.equals("<") || operator.equals(">=") ? second : second + 1, at);
    return operator.startsWith("<") ? below : machine.operators().not(below);
  }

  /** {@code equals} of two values: a constant where both are known. */
  Value equal(Value left, Value right, Span at) {
    if (left instanceof Test && (right.is(true) || right.is(false))) {
      return right.is(true) ? left : machine.operators().not(left);
    }
    if (lengths.contains(identity(left)) && Objects.equals(right.asLong(), 0L)) {
      return isBelow(left, 1, at);
    }
    Boolean equal = surelyEqual(left, right);
    return equal == null ? undecided(left, right, false, at) : new Constant(equal, at);
  }

  static boolean holds(long left, String operator, long right) {
    return switch (operator) {
      case "<" -> left < right;
      case "<=" -> left <= right;
      case ">" -> left > right;
      case ">=" -> left >= right;
      case "==" -> left == right;
      default -> left != right;
    };
  }

  private @Nullable Boolean surelyEqual(Value left, Value right) {
    if (left.isNull() || right.isNull()) {
      Value other = left.isNull() ? right : left;
      return other.isNull() ? Boolean.TRUE : isSurelyPresent(other) ? Boolean.FALSE : null;
    }
    if (left instanceof Constant one && right instanceof Constant other) {
      if (one.value() instanceof Number a && other.value() instanceof Number b) {
        return a.doubleValue() == b.doubleValue();
      }
      return one.type().equals(other.type()) ? Merging.same(one, other) : null;
    }
    Boolean equal = same(left.asString(), right.asString());
    equal =
        equal != null
            ? equal
            : same(machine.fields().enumName(left), machine.fields().enumName(right));
    // Two of a library's constants may be one value under two names.
    boolean oneConstant =
        libraryConstants.containsKey(identity(left)) && identity(left) == identity(right);
    return oneConstant ? Boolean.TRUE : equal;
  }

  private static String mirrored(String operator) {
    return MIRRORED.getOrDefault(operator, operator);
  }

  private static @Nullable Boolean same(Optional<String> left, Optional<String> right) {
    return (left.isPresent() && right.isPresent()) ? left.equals(right) : null;
  }

  private Value undecided(Value left, Value right, boolean ignoresCase, Span at) {
    if (right.isNull() && left instanceof Str && identity(left) > 0) {
      return ask(identity(left), "null", at);
    }
    Value test = against(left, right, ignoresCase, at);
    test = test != null ? test : against(right, left, ignoresCase, at);
    return test != null ? test : machine.values().unknown(Value.BOOLEAN, at);
  }

  /** The test of an unknown value against a constant; null if they are not that. */
  private @Nullable Value against(Value unknown, Value constant, boolean ignoresCase, Span at) {
    int subject = identity(unknown);
    LibraryConstant foreign = libraryConstants.get(identity(constant));
    String name =
        foreign != null
            ? foreign.owner() + "." + foreign.name()
            : constantName(constant).orElse(null);
    if (subject == 0 || name == null) {
      return null;
    }
    if (name.isEmpty() && unknown instanceof Str) {
      return isBelow(length(unknown, at), 1, at);
    }
    Value test = ask(subject, (ignoresCase ? "~" : "=") + name, at);
    // A library's constant rules out the others of its class, but may equal any literal.
    int choice = foreign == null ? subject : ((Test) ask(subject, foreign.owner(), at)).id();
    machine.paths().equalities().note((Test) test, choice, name);
    return test;
  }

  private Value length(Value string, Span at) {
    Value length =
        machine
            .answers()
            .to(identity(string), "length", () -> machine.values().unknown(JavaTypes.INT, at));
    lengths.add(identity(length));
    return length;
  }

  private Value isBelow(Value number, long bound, Span at) {
    return ask(identity(number), "<" + bound, at);
  }

  private Value ask(int subject, String question, Span at) {
    return machine
        .answers()
        .to(subject, question, () -> machine.values().unknown(Value.BOOLEAN, at));
  }

  private Optional<String> constantName(Value value) {
    if (value instanceof Constant && value.asLong() != null) {
      return Optional.of("#" + value.asLong());
    }
    Optional<String> name = value.asString();
    return name.isPresent() ? name : machine.fields().enumName(value);
  }

  /** An enum's constant may be held as an unknown value, but is known all the same. */
  private int identity(Value value) {
    return machine.fields().enumName(value).isPresent() ? 0 : Values.idOf(value);
  }

  private static boolean isSurelyPresent(Value value) {
    if (value instanceof SparkValue.Data data) {
      return !(data.plan().step() instanceof Step.Unknown);
    }
    if (value instanceof SparkValue.Column column) {
      return !(column.expr() instanceof Expr.Unknown);
    }
    if (value instanceof SparkValue.Spec spec) {
      return spec.window() != null;
    }
    if (value instanceof Mutable mutable) {
      return mutable.content() instanceof Items items && items.complete();
    }
    if (value instanceof Str string) {
      return string.text().isKnown() || string.text().parts().size() > 1;
    }
    return value instanceof Constant
        || value instanceof Created
        || value instanceof Lambda
        || (value instanceof Instance instance && instance.isSeenBuilt());
  }
}
