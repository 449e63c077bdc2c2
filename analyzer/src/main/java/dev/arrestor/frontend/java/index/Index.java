package dev.arrestor.frontend.java.index;

import dev.arrestor.frontend.java.syntax.FieldDecl;
import dev.arrestor.frontend.java.syntax.MethodDecl;
import dev.arrestor.frontend.java.syntax.Modifiers;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.java.syntax.TypeName;
import dev.arrestor.frontend.java.syntax.Unit;
import dev.arrestor.model.type.HostClass;
import dev.arrestor.model.type.HostType;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Resolves names of types, fields and methods from source alone. Safe for use by many threads. */
public final class Index {
  private static final Set<String> PRIMITIVES =
      Set.of("boolean", "byte", "short", "char", "int", "long", "float", "double", "void", "?");
  private static final Set<String> INERT_ANNOTATIONS =
      Set.of("Getter", "SuppressWarnings", "Nullable", "NonNull");
  private static final int MAX_ANCESTORS = 64;

  private final Units units;
  private final Predicate<String> isLibraryType;
  private final Map<TypeDecl, Map<String, String>> resolved = new ConcurrentHashMap<>();
  private final Map<Unit, Map<String, Optional<TypeDecl>>> declarations = new ConcurrentHashMap<>();
  private final Map<TypeDecl, List<TypeDecl>> hierarchies = new ConcurrentHashMap<>();
  private final Set<TypeDecl> consulted = ConcurrentHashMap.newKeySet();
  private final Map<String, Boolean> inSparkFile = new ConcurrentHashMap<>();
  private final Map<String, List<TypeDecl>> subtypes = new HashMap<>();
  private final Set<String> assignedElsewhere = new HashSet<>();

  /** {@code isLibraryType} knows the library classes that a wildcard import may bring. */
  public Index(Units units, Predicate<String> isLibraryType) {
    this.units = units;
    this.isLibraryType = isLibraryType;
    for (Unit unit : units.sparkUnits()) {
      assignedElsewhere.addAll(unit.fieldsAssignedByPath());
      Set<String> inherited = new HashSet<>(unit.reassignedFields());
      for (TypeDecl type : unit.types()) {
        type.fields().forEach(field -> inherited.remove(field.name()));
        supertypes(type)
            .forEach(
                parent ->
                    subtypes.computeIfAbsent(parent.name(), unused -> new ArrayList<>()).add(type));
      }
      assignedElsewhere.addAll(inherited);
    }
  }

  /** A name that resolves to nothing known stays as it is written. */
  public HostType resolve(TypeName type, TypeDecl context) {
    HostType[] arguments = new HostType[type.arguments().size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = resolve(type.arguments().get(i), context);
    }
    return new HostType(qualify(type.name(), context), List.of(arguments), type.dimensions());
  }

  public String qualify(String name, TypeDecl context) {
    Map<String, String> names =
        resolved.computeIfAbsent(context, unused -> new ConcurrentHashMap<>());
    String known = names.get(name);
    if (known == null) {
      known = search(name, context, true);
      names.put(name, known);
    }
    return known;
  }

  /** The project's class of that name, as seen from {@code context}. This may parse its file. */
  public Optional<TypeDecl> find(String qualifiedName, TypeDecl context) {
    Map<String, Optional<TypeDecl>> names =
        declarations.computeIfAbsent(context.unit(), unused -> new ConcurrentHashMap<>());
    Optional<TypeDecl> known = names.get(qualifiedName);
    if (known != null) {
      return known;
    }
    Optional<TypeDecl> found =
        inUnit(qualifiedName, context.unit())
            .or(() -> units.find(qualifiedName, context.unit().file().path()));
    names.put(qualifiedName, found);
    return found;
  }

  Optional<TypeDecl> find(String qualifiedName) {
    return units.find(qualifiedName, Path.of(""));
  }

  public boolean isInSparkFile(String qualifiedName) {
    Boolean known = inSparkFile.get(qualifiedName);
    return known != null ? known : inSparkFile.computeIfAbsent(qualifiedName, units::isSparkType);
  }

