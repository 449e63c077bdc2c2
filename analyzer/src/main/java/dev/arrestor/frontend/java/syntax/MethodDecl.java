package dev.arrestor.frontend.java.syntax;

import dev.arrestor.model.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method, constructor or initialiser block. The span is its name. Compares by identity. */
public record MethodDecl(
    TypeDecl owner,
    Modifiers modifiers,
    String name,
    List<Variable> parameters,
    boolean varargs,
    TypeName result,
    @Nullable Statement body,
    Span span) {
  public static final String CONSTRUCTOR = "<init>";
  public static final String INITIALIZER = "<block>";

  public boolean isStatic() {
    return modifiers.isStatic();
  }

  public boolean accepts(int count) {
    return varargs ? count >= parameters.size() - 1 : count == parameters.size();
  }

  /** Whether it is private, and neither its file nor a framework can be seen to call it. */
  public boolean isDead() {
    return modifiers.has("private")
        && modifiers.annotations().isEmpty()
        && !name.startsWith("<")
        && !owner.unit().calledNames().contains(name);
  }

  public String displayName() {
    return name.startsWith("<") ? owner.simpleName() : owner.simpleName() + "." + name;
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }
}
