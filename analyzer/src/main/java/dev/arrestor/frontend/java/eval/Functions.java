package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.java.index.Index;
import dev.arrestor.frontend.java.syntax.Expression;
import dev.arrestor.frontend.java.syntax.MethodDecl;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.java.value.FunctionTypes;
import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Lambda;
import dev.arrestor.frontend.java.value.Value.StaticScope;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Calls lambdas, method references and function objects. */
final class Functions {
  private static final List<String> FUNCTIONAL_METHODS =
      List.of("call", "apply", "accept", "test", "process", "compare", "get", "run");
  private static final int MAX_NESTING = 32;

  private record Pending(Lambda lambda, Flow flow) {}

  private final Interpreter machine;
  private final Deque<Expression> running = new ArrayDeque<>();
  private final List<Pending> uncalled = new ArrayList<>();

  Functions(Interpreter machine) {
    this.machine = machine;
  }

  Lambda created(Lambda lambda) {
    uncalled.add(new Pending(lambda, machine.job().flow()));
    return lambda;
  }

  /** Missing arguments are unknown, and extra ones are dropped. */
  Value apply(Value function, List<Value> arguments, Span at) {
    List<Value> options = Values.options(function);
    if (options.size() > 1) {
      return machine.either(
          options.stream()
              .<Supplier<Value>>map(option -> () -> apply(option, arguments, at))
              .toList(),
          at);
    }
    if (options.get(0) instanceof Lambda lambda) {
      if (running.size() >= MAX_NESTING
          || running.stream().anyMatch(code -> code == lambda.code())
          || !machine.budget().isLeft()) {
        return unknown(arguments, at);
      }
      uncalled.removeIf(pending -> pending.lambda().code() == lambda.code());
      running.push(lambda.code());
      Value result =
          lambda.code() instanceof Expression.Lambda code
              ? run(lambda, code, arguments)
              : refer(lambda, (Expression.MethodReference) lambda.code(), arguments);
      running.pop();
      machine.paths().resume();
      machine.calls().noteKind(Calls.Kind.OTHER);
      return result;
    }
    Instance object = machine.fields().instance(options.get(0), false);
    MethodDecl method =
        object == null ? null : functionalMethod(object.declaration(), machine.index());
    if (object == null || method == null) {
      return unknown(arguments, at);
    }
    List<Value> passed =
        IntStream.range(0, method.parameters().size())
            .mapToObj(
                i ->
                    i < arguments.size()
                        ? arguments.get(i)
                        : machine.values().unknown(method.parameters().get(i).span()))
            .toList();
    return machine.call(Invocation.of(object, method.name(), passed, at));
  }

  /** Runs a function that unknown code was given, as if it may call it any number of times. */
  void callBack(Lambda lambda, Span at) {
    if (lambda.code() instanceof Expression.MethodReference) {
      machine.values().escaping().escape(Objects.requireNonNull(lambda.receiver()), at);
      return;
    }
    machine
        .paths()
        .maybe(
            new Frame.Callback(at),
            at,
            () -> {
              int mark = machine.store().mark();
              int since = machine.job().nextId();
              machine.values().escaping().share(apply(lambda, List.of(), at), at);
              machine
                  .store()
                  .changesSince(mark)
                  .forEach(
                      (cell, after) -> {
                        if (cell.born().order() < since && !machine.paths().isAssumption(cell)) {
                          machine
                              .store()
                              .set(cell, machine.values().merging().widen(after, after, at));
                        }
                      });
              return Values.NULL;
            });
  }

  /** Every lambda is analysed, also one that the job only stores or returns. */
  void callTheRest() {
    while (!uncalled.isEmpty() && machine.budget().isLeft()) {
      Pending next = uncalled.remove(0);
      machine.job().moveTo(next.flow());
      machine.paths().resume();
      callBack(next.lambda(), next.lambda().code().span());
    }
  }

  void forget(Flow trial) {
    uncalled.removeIf(pending -> pending.flow().isWithin(trial));
  }

  static @Nullable MethodDecl functionalMethod(TypeDecl type, Index index) {
    for (String name : FUNCTIONAL_METHODS) {
      for (TypeDecl owner : index.hierarchy(type)) {
        List<MethodDecl> named = owner.methods(name);
        if (!named.isEmpty()) {
          return named.size() == 1 ? named.get(0) : null;
        }
      }
    }
    return null;
  }

  private Value run(Lambda lambda, Expression.Lambda code, List<Value> arguments) {
    List<Value> typed = new ArrayList<>();
    for (int i = 0; i < code.parameters().size(); i++) {
      Span name = code.parameters().get(i).span();
      Value given = i < arguments.size() ? arguments.get(i) : machine.values().unknown(name);
      typed.add(machine.values().typed(given, FunctionTypes.parameter(lambda.type(), i)));
    }
    return machine.activate(
        lambda.scope(),
        code.parameters(),
        typed,
        FunctionTypes.result(lambda.type()),
        code.span(),
        () -> machine.statements().run(code.body()));
  }

  private Value refer(Lambda lambda, Expression.MethodReference reference, List<Value> arguments) {
    Value receiver = Objects.requireNonNull(lambda.receiver());
    Span whole = reference.span();
    Span name = whole.range(whole.end() - reference.name().length(), whole.end());
    List<Value> typed =
        IntStream.range(0, arguments.size())
            .mapToObj(
                i ->
                    machine
                        .values()
                        .typed(arguments.get(i), FunctionTypes.parameter(lambda.type(), i)))
            .toList();
    return machine.inScope(
        lambda.scope(),
        () -> {
          if (receiver instanceof StaticScope type && reference.name().equals("new")) {
            return machine.constructors().create(HostType.of(type.name()), null, typed, whole);
          }
          if (receiver instanceof StaticScope type
              && !typed.isEmpty()
              && !FunctionTypes.isStatic(
                  type.name(),
                  reference.name(),
                  typed.size(),
                  lambda.scope().type(),
                  machine.index())) {
            return machine.call(
                Invocation.of(
                    machine.values().typed(typed.get(0), HostType.of(type.name())),
                    reference.name(),
                    typed.subList(1, typed.size()),
                    name));
          }
          return machine.call(Invocation.of(receiver, reference.name(), typed, name));
        });
  }

  private Value unknown(List<Value> arguments, Span at) {
    return machine
        .calls()
        .unknown(
            Invocation.of(machine.values().unknown(at), "apply", arguments, at), HostType.UNKNOWN);
  }
}
