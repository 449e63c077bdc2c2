package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.java.index.ProjectClasses;
import dev.arrestor.frontend.java.syntax.FieldDecl;
import dev.arrestor.frontend.java.syntax.MethodDecl;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.java.value.Cell;
import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.HostClass;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The methods that records, enums and Lombok add to a class. Each call yields null if it is none of
 * them.
 */
final class GeneratedMethods {
  private final Interpreter machine;

  /** A builder is held as the object that it will build. */
  private final Set<Instance> builders = new HashSet<>();

  GeneratedMethods(Interpreter machine) {
    this.machine = machine;
  }

  @Nullable Value onClass(TypeDecl type, Invocation call) {
    if (type.is(HostClass.Kind.ENUM) && call.name().equals("valueOf")) {
      return machine.values().unknown(type.type(), call.whole());
    }
    // A builder class that is written out may do anything with what it is given.
    if (!call.name().equals("builder")
        || !type.modifiers().annotated("Builder")
        || !type.methods(MethodDecl.CONSTRUCTOR).isEmpty()
        || type.nested(type.simpleName() + "Builder") != null) {
      return null;
    }
    Instance builder = new Instance(type, null, true, machine.job().site(call.whole()));
    builders.add(builder);
    return builder;
  }

  boolean isBuilder(@Nullable Instance self) {
    return builders.contains(self);
  }

  @Nullable Value onObject(Instance self, Invocation call) {
    if (isBuilder(self)) {
      return onBuilder(self, call);
    }
    String name = call.name();
    Optional<String> constant = machine.fields().enumName(self);
    if (constant.isPresent()
        && call.count() == 0
        && (name.equals("name") || name.equals("toString"))) {
      return new Str(Text.of(constant.get(), call.whole()));
    }
    FieldDecl field = machine.index().field(self.declaration(), name);
    if (field == null
        && (name.startsWith("get") || name.startsWith("set") || name.startsWith("is"))) {
      field = machine.index().field(self.declaration(), ProjectClasses.propertyName(name));
    }
    return field == null || call.count() != (name.startsWith("set") ? 1 : 0)
        ? null
        : access(field, self, call);
  }

  private @Nullable Value onBuilder(Instance builder, Invocation call) {
    if (call.name().equals("build")) {
      Instance built =
          new Instance(builder.declaration(), null, true, machine.job().site(call.whole()));
      builder
          .fields()
          .forEach(
              (field, cell) -> built.fields().put(field, new Cell(cell.value(), built.born())));
      return built;
    }
    FieldDecl field = builder.declaration().field(call.name());
    return field == null || call.count() != 1 || field.modifiers().annotated("Singular")
        ? null
        : access(field, builder, call);
  }

  private Value access(FieldDecl field, Instance self, Invocation call) {
    Place place = machine.fields().place(field, self, call.span());
    machine.calls().noteKind(Calls.Kind.OTHER);
    if (call.count() == 0) {
      return place.read();
    }
    place.write(machine.values().typed(call.argument(0), place.declared()));
    return self;
  }
}
