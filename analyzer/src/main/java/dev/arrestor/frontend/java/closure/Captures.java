package dev.arrestor.frontend.java.closure;

import dev.arrestor.frontend.java.api.Receiver;
import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.syntax.Expression;
import dev.arrestor.frontend.java.syntax.FieldDecl;
import dev.arrestor.frontend.java.syntax.MethodDecl;
import dev.arrestor.frontend.java.syntax.Statement;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.java.value.Cell;
import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.Scope;
import dev.arrestor.frontend.java.value.SparkValue;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Created;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Lambda;
import dev.arrestor.frontend.java.value.Value.OneOf;
import dev.arrestor.frontend.java.value.Value.StaticScope;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.plan.Closure.Capture;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostClass;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Works out what Java serializes together with a function. */
final class Captures {
  private static final int MAX_DEPTH = 5;

  private final Machine machine;
  private final Set<Value> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  Captures(Machine machine) {
    this.machine = machine;
  }

  List<Capture> of(Value function, Span written) {
    if (function instanceof Instance object
        && object.declaration().header().placement() != TypeDecl.Placement.ANONYMOUS) {
      return List.of(capture(object.declaration().simpleName(), object, object.type(), written, 0));
    }
    return held(function, 0);
  }

  private Capture capture(String name, Value given, HostType declared, Span at, int depth) {
    Value value =
        Values.options(given).size() == 1 && !(given instanceof OneOf) ? given : Values.NULL;
    if (value instanceof Lambda && value.type().isKnown()) {
      return new Capture(
          name, value.type(), true, at, depth >= MAX_DEPTH ? List.of() : held(value, depth + 1));
    } else if (value.isNull() || value instanceof Lambda) {
      return new Capture(name, HostType.UNKNOWN, false, at, List.of());
    }
    HostType type =
        value instanceof SparkValue || !value.type().isKnown()
            ? declared.isKnown() ? declared : value.type()
            : value.type();
    Instance object =
        JavaTypes.isScalar(type) || type.name().startsWith("java.")
            ? null
            : machine.instance(value);
    boolean exact =
        value instanceof Created
            || (object != null && (object.isSeenBuilt() || hasNoSubtypes(object.declaration())));
    // The project's own version of a library's type may well be serializable.
    boolean mayBeOwn = !exact && object == null && machine.index().hasSubtypes(type.name());
    return new Capture(
        name,
        mayBeOwn ? HostType.UNKNOWN : type,
        exact,
        at,
        depth >= MAX_DEPTH ? List.of() : held(object != null ? object : value, depth + 1));
  }

  private List<Capture> held(Value value, int depth) {
    List<Capture> held = new ArrayList<>();
    if (!seen.add(value)) {
      return held;
    }
    if (value instanceof Lambda lambda
        && lambda.code() instanceof Expression.MethodReference reference) {
      Value receiver = Objects.requireNonNull(lambda.receiver());
      if (!(receiver instanceof StaticScope)) {
        held.add(
            capture(
                reference.scope().span().text().split("::", 2)[0],
                receiver,
                HostType.UNKNOWN,
                reference.span(),
                depth));
      }
    } else if (value instanceof Lambda lambda) {
      addUses(FreeNames.of(lambda.code()), lambda.scope(), depth, held);
    } else if (value instanceof Mutable collection) {
      elements(collection.content())
          .limit(1)
          .forEach(
              item ->
                  held.add(
                      capture(
                          "an element",
                          item,
                          HostType.UNKNOWN,
                          collection.cell().born().span(),
                          depth)));
    } else if (value instanceof Instance object) {
      addFields(object, depth, held);
      Scope made = object.enclosing();
      if (made != null && object.declaration().isInner() && made.self() != null) {
        held.add(capture("this", made.self(), made.self().type(), object.born().span(), depth));
      }
      if (made != null && object.declaration().header().placement() != TypeDecl.Placement.MEMBER) {
        addUses(
            FreeNames.of(object.declaration()),
            new Scope(made.type(), null, made.locals()),
            depth,
            held);
      }
    }
    return held;
  }

