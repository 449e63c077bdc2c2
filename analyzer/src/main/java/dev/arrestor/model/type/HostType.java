package dev.arrestor.model.type;

import java.io.Serializable;
import java.util.List;

/** A type of the host language, by qualified name. Nested classes are joined with dots. */
public record HostType(String name, List<HostType> arguments, int dimensions)
    implements Serializable {
  public static final HostType UNKNOWN = of("?");

  public static HostType of(String name, HostType... arguments) {
    return new HostType(name, List.of(arguments), 0);
  }

  public boolean isKnown() {
    return !name.equals(UNKNOWN.name);
  }

  public boolean is(String qualifiedName) {
    return dimensions == 0 && name.equals(qualifiedName);
  }

  public boolean isArray() {
    return dimensions > 0;
  }

  public HostType array() {
    return new HostType(name, arguments, dimensions + 1);
  }

  public HostType component() {
    return isArray() ? new HostType(name, arguments, dimensions - 1) : UNKNOWN;
  }

  public HostType argument(int index) {
    return index >= 0 && index < arguments.size() ? arguments.get(index) : UNKNOWN;
  }

  public String simpleName() {
    return name.substring(name.lastIndexOf('.') + 1) + "[]".repeat(dimensions);
  }

  /** The name that a class loader knows it by, supposing that only classes start with a capital. */
  public String binaryName() {
    int top = packageName().length();
    return top == 0 ? name : name.substring(0, top + 1) + name.substring(top + 1).replace('.', '$');
  }

  /** All before the first part that starts with a capital. */
  public String packageName() {
    int dot = name.indexOf('.');
    while (dot >= 0 && dot + 1 < name.length() && !Character.isUpperCase(name.charAt(dot + 1))) {
      dot = name.indexOf('.', dot + 1);
    }
    return name.substring(0, dot < 0 ? Math.max(0, name.lastIndexOf('.')) : dot);
  }

  // Written out, since the interpreter compares types all the time and a record's own is slow until
  // warm.
  @Override
  public boolean equals(Object other) {
    return this == other
        || (other instanceof HostType type
            && name.equals(type.name)
            && dimensions == type.dimensions
            && arguments.equals(type.arguments));
  }

  @Override
  public int hashCode() {
    return name.hashCode() + dimensions;
  }
}
