package dev.arrestor.frontend.java.value;

import dev.arrestor.model.flow.Site;
import org.jspecify.annotations.Nullable;

/**
 * One mutable place: a variable, a field, a collection's content. Only the {@link Store} changes
 * it.
 */
public final class Cell {
  private final Site born;
  private @Nullable Value value;

  public Cell(@Nullable Value value, Site born) {
    this.value = value;
    this.born = born;
  }

  /** Null until it is first assigned. */
  public @Nullable Value value() {
    return value;
  }

  public Site born() {
    return born;
  }

  void set(@Nullable Value changed) {
    value = changed;
  }

  // The JVM is slow to make an identity hash.
  @Override
  public int hashCode() {
    return born.order();
  }
}
