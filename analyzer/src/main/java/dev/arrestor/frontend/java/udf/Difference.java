package dev.arrestor.frontend.java.udf;

import java.util.Set;

/** A way in which built-ins can depart from the Java code that they replace. */
enum Difference {
  /** Its text is completed with the values in question. */
  NULL_FAILS("the function fails on a null ", "NullPointerException"),
  NULL_TEXT("Spark does not write a null as the word \"null\""),
  NULL_LOOKUP("a null is not found, whereas Set.of and List.of fail on it"),
  NULL_SEPARATOR("a null separator gives null, even where none is needed"),
  OUT_OF_RANGE(
      "the function fails on a position that is out of range", "IndexOutOfBoundsException"),
  ZERO_DIVISOR("dividing by zero gives null, or fails in ANSI mode", "ArithmeticException"),
  BAD_NUMBER("text that is no number gives null, or fails in ANSI mode", "NumberFormatException"),
  BAD_DATE("text that is no date gives null, or fails in ANSI mode", "ParseException"),
  BAD_URL("text that is no URL gives null, or fails in ANSI mode", "URLException"),
  BAD_VALUE("an invalid value fails in another way, or gives null", "IllegalArgumentException"),
  THROWS("the error is Spark's, not the function's own"),
  NUMBER_FORMS("Spark reads some numbers that Java rejects, such as \" 1\", and rejects others"),
  DATE_FORMS("Spark and Java accept different malformed dates"),
  OVERFLOW("in ANSI mode, the default of Spark 4, a number out of range fails"),
  EXTREME("NaN, infinity, -0.0 and numbers of over 15 digits can give other results"),
  NAN("Spark treats NaN as the greatest number, and as equal to itself"),
  LAST_DIGIT("the last digit can differ"),
  HALVES("a number that only prints as a half is rounded as one"),
  NO_LOGARITHM("the logarithm of zero or less is null"),
  DECIMALS("Spark chooses the precision and scale of a decimal"),
  TRIM("trim removes only spaces, not tabs or line ends"),
  SURROGATES("Spark counts an emoji or other supplementary character as one, not two"),
  TEXT_ORDER("Spark sorts supplementary characters after all others"),
  CASE("Spark 4 changes the case of a few rare letters that Java leaves"),
  LOCALE("Spark ignores the JVM's locale"),
  TRAILING("split keeps empty strings at the end"),
  EMPTY_SEARCH("an empty search string is treated differently"),
  UNMATCHED_GROUP("a group that takes no part in the match is empty, not null"),
  PADDING("Spark cuts a longer string to the padded length"),
  LINE_BREAKS("Spark can break long Base64 text into lines"),
  ZONE("Spark uses the session's time zone, not the JVM's"),
  CLOCK_CHANGE("a time near a change of the clocks can shift by an hour"),
  ISO_FORM("Java's ISO formats vary the digits of a second's fraction, and can show a zone"),
  MONTH_ENDS("Spark counts a whole month from the last day of one to the last day of the next"),
  URL_FORMS("Spark and Java accept different malformed URLs"),
  ITEM_ORDER("the elements come in another order"),
  NULL_ITEM("the function fails on an empty array or a null element"),
  OBJECT_TEXT("Spark writes a timestamp, an array or a struct as other text"),
  NOT_LOGGED("a bad value is not logged"),
  CALENDAR("dates before 1900 can shift"),
  CLOCK("Spark reads the clock once for the whole query"),
  RANDOM("the random values are others"),
  COLUMN_TYPE("a column of another type than the code expects is converted");

  private final String text;
  private final String exception;

  Difference(String text) {
    this(text, "");
  }

  Difference(String text, String exception) {
    this.text = text;
    this.exception = exception;
  }

  String text() {
    return text;
  }

  /** Whether this is an exception in Java, which a {@code catch} of that class would take. */
  boolean isCaughtBy(String simpleName) {
    return !exception.isEmpty()
        && (simpleName.endsWith(exception)
            || Set.of("Exception", "Throwable").contains(simpleName)
            || (this == BAD_URL && Set.of("URISyntaxException", "IOException").contains(simpleName))
            || (simpleName.equals("RuntimeException") && this != BAD_DATE && this != BAD_URL)
            || (simpleName.equals("IllegalArgumentException") && this == BAD_NUMBER)
            || (simpleName.equals("DateTimeException") && (this == BAD_DATE || this == BAD_VALUE)));
  }
}
