package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.java.syntax.Expression;
import dev.arrestor.frontend.java.syntax.FieldDecl;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.java.syntax.Unit;
import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.Scope;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.StaticScope;
import dev.arrestor.frontend.java.value.Value.Symbol;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds what a name means: a variable, a field, a constant or a class. */
final class Names {
  private final Interpreter machine;
  private final Map<TypeDecl, Instance> unseenOuters = new HashMap<>();

  Names(Interpreter machine) {
    this.machine = machine;
  }

  Value value(Expression.Identifier name) {
    Scope.Local local = machine.scope().find(name.name());
    if (local != null) {
      return read(local, name.span());
    }
    Place place = find(name.name(), machine.scope(), name.span());
    if (place != null) {
      return place.read();
    }
    for (String owner : importedFrom(name.name())) {
      Value constant = machine.spark().constant(owner, name.name(), name.span());
      if (constant != null) {
        return constant;
      }
    }
    String type = machine.index().qualify(name.name(), machine.scope().type());
    List<String> owners = machine.scope().type().unit().imports().members().get(name.name());
    if (owners != null && !type.contains(".")) {
      return new Symbol(HostType.of(owners.get(0)), name.name(), name.span());
    }
    return type.contains(".") || looksLikeClass(name.name())
        ? new StaticScope(type)
        : machine.values().unknown(name.span());
  }

  Value member(Expression.Select select) {
    if (looksLikeClass(select.name()) || select.name().equals("functions")) {
      Optional<String> prefix = select.scope().dottedName().filter(this::isPackage);
      if (prefix.isPresent()) {
        return new StaticScope(prefix.get() + "." + select.name());
      }
    }
    Value owner = machine.expressions().evaluate(select.scope());
    Place place = fieldOf(owner, select.name(), select.span());
    if (place != null) {
      return place.read();
    }
    if (owner instanceof StaticScope type) {
      return libraryMember(type.name(), select.name(), select.span());
    }
    boolean isAccessor =
        (owner instanceof Mutable && select.name().equals("length"))
            || select.name().startsWith("_");
    return isAccessor
        ? machine.call(Invocation.of(owner, select.name(), List.of(), select.span()))
        : machine.values().unknown(select.span());
  }

  /**
   * What an assignment's target stands for. What is assigned to an unknown place goes out of sight.
   */
  Place place(Expression target) {
    Place place =
        target instanceof Expression.Identifier name
            ? find(name.name(), machine.scope(), target.span())
            : target instanceof Expression.Select select
                ? fieldOf(
                    machine.expressions().evaluate(select.scope()), select.name(), target.span())
                : null;
    return place != null
        ? place
        : new Place(
            HostType.UNKNOWN,
            () -> machine.values().unknown(target.span()),
            (value, updates) -> {
              machine.calls().noteEffect();
              machine.values().escaping().share(value, target.span());
            });
  }

  @Nullable Place find(String name, Scope from, Span at) {
    for (Scope scope = from; scope != null; scope = enclosing(scope)) {
      Scope.Local local = scope.find(name);
      if (local != null) {
        return new Place(
            local.declared(),
            () -> read(local, at),
            (value, updates) -> machine.store().set(local.cell(), value));
      }
      FieldDecl field = machine.index().field(scope.type(), name);
      if (field != null) {
        return machine.fields().place(field, scope.self(), at);
      }
    }
    for (String owner : importedFrom(name, from)) {
      Place place = fieldOf(new StaticScope(owner), name, at);
      if (place != null) {
        return place;
      }
    }
    return null;
  }

  Value self(@Nullable String qualifier, Span at) {
    for (Scope scope = machine.scope(); scope != null; scope = enclosing(scope)) {
      if (scope.self() != null
          && (qualifier == null || scope.type().simpleName().equals(qualifier))) {
        return scope.self();
      }
    }
    return machine.values().unknown(at);
  }

  /** The scope around a nested class: the one in which its object was made, where that was seen. */
  @Nullable Scope enclosing(Scope scope) {
    TypeDecl outer = scope.type().outer();
    Instance self = scope.self();
    Scope made = self == null ? null : self.enclosing();
    if (outer == null || (made != null && made.type() == outer)) {
      return outer == null ? null : made;
    }
    return new Scope(
        outer,
        self == null || !scope.type().isInner()
            ? null
            : unseenOuters.computeIfAbsent(
                outer, type -> new Instance(type, null, false, Site.NONE)),
        null);
  }

  /** The classes from which a static import may bring this name. */
  List<String> importedFrom(String name) {
    return importedFrom(name, machine.scope());
  }

  private static List<String> importedFrom(String name, Scope scope) {
    Unit.Imports imports = scope.type().unit().imports();
    return imports.members().getOrDefault(name, imports.classes());
  }

  private Value read(Scope.Local local, Span at) {
    Value value = local.cell().value();
    if (value == null) {
      return machine.values().unknown(local.declared(), at);
    }
    machine.watcher().localRead(value, at);
    return value instanceof Unknown && !value.type().isKnown()
        ? machine.values().typed(value, local.declared())
        : value;
  }

  private @Nullable Place fieldOf(Value owner, String name, Span at) {
    Instance instance =
        owner instanceof StaticScope
            ? null
            : machine
                .fields()
                .instance(
                    Values.options(owner).size() == 1 ? Values.options(owner).get(0) : owner,
                    false);
    TypeDecl type =
        owner instanceof StaticScope scope
            ? machine.index().find(scope.name(), machine.scope().type()).orElse(null)
            : instance == null ? null : instance.declaration();
    FieldDecl field = type == null ? null : machine.index().field(type, name);
    return field == null ? null : machine.fields().place(field, instance, at);
  }

  private Value libraryMember(String owner, String name, Span at) {
    Value constant = machine.spark().constant(owner, name, at);
    if (constant != null) {
      return constant;
    }
    if (name.equals("MODULE$")) {
      return new StaticScope(owner.replace("$", ""));
    }
    if (looksLikeClass(name) && !owner.endsWith("SaveMode")) {
      return new StaticScope(owner + "." + name);
    }
    Value field = machine.jdk().constant(owner, name, at);
    return Character.isUpperCase(name.charAt(0))
        ? machine.comparisons().libraryConstant(owner, name, field)
        : field;
  }

  private boolean isPackage(String dotted) {
    int dot = dotted.indexOf('.');
    return dotted.equals(dotted.toLowerCase(Locale.ROOT))
        && find(dot < 0 ? dotted : dotted.substring(0, dot), machine.scope(), Span.NONE) == null;
  }

  private static boolean looksLikeClass(String name) {
    return Character.isUpperCase(name.charAt(0)) && !name.equals(name.toUpperCase(Locale.ROOT));
  }
}
