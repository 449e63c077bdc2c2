package dev.arrestor.frontend.java.value;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Changes cells and remembers how, so that each arm of a branch can start from the same state. */
public final class Store {
  private record Change(Cell cell, @Nullable Value before) {}

  private final List<Change> trail = new ArrayList<>();

  public void set(Cell cell, Value value) {
    if (cell.value() != value) {
      trail.add(new Change(cell, cell.value()));
      cell.set(value);
    }
  }

  public int mark() {
    return trail.size();
  }

  /** The cells changed since the mark, with their present values, in the order of first change. */
  public Map<Cell, Value> changesSince(int mark) {
    if (mark >= trail.size()) {
      return Map.of();
    }
    Map<Cell, Value> changes = new LinkedHashMap<>();
    for (int i = mark; i < trail.size(); i++) {
      Cell cell = trail.get(i).cell();
      changes.put(cell, Objects.requireNonNull(cell.value()));
    }
    return changes;
  }

  /** Whether one of the cells has been given a value in place of null since the mark. */
  public boolean replacedNull(int mark, Set<Cell> cells) {
    for (int i = mark; i < trail.size() && !cells.isEmpty(); i++) {
      Change change = trail.get(i);
      if (change.before() != null && change.before().isNull() && cells.contains(change.cell())) {
        return true;
      }
    }
    return false;
  }

  public void undo(int mark) {
    while (trail.size() > mark) {
      Change change = trail.remove(trail.size() - 1);
      change.cell().set(change.before());
    }
  }

  /** Makes the changes since the mark outlast any branch that is under way. */
  public void keep(int mark) {
    trail.subList(mark, trail.size()).clear();
  }
}
