package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.java.syntax.Expression;
import dev.arrestor.frontend.java.syntax.FieldDecl;
import dev.arrestor.frontend.java.syntax.MethodDecl;
import dev.arrestor.frontend.java.syntax.Statement;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.java.value.Cell;
import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.Scope;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Created;
import dev.arrestor.frontend.java.value.Value.StaticScope;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Evaluates {@code new}. */
final class Constructors {
  private static final int MAX_NESTING = 16;

  private final Interpreter machine;
  private int nesting;

  Constructors(Interpreter machine) {
    this.machine = machine;
  }

  Value create(Expression.New creation, HostType expected) {
    HostType written = machine.resolve(creation.type());
    HostType type =
        written.arguments().isEmpty()
            ? new HostType(written.name(), expected.arguments(), 0)
            : written;
    List<Value> arguments = machine.expressions().evaluateAll(creation.arguments());
    return create(type, creation.body(), arguments, creation.span());
  }

  Value create(HostType type, @Nullable TypeDecl body, List<Value> arguments, Span at) {
    TypeDecl declaration = body;
    if (declaration == null) {
      Invocation call = Invocation.of(new StaticScope(type.name()), "new", arguments, at);
      Value modelled =
          type.name().startsWith("org.apache.spark.")
              ? machine.spark().construct(type, call)
              : machine.jdk().construct(type, call);
      if (modelled != null) {
        return modelled;
      }
      boolean matters =
          machine.index().isInSparkFile(type.name())
              || machine.scope().type().name().equals(type.name())
              || machine.helpers().isWorthParsing(arguments);
      declaration =
          matters ? machine.index().find(type.name(), machine.scope().type()).orElse(null) : null;
    }
    if (declaration == null || nesting >= MAX_NESTING || !machine.budget().isLeft()) {
      machine
          .calls()
          .unknown(
              Invocation.of(new StaticScope(type.name()), "new", arguments, at), HostType.UNKNOWN);
      return new Created(type, arguments, machine.job().site(at));
    }
    if (machine.index().isAccumulator(declaration)) {
      return machine.watcher().accumulator(declaration, at);
    }
    boolean encloses =
        declaration.isInner() || declaration.header().placement() != TypeDecl.Placement.MEMBER;
    Instance instance =
        new Instance(declaration, encloses ? machine.scope() : null, true, machine.job().site(at));
    construct(instance, declaration, arguments, at);
    return instance;
  }

  /**
   * Runs one constructor of {@code type} on the object, after its superclass's and its
   * initialisers.
   */
  void run(
      Instance instance, TypeDecl type, MethodDecl constructor, List<Value> arguments, Span at) {
    machine
        .helpers()
        .enter(
            constructor,
            instance,
            arguments,
            at,
            () -> {
              Statement.Construct first =
                  constructor.body() instanceof Statement.Block block
                          && !block.statements().isEmpty()
                          && block.statements().get(0) instanceof Statement.Construct call
                      ? call
                      : null;
              List<Value> passed =
                  first == null ? List.of() : machine.expressions().evaluateAll(first.arguments());
              if (first != null && first.isThis()) {
                construct(instance, type, passed, first.span());
              } else {
                initialize(instance, type, passed, at);
              }
            });
  }

  private void construct(Instance instance, TypeDecl type, List<Value> arguments, Span at) {
    List<MethodDecl> written =
        type.methods(MethodDecl.CONSTRUCTOR).stream()
            .filter(each -> each.accepts(arguments.size()))
            .toList();
    MethodDecl constructor = Overloads.choose(written, arguments, machine.index());
    nesting++;
    if (constructor != null && machine.helpers().mayEnter(constructor)) {
      run(instance, type, constructor, arguments, at);
    } else if (written.isEmpty() && nesting < MAX_NESTING) {
      boolean anonymous = type.header().placement() == TypeDecl.Placement.ANONYMOUS;
      initialize(instance, type, anonymous ? arguments : List.of(), at);
      if (!anonymous && !arguments.isEmpty()) {
        assignGenerated(instance, type, arguments, at);
      }
    } else {
      arguments.forEach(argument -> machine.values().escaping().escape(argument, at));
    }
    nesting--;
  }

  private void initialize(Instance instance, TypeDecl type, List<Value> forSuperclass, Span at) {
    Optional<TypeDecl> parent = machine.index().superclass(type);
    if (parent.isPresent()) {
      construct(instance, parent.get(), forSuperclass, at);
    } else {
      forSuperclass.forEach(argument -> machine.values().escaping().escape(argument, at));
    }
    Scope scope = new Scope(type, instance, null);
    for (FieldDecl field : type.fields()) {
      Expression initializer = field.initializer();
      if (field.isStatic()) {
        continue;
      }
      machine.noteEntered(field);
      Value value =
          initializer == null
                  || (!field.modifiers().annotations().isEmpty()
                      && !machine.index().isStable(field))
              ? machine.fields().defaultValue(field)
              : machine.inScope(
                  scope,
                  () ->
                      machine
                          .expressions()
                          .evaluate(initializer, machine.resolve(field.variable().type())));
      instance.fields().put(field, new Cell(value, instance.born()));
    }
    type.methods(MethodDecl.INITIALIZER).stream()
        .filter(block -> !block.isStatic() && machine.helpers().mayEnter(block))
        .forEach(block -> machine.helpers().enter(block, instance, List.of(), at));
  }

  /**
   * The constructor of a record, or one that Lombok generates: for all fields, or for the final
   * ones.
   */
  private void assignGenerated(Instance instance, TypeDecl type, List<Value> arguments, Span at) {
    List<FieldDecl> all =
        type.fields().stream()
            .filter(
                field ->
                    !field.isStatic()
                        && !(field.modifiers().has("final") && field.initializer() != null))
            .toList();
    List<FieldDecl> fields =
        all.size() == arguments.size()
            ? all
            : all.stream()
                .filter(
                    field ->
                        field.modifiers().has("final") || field.modifiers().annotated("NonNull"))
                .toList();
    if (fields.size() != arguments.size()) {
      all.forEach(instance.fields()::remove);
      arguments.forEach(argument -> machine.values().escaping().escape(argument, at));
      return;
    }
    for (int i = 0; i < fields.size(); i++) {
      instance.fields().put(fields.get(i), new Cell(arguments.get(i), instance.born()));
    }
  }
}
