package dev.arrestor.facts.text;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the letters of a date pattern that are in the wrong case, from the fields around them. */
public final class DatePatterns {
  /** {@code letters} stand where {@code meant} should. */
  public record Slip(int position, String letters, String meant, String effect) {
    public boolean lacksHalfDay() {
      return letters.startsWith("h");
    }
  }

  private static final Pattern FIELD = Pattern.compile("'[^']*'?|([A-Za-z])\\1*");
  private static final String DATE = "yYudD";
  private static final String HOUR = "HhkK";

  private final String pattern;
  private final List<MatchResult> fields;

  private DatePatterns(String pattern) {
    this.pattern = pattern;
    this.fields = FIELD.matcher(pattern).results().filter(field -> field.group(1) != null).toList();
  }

  public static List<Slip> slips(String pattern) {
    DatePatterns parsed = new DatePatterns(pattern);
    return IntStream.range(0, parsed.fields.size())
        .boxed()
        .flatMap(i -> parsed.slip(i).stream())
        .toList();
  }

  /** Whether the pattern gives AM or PM, to go with an hour that another pattern gives. */
  public static boolean givesHalfDayApart(String pattern) {
    DatePatterns parsed = new DatePatterns(pattern);
    return parsed.has("aB") && !parsed.has(HOUR);
  }

  public static String corrected(String pattern, List<Slip> slips) {
    StringBuilder result = new StringBuilder(pattern);
    slips.forEach(
        slip ->
            result.replace(
                slip.position(), slip.position() + slip.letters().length(), slip.meant()));
    return result.toString();
  }

  private Optional<Slip> slip(int i) {
    String letters = fields.get(i).group();
    boolean isShort = letters.length() <= 2;
    String effect =
        switch (letters.charAt(0)) {
          case 'm' -> standsForMonth(i) ? "is the minute, not the month" : "";
          case 'M' -> standsForMinute(i) ? "is the month, not the minute" : "";
          case 'D' ->
              isShort && hasMonth() && !has("d") ? "is the day of the year, not of the month" : "";
          case 'h' ->
              has("aB") || has("Hk")
                  ? ""
                  : "is the hour from 1 to 12, and no a tells morning from afternoon";
          case 'S' ->
              letters.length() == 2 && !has("s") && followsColon(i) && is(i - 1, "mM")
                  ? "is a fraction of a second, not the seconds"
                  : "";
          case 'Y' -> has("w") ? "" : "is the week-based year, which Spark 3 and later reject";
          default -> "";
        };
    char first = letters.charAt(0);
    String meant =
        Character.isUpperCase(first)
            ? letters.toLowerCase(Locale.ROOT)
            : letters.toUpperCase(Locale.ROOT);
    return effect.isEmpty()
        ? Optional.empty()
        : Optional.of(new Slip(fields.get(i).start(), letters, meant, effect));
  }

  private boolean standsForMonth(int i) {
    boolean inTime = is(i - 1, HOUR) || is(i + 1, "sS") || followsColon(i);
    return is(i, "m") && !inTime && (is(i - 1, DATE) || is(i + 1, DATE)) && !any(this::isRealMonth);
  }

  private boolean standsForMinute(int i) {
    return is(i, "M")
        && fields.get(i).group().length() <= 2
        && ((is(i - 1, HOUR) && (followsColon(i) || !is(i + 1, DATE)))
            || (is(i + 1, "s") && followsColon(i + 1) && !is(i - 1, DATE)))
        && !any(
            other ->
                is(other, "m")
                    && (is(other - 1, HOUR) || is(other + 1, "sS"))
                    && Math.abs(other - i) <= 1);
  }

  private boolean isRealMonth(int i) {
    return is(i, "ML") && !standsForMinute(i);
  }

  private boolean hasMonth() {
    return any(i -> isRealMonth(i) || standsForMonth(i));
  }

  private boolean has(String letters) {
    return any(i -> is(i, letters));
  }

  private boolean any(Predicate<Integer> test) {
    return IntStream.range(0, fields.size()).anyMatch(test::test);
  }

  private boolean is(int i, String letters) {
    return i >= 0 && i < fields.size() && letters.contains(fields.get(i).group(1));
  }

  private boolean followsColon(int i) {
    return pattern.startsWith(":", fields.get(i).start() - 1);
  }
}