  /**
   * All that the index answers from the whole project, rather than from the files that a name leads
   * to.
   */
  public Object outline() {
    List<String> types = new ArrayList<>();
    for (Unit unit : units.sparkUnits()) {
      for (TypeDecl type : unit.types()) {
        types.add(type.name());
        type.header().supertypes().forEach(parent -> types.add(parent.name()));
      }
    }
    return List.of(types, assignedElsewhere);
  }

  /**
   * Visits each pair of a file and one whose declarations its code has needed. A class needs its
   * subclasses'.
   */
  public void forEachDependency(BiConsumer<Unit, Unit> visitor) {
    declarations.forEach(
        (user, names) ->
            names
                .values()
                .forEach(found -> found.ifPresent(type -> visitor.accept(user, type.unit()))));
    consulted.forEach(
        parent ->
            subtypes
                .getOrDefault(parent.name(), List.of())
                .forEach(child -> visitor.accept(parent.unit(), child.unit())));
  }

  public List<HostType> supertypes(TypeDecl type) {
    return type.header().supertypes().stream()
        .map(
            parent ->
                new HostType(
                    search(parent.name(), type, false),
                    parent.arguments().stream()
                        .map(argument -> HostType.of(search(argument.name(), type, false)))
                        .toList(),
                    0))
        .toList();
  }

  /** The type and its supertypes in the project: classes first, nearest first. */
  public List<TypeDecl> hierarchy(TypeDecl type) {
    List<TypeDecl> known = hierarchies.get(type);
    if (known != null) {
      return known;
    }
    List<TypeDecl> all = new ArrayList<>(List.of(type));
    for (int i = 0; i < all.size() && i < MAX_ANCESTORS; i++) {
      TypeDecl child = all.get(i);
      supertypes(child)
          .forEach(
              parent ->
                  find(parent.name(), child)
                      .filter(found -> !all.contains(found))
                      .ifPresent(all::add));
    }
    all.subList(1, all.size())
        .sort(Comparator.comparing(each -> each.is(HostClass.Kind.INTERFACE)));
    hierarchies.put(type, all);
    return all;
  }

  public Optional<TypeDecl> superclass(TypeDecl type) {
    List<TypeDecl> all = hierarchy(type);
    return all.size() > 1 && all.get(1).is(HostClass.Kind.CLASS)
        ? Optional.of(all.get(1))
        : Optional.empty();
  }

  public @Nullable FieldDecl field(TypeDecl type, String name) {
    FieldDecl own = type.field(name);
    if (own != null) {
      return own;
    }
    for (TypeDecl owner : hierarchy(type)) {
      FieldDecl field = owner.field(name);
      if (field != null) {
        return field;
      }
    }
    return null;
  }

  /** The methods that take so many arguments, inherited ones included and overridden ones not. */
  public List<MethodDecl> methods(TypeDecl type, String name, int count) {
    List<MethodDecl> found = new ArrayList<>();
    for (TypeDecl owner : hierarchy(type)) {
      List<MethodDecl> named = owner.methods(name);
      for (int i = 0, nearer = found.size(); i < named.size(); i++) {
        if (named.get(i).accepts(count) && !anyOverrides(found.subList(0, nearer), named.get(i))) {
          found.add(named.get(i));
        }
      }
    }
    return found;
  }

  /** Whether a subtype of {@code type}, in a Spark file, has its own version of the method. */
  public boolean isOverridden(MethodDecl method, TypeDecl type) {
    if (method.isStatic() || method.modifiers().has("private") || method.modifiers().has("final")) {
      return false;
    }
    if (!hasSubtypes(type.name())) {
      return false;
    }
    consulted.add(type);
    Deque<TypeDecl> pending = new ArrayDeque<>(subtypes.getOrDefault(type.name(), List.of()));
    Set<TypeDecl> visited = new HashSet<>();
    while (!pending.isEmpty()) {
      TypeDecl child = pending.pop();
      if (anyOverrides(child.methods(method.name()), method)) {
        return true;
      }
      if (visited.add(child)) {
        consulted.add(child);
        pending.addAll(subtypes.getOrDefault(child.name(), List.of()));
      }
    }
    return false;
  }

