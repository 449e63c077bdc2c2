package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.syntax.FieldDecl;
import dev.arrestor.frontend.java.syntax.MethodDecl;
import dev.arrestor.frontend.java.syntax.Statement;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Scope;
import dev.arrestor.frontend.java.value.SparkValue;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Lambda;
import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows calls into the project's own methods. */
final class Helpers {
  private static final int MAX_DEPTH = 12;

  /** Code in files that never name Spark seldom matters, and there is far more of it. */
  private static final int MAX_PLAIN_DEPTH = 3;

  private static final int MAX_PLAIN_STEPS = 10_000;

  /** A method that has been seen twice has little new to show, so it gets only so many steps. */
  private static final int MAX_STEPS_IN_ONE_METHOD = 2_000;

  private record Spent(int calls, int steps) {
    static final Spent NOTHING = new Spent(0, 0);

    boolean isEnough() {
      return calls >= 2 && steps > MAX_STEPS_IN_ONE_METHOD;
    }
  }

  private final Interpreter machine;
  private final GeneratedMethods generated;
  private final Map<MethodDecl, Spent> spent = new HashMap<>();
  private final Deque<MethodDecl> stack = new ArrayDeque<>();
  private int plainDepth;
  private int plainSteps;

  Helpers(Interpreter machine) {
    this.machine = machine;
    this.generated = new GeneratedMethods(machine);
  }

  /**
   * Calls a method that {@code type} declares or inherits; null if it has none of that name and
   * arity.
   */
  @Nullable Value call(TypeDecl type, @Nullable Instance self, Invocation call) {
    List<MethodDecl> candidates = machine.index().methods(type, call.name(), call.count());
    if (candidates.isEmpty() || generated.isBuilder(self)) {
      return self == null ? generated.onClass(type, call) : generated.onObject(self, call);
    }
    MethodDecl method = Overloads.choose(candidates, call.arguments(), machine.index());
    if (method == null) {
      List<HostType> results = candidates.stream().map(this::resultOf).distinct().toList();
      return machine.calls().unknown(call, results.size() == 1 ? results.get(0) : HostType.UNKNOWN);
    }
    HostType result = resultOf(method);
    boolean isOpen =
        !method.isStatic()
            && (self == null
                || (!self.isSeenBuilt()
                    && type == self.declaration()
                    && machine.index().isOverridden(method, type)));
    if (method.body() == null || isOpen || !isWorthEntering(method, result, call)) {
      return machine.calls().unknown(call, result);
    }
    if (machine.budget().isOutOfPatience()
        && !machine.job().hasPlans()
        && SparkApi.receiver(result.name()) == null) {
      return machine.calls().unknown(call, result);
    }
    if (!mayEnter(method)) {
      machine.calls().unknown(call, HostType.UNKNOWN);
      return machine.values().unknown(result, call.span(), Step.Gap.LIMIT);
    }
    Value value = enter(method, method.isStatic() ? null : self, call.arguments(), call.span());
    if (!machine.paths().isReachable()
        && !(result.is("void") && (method.isStatic() || method.modifiers().has("private")))) {
      // A method that only throws is most often a default that a subclass replaces.
      machine.paths().resume();
      return machine.calls().unknown(call, result);
    }
    machine.calls().noteKind(Calls.Kind.FOLLOWED);
    return value;
  }

  boolean mayEnter(MethodDecl method) {
    return stack.size() < MAX_DEPTH
        && !stack.contains(method)
        && machine.budget().isLeft()
        && !(machine.budget().isLong() && spent.getOrDefault(method, Spent.NOTHING).isEnough())
        && (method.owner().unit().mentionsSpark()
            || (plainDepth < MAX_PLAIN_DEPTH && plainSteps < MAX_PLAIN_STEPS));
  }

  /** Whether a class in a file that never names Spark can matter to a call with these arguments. */
  boolean isWorthParsing(List<Value> arguments) {
    for (Value argument : arguments) {
      if (argument instanceof SparkValue || argument instanceof Lambda) {
        return plainDepth < MAX_PLAIN_DEPTH;
      }
    }
    return false;
  }

  Value enter(MethodDecl method, @Nullable Instance self, List<Value> arguments, Span at) {
    return enter(method, self, arguments, at, () -> {});
  }

