package dev.arrestor.model.source;

import java.io.Serializable;

/** The name of a column, view or alias, and where it is written. A hole reads {@code ${label}}. */
public record Name(String value, Span span) implements Serializable {
  public static Name of(Text text) {
    return new Name(text.toString(), text.span());
  }

  public static Name synthetic(String value) {
    return new Name(value, Span.NONE);
  }

  public static boolean isKnown(String name) {
    return !name.contains("${");
  }

  public boolean isKnown() {
    return isKnown(value);
  }

  @Override
  public String toString() {
    return value;
  }

  /** Whether a known name starts and ends as one with holes does. */
  public static boolean fits(String known, String withHoles) {
    int first = withHoles.indexOf("${");
    int last = withHoles.lastIndexOf('}');
    return first < 0
        || last < first
        || (known.startsWith(withHoles.substring(0, first))
            && known.endsWith(withHoles.substring(last + 1)));
  }
}
