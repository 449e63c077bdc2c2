package dev.arrestor.frontend.java.closure;

import dev.arrestor.frontend.java.index.Index;
import dev.arrestor.frontend.java.syntax.Expression;
import dev.arrestor.frontend.java.syntax.FieldDecl;
import dev.arrestor.frontend.java.syntax.MethodDecl;
import dev.arrestor.frontend.java.syntax.Statement;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.java.syntax.TypeName;
import dev.arrestor.frontend.java.syntax.Variable;
import dev.arrestor.frontend.java.udf.FunctionBody;
import dev.arrestor.frontend.java.udf.FunctionBody.Captured;
import dev.arrestor.frontend.java.value.FunctionTypes;
import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.Scope;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Constant;
import dev.arrestor.frontend.java.value.Value.Lambda;
import dev.arrestor.frontend.java.value.Value.StaticScope;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the code behind a lambda, a method reference or a function object. */
public final class Bodies {
  private Bodies() {}

  public static Optional<FunctionBody> of(Value function, Machine machine) {
    if (function instanceof Instance object && object.isSeenBuilt()) {
      MethodDecl method = machine.functionalMethod(object.declaration());
      return Optional.ofNullable(method).flatMap(found -> of(found, object, machine));
    }
    if (!(function instanceof Lambda lambda)) {
      return Optional.empty();
    }
    if (lambda.code() instanceof Expression.Lambda code) {
      List<HostType> types = new ArrayList<>();
      for (Variable parameter : code.parameters()) {
        HostType written = machine.index().resolve(parameter.type(), lambda.scope().type());
        types.add(
            written.isKnown() ? written : FunctionTypes.parameter(lambda.type(), types.size()));
      }
      return Optional.of(
          new FunctionBody(
              names(code.parameters()),
              types,
              code.body(),
              lambda.scope().type(),
              name -> captured(name, lambda.scope(), machine)));
    }
    return referenced(lambda, (Expression.MethodReference) lambda.code(), machine);
  }

  /** The body, with this type for its one parameter where the code gives none. */
  public static FunctionBody taking(FunctionBody body, HostType type) {
    return body.types().size() != 1 || body.types().get(0).isKnown()
        ? body
        : new FunctionBody(body.names(), List.of(type), body.body(), body.owner(), body.captured());
  }

  /** The result type that the function is declared with. */
  static HostType resultType(Value function, Machine machine) {
    MethodDecl method =
        function instanceof Instance object ? machine.functionalMethod(object.declaration()) : null;
    return method != null
        ? machine.index().resolve(method.result(), method.owner())
        : FunctionTypes.result(function.type());
  }

  private static Optional<FunctionBody> of(
      MethodDecl method, @Nullable Instance self, Machine machine) {
    Statement body = method.body();
    List<HostType> types =
        method.parameters().stream()
            .map(parameter -> machine.index().resolve(parameter.type(), method.owner()))
            .toList();
    Scope scope = new Scope(method.owner(), self, null);
    return body == null
        ? Optional.empty()
        : Optional.of(
            new FunctionBody(
                names(method.parameters()),
                types,
                body,
                method.owner(),
                name -> captured(name, scope, machine)));
  }

  private static Optional<FunctionBody> referenced(
      Lambda lambda, Expression.MethodReference reference, Machine machine) {
    TypeDecl context = lambda.scope().type();
    int count =
        FunctionTypes.result(lambda.type()).isKnown() ? lambda.type().arguments().size() - 1 : 1;
    if (lambda.receiver() instanceof Instance self) {
      List<MethodDecl> methods =
          machine.index().methods(self.declaration(), reference.name(), count);
      return methods.size() == 1
              && !machine.index().isOverridden(methods.get(0), self.declaration())
          ? of(methods.get(0), self, machine)
          : Optional.empty();
    }
    Span at = reference.span();
    List<String> names =
        IntStream.range(0, count).mapToObj(i -> count == 1 ? "value" : "value" + (i + 1)).toList();
    List<Expression> arguments =
        names.stream().<Expression>map(name -> new Expression.Identifier(name, at)).toList();
    List<HostType> types =
        new ArrayList<>(
            IntStream.range(0, count)
                .mapToObj(i -> FunctionTypes.parameter(lambda.type(), i))
                .toList());
    String type = lambda.receiver() instanceof StaticScope scope ? scope.name() : null;
    Expression call;
    if (type != null && reference.name().equals("new")) {
      call = new Expression.New(TypeName.of(type), arguments, null, at);
    } else if (type == null
        || count == 0
        || FunctionTypes.isStatic(type, reference.name(), count, context, machine.index())) {
      call =
          new Expression.Call(
              reference.scope(), reference.name(), arguments, TypeName.INFERRED, at, at);
    } else {
      types.set(0, types.get(0).isKnown() ? types.get(0) : HostType.of(type));
      call =
          new Expression.Call(
              arguments.get(0),
              reference.name(),
              arguments.subList(1, count),
              TypeName.INFERRED,
              at,
              at);
    }
    return Optional.of(
        new FunctionBody(
            names,
            types,
            new Statement.Return(call),
            context,
            name -> captured(name, lambda.scope(), machine)));
  }

  private static Optional<Captured> captured(String name, Scope scope, Machine machine) {
    Scope.Local local = scope.find(name);
    FieldDecl field = local == null ? field(name, scope.type(), machine.index()) : null;
    if (field != null && !machine.index().isStable(field)) {
      return Optional.empty();
    }
    Value value =
        machine.unwatched(() -> machine.lookUp(name, scope, Span.NONE)).orElse(Values.NULL);
    if (!JavaTypes.isScalar(value.type())
        || value.type().simpleName().toLowerCase(Locale.ROOT).startsWith("char")) {
      return Optional.empty();
    }
    Object known =
        value instanceof Constant constant ? constant.value() : value.asString().orElse(null);
    // A parameter's value is this caller's only, while the function's code serves every caller.
    boolean sameForAll =
        machine.job().flow().frames(Frame.Call.class).isEmpty()
            || isWrittenInNew(value, scope.self());
    if (known != null && sameForAll) {
      return Optional.of(new Captured(Expr.Literal.of(known, Span.NONE), false));
    }
    HostType declared =
        local != null && local.declared().isKnown()
            ? local.declared()
            : field != null
                ? machine.index().resolve(field.variable().type(), field.owner())
                : value.type();
    return Optional.of(
        new Captured(
            new Expr.UnknownValue(JavaTypes.sparkType(value.type()), name, Span.NONE),
            JavaTypes.boxed(declared).equals(declared)));
  }

  private static @Nullable FieldDecl field(String name, TypeDecl context, Index index) {
    return Stream.iterate(context, Objects::nonNull, TypeDecl::outer)
        .map(type -> index.field(type, name))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static boolean isWrittenInNew(Value value, @Nullable Instance function) {
    return function != null
        && function.isSeenBuilt()
        && value instanceof Value.Str string
        && string.text().parts().stream()
            .allMatch(part -> function.born().span().contains(part.span()));
  }

  private static List<String> names(List<Variable> parameters) {
    return parameters.stream().map(Variable::name).toList();
  }
}