  private void addUses(List<Expression> uses, Scope scope, int depth, List<Capture> held) {
    Instance self = scope.self();
    Set<String> added = new HashSet<>();
    for (Expression use : uses) {
      Scope.Local local =
          use instanceof Expression.Identifier name ? scope.find(name.name()) : null;
      Value value = local == null ? null : local.cell().value();
      if (local != null && value != null && added.add(local.name())) {
        held.add(capture(local.name(), value, local.declared(), use.span(), depth));
      } else if (local == null
          && self != null
          && needsThis(use, scope.type())
          && added.add("this")) {
        held.add(
            capture(
                "this",
                self,
                self.type(),
                use instanceof Expression.Call call ? call.nameSpan() : use.span(),
                depth));
      }
    }
  }

  private boolean needsThis(Expression use, TypeDecl context) {
    for (TypeDecl type = context; type != null; type = type.outer()) {
      FieldDecl field =
          use instanceof Expression.Identifier name
              ? machine.index().field(type, name.name())
              : null;
      List<MethodDecl> methods =
          use instanceof Expression.Call call
              ? machine.index().methods(type, call.name(), call.arguments().size())
              : List.of();
      if (field != null) {
        return !field.isStatic();
      }
      if (!methods.isEmpty()) {
        return methods.stream().noneMatch(MethodDecl::isStatic);
      }
    }
    return use instanceof Expression.This
        || use instanceof Expression.Super
        || (use instanceof Expression.New creation && isInner(creation, context));
  }

  private boolean isInner(Expression.New creation, TypeDecl context) {
    String name = machine.index().resolve(creation.type(), context).name();
    return creation.body() != null
        || (name.startsWith(context.name() + ".")
            && machine
                .index()
                .find(name, context)
                .filter(type -> type.isInner() && type.outer() == context)
                .isPresent());
  }

  /** Only the fields that certainly hold an object when it is serialized. */
  private void addFields(Instance object, int depth, List<Capture> held) {
    for (TypeDecl type : machine.index().hierarchy(object.declaration())) {
      // Java leaves out the fields of a superclass that is not itself serializable.
      if (type != object.declaration() && type.header().supertypes().isEmpty()) {
        continue;
      }
      for (FieldDecl field : type.fields()) {
        HostType declared = machine.index().resolve(field.variable().type(), type);
        Cell cell = object.fields().get(field);
        boolean isSet = object.isSeenBuilt() ? cell != null : isAlwaysSet(field);
        if (field.isStatic()
            || field.modifiers().has("transient")
            || !isSet
            || JavaTypes.isScalar(declared)
            || SparkApi.receiver(declared.name()) == Receiver.DATASET) {
          continue;
        }
        Value value =
            cell != null
                ? cell.value()
                : field.initializer() instanceof Expression.New creation && creation.body() == null
                    ? new Created(
                        machine.index().resolve(creation.type(), type), List.of(), Site.NONE)
                    : new Unknown(declared, machine.job().nextId(), field.variable().span());
        held.add(
            capture(
                field.name(),
                Objects.requireNonNullElse(value, Values.NULL),
                declared,
                field.variable().span(),
                depth));
      }
    }
  }

  private boolean isAlwaysSet(FieldDecl field) {
    List<MethodDecl> constructors = field.owner().methods(MethodDecl.CONSTRUCTOR);
    boolean isBuilt =
        (field.initializer() != null && !(field.initializer() instanceof Expression.Literal))
            || (!constructors.isEmpty()
                && constructors.stream().allMatch(each -> sets(each, field)));
    return field.modifiers().has("final") || (isBuilt && machine.index().isStable(field));
  }

  private static boolean sets(MethodDecl constructor, FieldDecl field) {
    return constructor.body() instanceof Statement.Block body
        && body.statements().stream()
            .anyMatch(
                statement ->
                    statement instanceof Statement.Evaluate step
                        && step.expression() instanceof Expression.Assign store
                        && store.value() instanceof Expression.New
                        && names(store.target(), field));
  }

  private static boolean names(Expression target, FieldDecl field) {
    return target instanceof Expression.Select member
        ? member.scope() instanceof Expression.This && member.name().equals(field.name())
        : target instanceof Expression.Identifier name && name.name().equals(field.name());
  }

  private boolean hasNoSubtypes(TypeDecl type) {
    return !type.is(HostClass.Kind.INTERFACE)
        && !type.modifiers().has("abstract")
        && !machine.index().hasSubtypes(type.name());
  }

  private static Stream<Value> elements(Value content) {
    return content instanceof Items items
        ? items.known().stream()
        : content instanceof Value.Entries entries
            ? entries.known().values().stream()
            : Stream.empty();
  }
}
