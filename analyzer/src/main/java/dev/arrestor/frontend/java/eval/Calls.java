package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.java.api.Receiver;
import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.spark.SparkModel;
import dev.arrestor.frontend.java.syntax.Expression;
import dev.arrestor.frontend.java.syntax.MethodDecl;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.java.value.Escaping;
import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.Scope;
import dev.arrestor.frontend.java.value.SparkValue;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Created;
import dev.arrestor.frontend.java.value.Value.Lambda;
import dev.arrestor.frontend.java.value.Value.OneOf;
import dev.arrestor.frontend.java.value.Value.StaticScope;
import dev.arrestor.frontend.java.value.Value.Test;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends each call to what understands it: the project's code, the model of Spark, or that of the
 * JDK.
 */
final class Calls {
  /** What the latest call turned out to be. */
  enum Kind {
    /** One of Spark's, whose only effect is its result. */
    BUILDS,
    FOLLOWED,
    OTHER
  }

  private static final Set<String> OBJECT_METHODS =
      Set.of(
          "toString",
          "hashCode",
          "getClass",
          "andThen",
          "compose",
          "and",
          "or",
          "negate",
          "reversed",
          "thenComparing");

  /** The methods of Guava, Commons Lang and Spring that throw unless their first argument holds. */
  private static final Set<String> ASSERTIONS =
      Set.of("checkState", "checkArgument", "verify", "isTrue", "validState", "state");

  private final Interpreter machine;
  private Kind lastKind = Kind.OTHER;
  private int effects;
  private int unknownCalls;

  Calls(Interpreter machine) {
    this.machine = machine;
  }

  Kind lastKind() {
    return lastKind;
  }

  void noteKind(Kind kind) {
    lastKind = kind;
  }

  /** How many things the job has done that may be felt outside the values that it computes. */
  int effects() {
    return effects;
  }

  int unknownCalls() {
    return unknownCalls;
  }

  void noteEffect() {
    if (!machine.job().flow().isOnExecutor()) {
      effects++;
    }
  }

  Value evaluate(Expression.Call syntax, HostType expected) {
    Expression scope = syntax.scope();
    Value receiver = scope == null ? Values.NULL : machine.expressions().evaluate(scope);
    List<Span> spans = new ArrayList<>(syntax.arguments().size());
    for (Expression argument : syntax.arguments()) {
      spans.add(argument.span());
    }
    HostType explicit = machine.resolve(syntax.typeArgument());
    Invocation call =
        new Invocation(
            receiver,
            syntax.name(),
            machine.expressions().evaluateAll(syntax.arguments()),
            syntax.nameSpan(),
            spans,
            syntax.span(),
            explicit.isKnown() ? explicit : expected);
    if (scope == null) {
      return unqualified(call);
    }
    if (scope instanceof Expression.Super && receiver instanceof Instance self) {
      Value result =
          machine
              .index()
              .superclass(machine.scope().type())
              .map(parent -> machine.helpers().call(parent, self, call))
              .orElse(null);
      return result != null ? result : unknown(call, HostType.UNKNOWN);
    }
    return Logging.isLogger(receiver, scope) ? log(call) : call(call);
  }

  Value call(Invocation call) {
    if (call.receiver() instanceof OneOf && !call.receiver().type().equals(Value.STRING)) {
      return onEach(Values.options(call.receiver()), call);
    }
    machine.watcher().called(call);
    if (machine.spark().handles(call.receiver())) {
      Value result = machine.spark().call(call);
      lastKind =
          machine.spark().onlyBuilds(call)
              ? Kind.BUILDS
              : call.name().equals("transform") ? Kind.FOLLOWED : Kind.OTHER;
      return result;
    }
    if (call.receiver() instanceof Lambda && !OBJECT_METHODS.contains(call.name())) {
      return machine.apply(call.receiver(), call.arguments(), call.span());
    }
    Value comparison = machine.comparisons().call(call);
    if (comparison != null) {
      return comparison;
    }
    if (isAssertion(call)) {
      return assertion(call);
    }
    if (call.receiver() instanceof Value.Unknown unknown
        && !unknown.type().isKnown()
        && SparkModel.needsDataset(call)) {
      return call(
          call.with(
              machine.values().typed(unknown, SparkApi.type(Receiver.DATASET)), call.arguments()));
    }
    Value result = inProject(call);
    if (result != null) {
      return result;
    }
    int mark = machine.store().mark();
    result = machine.jdk().call(call);
    if (result == null) {
      return unknown(call, HostType.UNKNOWN);
    }
    if (machine.store().mark() != mark) {
      noteEffect();
    }
    lastKind = Kind.OTHER;
    return result;
  }

