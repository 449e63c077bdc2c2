package dev.arrestor.facts.schema;

import dev.arrestor.model.source.Name;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Compares column names as the session does. A name with holes stands for all that fit it. */
record Names(boolean caseSensitive) {
  /** Stands for a name such as {@code (a + 1)}, which is never a plain word. */
  static final String GENERATED = "${expression}";

  static final String UNKNOWN = "${name}";

  private static final Pattern WORD = Pattern.compile("\\w+");

  String key(String name) {
    return caseSensitive ? name : name.toLowerCase(Locale.ROOT);
  }

  boolean same(String one, String other) {
    return caseSensitive ? one.equals(other) : one.equalsIgnoreCase(other);
  }

  boolean maybeSame(String one, String other) {
    if (Name.isKnown(one)) {
      return Name.isKnown(other) ? same(one, other) : fits(one, other);
    }
    return !Name.isKnown(other) || fits(other, one);
  }

  /** Whether {@code written} is the end of {@code qualifier}, as {@code t} is of {@code db.t}. */
  boolean qualifies(List<String> written, List<String> qualifier) {
    int shared = Math.min(written.size(), qualifier.size());
    for (int i = 1; i <= shared; i++) {
      if (!same(written.get(written.size() - i), qualifier.get(qualifier.size() - i))) {
        return false;
      }
    }
    // A table also answers to its catalog and database, which the code need not have named.
    return shared > 0 || written.isEmpty();
  }

  private boolean fits(String known, String withHoles) {
    if (withHoles.equals(GENERATED)) {
      return !WORD.matcher(known).matches();
    }
    return Name.fits(key(known), key(withHoles));
  }

  /** Whether SQL can write it without backquotes. */
  static boolean isWord(String name) {
    return !name.chars().allMatch(Character::isDigit)
        && name.chars().allMatch(c -> c == '_' || Character.isLetterOrDigit(c));
  }
}
