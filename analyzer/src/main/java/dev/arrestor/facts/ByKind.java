package dev.arrestor.facts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A job's events, steps and expressions, filed once so that no rule has to search for its own. */
final class ByKind {
  /** A record, and the interfaces above it. */
  private static final ClassValue<List<Class<?>>> KINDS =
      new ClassValue<>() {
        @Override
        protected List<Class<?>> computeValue(Class<?> type) {
          Set<Class<?>> kinds = new LinkedHashSet<>(List.of(type));
          for (Class<?> parent : type.getInterfaces()) {
            kinds.addAll(get(parent));
          }
          return List.copyOf(kinds);
        }
      };

  private final Map<Class<?>, List<Object>> entries = new HashMap<>();

  void add(Object subject, Object entry) {
    for (Class<?> kind : KINDS.get(subject.getClass())) {
      entries.computeIfAbsent(kind, unused -> new ArrayList<>()).add(entry);
    }
  }

  @SuppressWarnings("unchecked") // Each list holds the entries for subjects of its own kind.
  <T> List<T> of(Class<?> kind) {
    List<Object> found = entries.get(kind);
    return found == null ? List.of() : (List<T>) Collections.unmodifiableList(found);
  }
}