  public boolean hasSubtypes(String qualifiedName) {
    return subtypes.containsKey(qualifiedName);
  }

  /** Whether the field keeps the value that its initialiser or constructor gave it. */
  public boolean isStable(FieldDecl field) {
    Modifiers modifiers = field.modifiers();
    Unit unit = field.owner().unit();
    if (modifiers.has("final")) {
      return true;
    }
    // An annotated field is injected, or bound to a command-line option.
    if (!INERT_ANNOTATIONS.containsAll(modifiers.annotations())
        || (!field.isStatic() && field.owner().modifiers().annotated("Data", "Setter"))
        || unit.reassignedFields().contains(field.name())
        || unit.fieldsAssignedByPath().contains(field.name())) {
      return false;
    }
    return modifiers.has("private")
        || (unit.mentionsSpark() && !assignedElsewhere.contains(field.name()));
  }

  private static boolean anyOverrides(List<MethodDecl> candidates, MethodDecl method) {
    for (int i = 0; i < candidates.size(); i++) {
      if (overrides(candidates.get(i), method)) {
        return true;
      }
    }
    return false;
  }

  private static boolean overrides(MethodDecl first, MethodDecl second) {
    if (first.parameters().size() != second.parameters().size()) {
      return false;
    }
    for (int i = 0; i < first.parameters().size(); i++) {
      TypeName one = first.parameters().get(i).type();
      TypeName other = second.parameters().get(i).type();
      if (!other.name().equals("?")
          && !(HostType.of(one.name()).simpleName().equals(HostType.of(other.name()).simpleName())
              && one.dimensions() == other.dimensions())) {
        return false;
      }
    }
    return true;
  }

  /** Supertypes are resolved without inherited member types, which would need the supertypes. */
  private String search(String name, TypeDecl context, boolean withInherited) {
    if (PRIMITIVES.contains(name)) {
      return name;
    }
    int dot = name.indexOf('.');
    if (dot > 0) {
      return Character.isLowerCase(name.charAt(0))
          ? name
          : search(name.substring(0, dot), context, withInherited) + name.substring(dot);
    }
    for (TypeDecl scope = context; scope != null; scope = scope.outer()) {
      TypeDecl member = scope.nested(name);
      if (member != null) {
        return member.name();
      }
    }
    return imported(name, context.unit())
        .or(() -> withInherited ? inherited(name, context) : Optional.empty())
        .orElse(name);
  }

  private Optional<String> imported(String name, Unit unit) {
    String single = unit.imports().types().get(name);
    if (single != null) {
      return Optional.of(single);
    }
    if (inUnit(unit.qualify(name), unit).isPresent() || units.declares(unit.qualify(name))) {
      return Optional.of(unit.qualify(name));
    }
    Unit.Imports imports = unit.imports();
    for (List<String> prefixes :
        List.of(
            List.of("java.lang"),
            imports.packages(),
            imports.classes(),
            imports.members().getOrDefault(name, List.of()))) {
      for (String prefix : prefixes) {
        String candidate = prefix + "." + name;
        if (isLibraryType.test(candidate)
            || units.declares(candidate)
            || JdkTypes.find(candidate).isPresent()) {
          return Optional.of(candidate);
        }
      }
    }
    return Optional.empty();
  }

  private Optional<String> inherited(String name, TypeDecl context) {
    for (TypeDecl scope = context; scope != null; scope = scope.outer()) {
      for (TypeDecl ancestor : hierarchy(scope)) {
        TypeDecl member = ancestor.nested(name);
        if (member != null) {
          return Optional.of(member.name());
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<TypeDecl> inUnit(String qualifiedName, Unit unit) {
    for (TypeDecl type : unit.types()) {
      if (type.name().equals(qualifiedName)) {
        return Optional.of(type);
      }
    }
    return Optional.empty();
  }

  /** Whether the class is an accumulator of the project's own, whose state Spark merges back. */
  public boolean isAccumulator(TypeDecl type) {
    for (TypeDecl each : hierarchy(type)) {
      for (TypeName parent : each.header().supertypes()) {
        if (parent.name().endsWith("AccumulatorV2")) {
          return true;
        }
      }
    }
    return false;
  }
}