  /** A call that can't be followed, which may do anything with what it is given. */
  Value unknown(Invocation call, HostType result) {
    Escaping escaping = machine.values().escaping();
    unknownCalls++;
    machine.watcher().calledUnknown(call);
    if (!(call.receiver() instanceof Instance self && !self.isSeenBuilt())) {
      escaping.escape(call.receiver(), call.span());
    }
    for (Value argument : call.arguments()) {
      escaping.escape(argument, call.span());
      if (argument instanceof Lambda lambda) {
        machine.functions().callBack(lambda, call.span());
      }
    }
    if (call.receiver() instanceof StaticScope type
        && type.name().equals("java.lang.System")
        && call.name().equals("exit")) {
      machine.paths().giveUp();
    }
    noteEffect();
    lastKind = Kind.OTHER;
    HostType type =
        result.isKnown()
            ? result
            : SparkModel.isMlTransform(call)
                ? SparkApi.type(Receiver.DATASET)
                : machine.jdk().resultType(call);
    return machine.values().unknown(type, call.whole());
  }

  private Value onEach(List<Value> receivers, Invocation call) {
    List<Supplier<Value>> arms = new ArrayList<>();
    for (Value receiver : receivers) {
      Supplier<Value> arm = () -> call(call.with(receiver, call.arguments()));
      boolean isGuess = receivers.size() > 1 && receiver instanceof SparkValue;
      arms.add(isGuess ? () -> machine.paths().under(new Frame.Speculative(), arm) : arm);
    }
    return machine.either(arms, call.span());
  }

  private static boolean isAssertion(Invocation call) {
    return call.receiver() instanceof StaticScope
        && call.argument(0) instanceof Test
        && ASSERTIONS.contains(call.name());
  }

  private Value assertion(Invocation call) {
    return machine
        .paths()
        .branch(
            call.argument(0),
            call.span(),
            () -> Values.NULL,
            () -> {
              unknown(call, HostType.UNKNOWN);
              machine.paths().giveUp();
              return Values.NULL;
            });
  }

  private @Nullable Value inProject(Invocation call) {
    if (call.receiver() instanceof StaticScope scope) {
      return scope.name().startsWith("java.")
          ? null
          : machine
              .index()
              .find(scope.name(), machine.scope().type())
              .map(type -> machine.helpers().call(type, null, call))
              .orElse(null);
    }
    boolean anyClass =
        (call.receiver() instanceof Created && machine.job().flow().isOnExecutor())
            || machine.helpers().isWorthParsing(call.arguments());
    Instance self = machine.fields().instance(call.receiver(), anyClass);
    return self == null ? null : machine.helpers().call(self.declaration(), self, call);
  }

  private Value unqualified(Invocation call) {
    for (Scope scope = machine.scope(); scope != null; scope = machine.names().enclosing(scope)) {
      Instance self = scope.self();
      Value result =
          self == null
              ? machine
                  .helpers()
                  .call(
                      scope.type(),
                      null,
                      call.with(new StaticScope(scope.type().name()), call.arguments()))
              : machine
                  .helpers()
                  .call(
                      hasPrivate(scope.type(), call) ? scope.type() : self.declaration(),
                      self,
                      call.with(self, call.arguments()));
      if (result != null) {
        return result;
      }
    }
    List<String> owners = machine.names().importedFrom(call.name());
    for (String owner : owners) {
      boolean declares =
          machine.spark().hasStatic(owner, call.name())
              || machine
                  .index()
                  .find(owner, machine.scope().type())
                  .filter(
                      type -> !machine.index().methods(type, call.name(), call.count()).isEmpty())
                  .isPresent();
      if (declares
          || (owner.startsWith("java.")
              && machine.scope().type().unit().imports().members().containsKey(call.name()))) {
        return call(call.with(new StaticScope(owner), call.arguments()));
      }
    }
    Value resource = machine.jdk().call(call);
    return resource != null
        ? resource
        : unknown(
            call.with(
                machine.scope().self() == null ? Values.NULL : machine.scope().self(),
                call.arguments()),
            HostType.UNKNOWN);
  }

  private static boolean hasPrivate(TypeDecl type, Invocation call) {
    for (MethodDecl method : type.methods(call.name())) {
      if (method.modifiers().has("private")) {
        return true;
      }
    }
    return false;
  }

  private Value log(Invocation call) {
    lastKind = Kind.OTHER;
    if (Logging.testsLevel(call.name())) {
      return new Test(machine.job().nextId(), false, List.of(), List.of(), true);
    }
    if (!Logging.writes(call.name())) {
      return call(call);
    }
    for (Value argument : call.arguments()) {
      Value logged =
          argument instanceof Lambda
              ? machine
                  .paths()
                  .under(
                      new Frame.LogGuard(), () -> machine.apply(argument, List.of(), call.span()))
              : argument;
      machine.values().escaping().useCounts(logged, Event.Usage.LOGGED, call.whole());
    }
    noteEffect();
    return machine.values().unknown(call.whole());
  }
}
