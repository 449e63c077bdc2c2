package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.java.api.Receiver;
import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.index.Index;
import dev.arrestor.frontend.java.syntax.MethodDecl;
import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.model.type.HostType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses among methods of one name by what is known of the arguments. */
final class Overloads {
  private static final int IMPOSSIBLE = -1_000;

  private Overloads() {}

  /** Null if none fits, or if several fit equally well. */
  static @Nullable MethodDecl choose(
      List<MethodDecl> candidates, List<Value> arguments, Index index) {
    MethodDecl best = null;
    int bestScore = -2;
    for (MethodDecl candidate : candidates) {
      int score = candidate.varargs() ? -1 : 0;
      for (int i = 0; i < arguments.size(); i++) {
        HostType parameter =
            index.resolve(
                candidate.parameters().get(Math.min(i, candidate.parameters().size() - 1)).type(),
                candidate.owner());
        boolean spread =
            candidate.varargs()
                && i >= candidate.parameters().size() - 1
                && !passesArray(candidate, arguments);
        score += 2 * fit(arguments.get(i), spread ? parameter.component() : parameter);
      }
      if (score >= bestScore) {
        best = score > bestScore ? candidate : null;
        bestScore = score;
      }
    }
    return best;
  }

  /** Whether the last argument is, or may be, the varargs array itself. */
  static boolean passesArray(MethodDecl method, List<Value> arguments) {
    if (arguments.size() != method.parameters().size()) {
      return false;
    }
    HostType last = arguments.get(arguments.size() - 1).type();
    return last.isArray() || !last.isKnown();
  }

  private static int fit(Value argument, HostType parameter) {
    HostType type = argument.type();
    if (argument instanceof Value.Lambda) {
      return isClosed(parameter) ? IMPOSSIBLE : 1;
    }
    if (argument instanceof Value.ClassLiteral) {
      return parameter.is("java.lang.Class") ? 3 : isClosed(parameter) ? IMPOSSIBLE : 0;
    }
    if (!type.isKnown()
        || argument.isNull()
        || parameter.name().equals("java.lang.Object")
        || !parameter.isKnown()) {
      return 0;
    }
    if (type.isArray() != parameter.isArray()) {
      return IMPOSSIBLE;
    }
    if (type.isArray()) {
      return type.name().equals(parameter.name()) ? 3 : 0;
    }
    if (JavaTypes.unboxed(type).equals(JavaTypes.unboxed(parameter))) {
      return 3;
    }
    if (JavaTypes.isNumber(type) && JavaTypes.isNumber(parameter)) {
      return JavaTypes.promoted(type, parameter).is(JavaTypes.unboxed(parameter)) ? 2 : 0;
    }
    Receiver receiver = SparkApi.receiver(type.name());
    if ((receiver != null && receiver == SparkApi.receiver(parameter.name()))
        || (JavaTypes.isSequence(type) && JavaTypes.isSequence(parameter))
        || (JavaTypes.isMap(type) && JavaTypes.isMap(parameter))) {
      return 2;
    }
    return isClosed(parameter)
            && (isClosed(type) || argument instanceof Instance || argument instanceof Mutable)
        ? IMPOSSIBLE
        : 0;
  }

  /** Types that a project does not extend. */
  private static boolean isClosed(HostType type) {
    return type.isArray()
        || JavaTypes.isScalar(type)
        || SparkApi.receiver(type.name()) == Receiver.DATASET
        || SparkApi.receiver(type.name()) == Receiver.COLUMN;
  }
}
