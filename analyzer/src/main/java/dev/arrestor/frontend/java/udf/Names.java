package dev.arrestor.frontend.java.udf;

import dev.arrestor.frontend.java.index.Index;
import dev.arrestor.frontend.java.index.JdkTypes;
import dev.arrestor.frontend.java.syntax.Expression;
import dev.arrestor.frontend.java.syntax.FieldDecl;
import dev.arrestor.frontend.java.syntax.Statement;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.java.syntax.Unit;
import dev.arrestor.frontend.java.syntax.Variable;
import dev.arrestor.model.plan.Expr;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the names that a body does not declare: captured variables, constants and classes. */
final class Names {
  /** What can be asked of a shared collection or formatter without changing it. */
  private static final Set<String> QUERIES =
      Set.of("contains", "stream", "size", "get", "isEmpty", "parse", "format");

  private Names() {}

  static Term identifier(Expression.Identifier name, State state) {

    Index index = state.attempt().index();
    for (TypeDecl type = state.scope().owner(); type != null; type = type.outer()) {
      FieldDecl field = index.field(type, name.name());
      Usage usage = Usage.around(name, type);
      if (usage.isDeclared()) {
        return local(name, usage, field != null, type, state);
      } else if (field != null) {
        return field(name, field, state);
      }
    }
    for (String owner : staticImports(name.name(), state)) {
      if (MethodTable.knows(owner, name.name()) || fieldOf(owner, name.name(), state).isPresent()) {
        return member(name, owner, name.name(), state);
      }
    }
    throw new Untranslatable();
  }

  static Term select(Expression.Select select, State state) {
    if (select.scope() instanceof Expression.This self && self.qualifier() == null) {
      FieldDecl field = state.attempt().index().field(state.scope().owner(), select.name());
      if (field == null) {
        throw new Untranslatable();
      }
      return field(select, field, state);
    }
    Optional<String> owner = className(select.scope(), state);
    if (owner.isPresent()) {
      return member(select, owner.get(), select.name(), state);
    }
    Term object = state.require(Expressions.value(select.scope(), state));
    if (object.is(Kind.BEAN)) {
      return Records.field(select.name(), state);
    }
    Untranslatable.unless(object.is(Kind.SEQUENCE) && select.name().equals("length"));
    return MethodTable.method(object, "size", List.of(), state);
  }

  /** The class of the project or the JDK, or in the method table, that the expression names. */
  static Optional<String> className(Expression expression, State state) {
    Index index = state.attempt().index();
    TypeDecl owner = state.scope().owner();
    return expression
        .dottedName()
        .filter(name -> !isValue(name.split("\\.", 2)[0], state))
        .map(name -> MethodTable.unshaded(index.qualify(name, owner)))
        .filter(
            name ->
                CommonMethods.knows(name)
                    || JdkTypes.find(name).isPresent()
                    || index.find(name, owner).isPresent());
  }

  /** The classes from which a static member of this name may be imported. */
  static List<String> staticImports(String name, State state) {
    Unit.Imports imports = state.scope().owner().unit().imports();
    return imports.members().getOrDefault(name, imports.classes());
  }

  private static boolean isValue(String name, State state) {
    return state.declares(name)
        || Stream.iterate(state.scope().owner(), Objects::nonNull, TypeDecl::outer)
            .anyMatch(type -> state.attempt().index().field(type, name) != null);
  }

  private static Optional<FieldDecl> fieldOf(String owner, String name, State state) {
    Index index = state.attempt().index();
    return index.find(owner, state.scope().owner()).map(type -> index.field(type, name));
  }

  private static Term member(Expression use, String owner, String name, State state) {
    if (MethodTable.knows(owner, name)) {
      state.attempt().source().library(use, owner + "." + name);
      return MethodTable.field(owner, name, state);
    }
    return field(use, fieldOf(owner, name, state).orElseThrow(Untranslatable::new), state);
  }

