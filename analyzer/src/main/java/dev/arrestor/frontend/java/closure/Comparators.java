package dev.arrestor.frontend.java.closure;

import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Lambda;
import dev.arrestor.frontend.java.value.Value.StaticScope;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.type.HostType;

/** Unlike Spark's own function interfaces, {@code Comparator} is not serializable. */
final class Comparators {
  static final HostType TYPE = HostType.of("java.util.Comparator");

  private static final String HOLDS_PLAIN_LAMBDA = "holds a plain lambda";

  private Comparators() {}

  /** Remembers the calls that build a comparator around a plain lambda. */
  static void note(Invocation call, Machine machine) {
    boolean holds =
        call.receiver() instanceof StaticScope type
            ? type.name().equals(TYPE.name()) && isPlainLambda(call.argument(0))
            : holdsPlainLambda(call.receiver(), machine);
    if (holds) {
      machine
          .answers()
          .to(call.whole(), HOLDS_PLAIN_LAMBDA, () -> new Value.Constant(true, call.whole()));
    }
  }

  /** As {@code Comparator.comparing(Sale::day).reversed()} does. */
  static boolean holdsPlainLambda(Value value, Machine machine) {
    return value instanceof Unknown made
        && made.type().is(TYPE.name())
        && machine.answers().to(made.span(), HOLDS_PLAIN_LAMBDA, () -> Values.NULL).is(true);
  }

  /** No cast or declaration has given it a serializable type. */
  static boolean isPlainLambda(Value value) {
    return value instanceof Lambda
        && (!value.type().isKnown() || value.type().name().startsWith("java.util."));
  }
}