  /** Runs a method's body, after {@code prologue} has run with its parameters in scope. */
  Value enter(
      MethodDecl method,
      @Nullable Instance self,
      List<Value> arguments,
      Span at,
      Runnable prologue) {
    int plain = method.owner().unit().mentionsSpark() ? 0 : 1;
    // What dead code passes makes no error of a helper, and does not stand for its other callers.
    boolean isFromDeadCode = !stack.isEmpty() && stack.getLast().isDead();
    if (!isFromDeadCode) {
      machine.noteEntered(method);
    }
    stack.push(method);
    plainDepth += plain;
    int steps = machine.budget().spent();
    Flow caller = machine.job().flow();
    machine
        .job()
        .moveTo(
            inside(method, at, isFromDeadCode ? caller.enter(new Frame.Speculative()) : caller));
    Value value =
        machine.activate(
            new Scope(method.owner(), self, null),
            method.parameters(),
            packed(method, arguments, at),
            resultOf(method),
            at,
            () -> {
              prologue.run();
              machine
                  .statements()
                  .run(Objects.requireNonNullElse(method.body(), Statement.NOTHING));
            });
    machine.job().moveTo(caller);
    plainDepth -= plain;
    Spent before = spent.getOrDefault(method, Spent.NOTHING);
    spent.put(
        method, new Spent(before.calls() + 1, before.steps() + machine.budget().spent() - steps));
    plainSteps += plain > 0 && plainDepth == 0 ? machine.budget().spent() - steps : 0;
    stack.pop();
    return value;
  }

  private static Flow inside(MethodDecl method, Span call, Flow caller) {
    Flow body =
        call.equals(method.span())
            ? caller
            : caller.enter(new Frame.Call(method.displayName(), call));
    return method.modifiers().has("synchronized") ? body.enter(new Frame.Synchronized()) : body;
  }

  /** Runs code with a call stack of its own, as an initialiser has. */
  <T> T afresh(Supplier<T> code) {
    int plain = plainDepth;
    plainDepth = 0;
    T result = code.get();
    plainDepth = plain;
    return result;
  }

  List<Value> unknownArguments(MethodDecl method) {
    return method.parameters().stream()
        .map(
            each ->
                machine
                    .values()
                    .unknown(
                        machine.index().resolve(each.type(), method.owner()),
                        each.span(),
                        Step.Gap.ORIGIN))
        .toList();
  }

  private HostType resultOf(MethodDecl method) {
    return machine.index().resolve(method.result(), method.owner());
  }

  /**
   * In a file that never names Spark, only a method that may make a name or change state matters.
   */
  private boolean isWorthEntering(MethodDecl method, HostType result, Invocation call) {
    return method.owner().unit().mentionsSpark()
        || result.equals(Value.STRING)
        || JavaTypes.isSequence(result)
        || JavaTypes.isMap(result)
        || JavaTypes.isNumber(result)
        || isWorthParsing(call.arguments())
        || machine.job().flow().isOnExecutor()
        || mayChangeStatics(method, result)
        || helpsToConstruct(method);
  }

  private boolean mayChangeStatics(MethodDecl method, HostType result) {
    TypeDecl owner = method.owner();
    boolean isProcedure = method.isStatic() && result.is("void");
    for (FieldDecl field : owner.fields()) {
      if (field.isStatic()
          && (owner.unit().reassignedFields().contains(field.name())
              || (isProcedure
                  && !JavaTypes.isScalar(
                      machine.index().resolve(field.variable().type(), owner))))) {
        return true;
      }
    }
    return false;
  }

  private boolean helpsToConstruct(MethodDecl method) {
    return method.modifiers().has("private")
        && !stack.isEmpty()
        && stack.element().name().equals(MethodDecl.CONSTRUCTOR);
  }

  private List<Value> packed(MethodDecl method, List<Value> given, Span at) {
    if (!method.varargs() || Overloads.passesArray(method, given)) {
      return given;
    }
    int fixed = method.parameters().size() - 1;
    HostType array = machine.index().resolve(method.parameters().get(fixed).type(), method.owner());
    List<Value> rest =
        given.stream()
            .skip(fixed)
            .map(each -> machine.values().typed(each, array.component()))
            .toList();
    return Stream.concat(
            given.stream().limit(fixed),
            Stream.of(machine.values().sequence(array, Items.of(rest), false, at)))
        .toList();
  }
}