  /** A variable of the code around the function. */
  private static Term local(
      Expression.Identifier name, Usage usage, boolean hidesField, TypeDecl owner, State state) {
    Optional<Statement.Declare> fixed =
        usage.onlyDeclaration().filter(unused -> !hidesField && !usage.isAssigned());
    Optional<FunctionBody.Captured> captured = state.scope().captured().apply(name.name());
    if (captured.isPresent() && fixed.filter(local -> isLiteral(local.value())).isEmpty()) {
      return captured(name, captured.get(), state);
    }
    Statement.Declare local = fixed.orElseThrow(Untranslatable::new);
    return constant(name, local.variable(), local.value(), owner, () -> usage, state);
  }

  private static boolean isLiteral(@Nullable Expression value) {
    return value instanceof Expression.Literal || value instanceof Expression.StringLiteral;
  }

  private static Term captured(Expression use, FunctionBody.Captured captured, State state) {
    Expr value = captured.value();
    state.attempt().source().captured(use, value);
    if (value instanceof Expr.Literal literal) {
      Term constant = Term.constant(literal.value());
      Untranslatable.unless(!constant.is(Kind.OBJECT));
      return named(constant, use);
    } else if (value instanceof Expr.UnknownValue unknown && Kind.of(unknown.type()).isColumn()) {
      Term term = Term.of(unknown, Kind.of(unknown.type()));
      return captured.mayBeNull() ? term.in(Term.Form.NULLABLE) : term;
    }
    throw new Untranslatable();
  }

  private static Term field(Expression use, FieldDecl field, State state) {
    if (!field.isStatic() && state.scope().self() != null) {
      return Records.field(field.name(), state);
    }
    boolean isConstant =
        field.isStatic() || (field.modifiers().has("final") && isLiteral(field.initializer()));
    Optional<FunctionBody.Captured> captured =
        isConstant ? Optional.empty() : state.scope().captured().apply(field.name());
    if (captured.isPresent() && !field.modifiers().has("transient")) {
      return captured(use, captured.get(), state);
    }
    Supplier<Usage> usage = () -> Usage.in(field.owner().unit(), field.name());
    Untranslatable.unless(
        field.modifiers().has("final")
            || (field.isStatic()
                && state.attempt().index().isStable(field)
                && !usage.get().isAssigned()));
    Untranslatable.unless(field.isStatic() || !field.modifiers().has("transient"));
    return constant(use, field.variable(), field.initializer(), field.owner(), usage, state);
  }

  /** The value of a variable that keeps what its initialiser gave it. */
  private static Term constant(
      Expression use,
      Variable variable,
      @Nullable Expression initializer,
      TypeDecl owner,
      Supplier<Usage> usage,
      State state) {
    if (initializer == null) {
      throw new Untranslatable();
    }
    Attempt attempt = state.attempt();
    int changing = attempt.changingValues();
    State outside = new State(attempt, State.Scope.in(owner));
    Term value =
        Conversions.assign(
            Expressions.value(initializer, outside), outside.resolve(variable.type()), outside);
    Untranslatable.unless(attempt.changingValues() == changing && !value.kind().isMutable());
    boolean changeable =
        switch (value.kind()) {
          case SEQUENCE, SET, NUMBER_FORMAT, SIMPLE_FORMAT, UTIL_DATE, SQL_DATE, TIMESTAMP, BYTES ->
              true;
          default -> false;
        };
    Untranslatable.unless(!changeable || usage.get().isOnlyReceiverOf(QUERIES));
    attempt.source().constant(use, variable.type(), initializer, owner);
    return named(value, use);
  }

  /** A number or string keeps the span of its name, so that a fix can write the name. */
  private static Term named(Term value, Expression use) {
    return value.expr() instanceof Expr.Literal literal
            && literal.value() != null
            && (value.is(Kind.STRING) || value.kind().isNumber())
        ? value.with(new Expr.Literal(literal.value(), literal.type(), use.span()))
        : value;
  }
}
