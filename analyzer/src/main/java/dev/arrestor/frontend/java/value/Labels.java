package dev.arrestor.frontend.java.value;

import dev.arrestor.model.source.Span;

/**
 * Short names for unknown values, for messages. They hold no dots, which would split a column's
 * name.
 */
public final class Labels {
  private static final int MAX_LENGTH = 40;
  private static final int MAX_ARGUMENTS = 400;

  private Labels() {}

  /**
   * The last name of an expression, with its brackets if they hold one word: {@code args[0]},
   * {@code get(path)}.
   */
  public static String of(Span expression) {
    String source = expression.file().text();
    int open = lastBracket(expression);
    int start = open;
    while (start > expression.start()
        && open - start < MAX_LENGTH
        && Character.isJavaIdentifierPart(source.charAt(start - 1))) {
      start--;
    }
    if (start == open) {
      return "value";
    }
    String name = source.substring(start, open);
    return open == expression.end()
        ? name
        : name
            + source.charAt(open)
            + word(source, open + 1, expression.end() - 1)
            + source.charAt(expression.end() - 1);
  }

  /** Where the brackets that end the expression open; its end if there are none in reach. */
  private static int lastBracket(Span expression) {
    String source = expression.file().text();
    int depth = 0;
    for (int at = expression.end() - 1;
        at >= Math.max(expression.start(), expression.end() - MAX_ARGUMENTS);
        at--) {
      char letter = source.charAt(at);
      if (letter == ')' || letter == ']') {
        depth++;
      } else if (depth == 0) {
        break;
      } else if ((letter == '(' || letter == '[') && --depth == 0) {
        return at;
      }
    }
    return expression.end();
  }

  private static String word(String source, int from, int to) {
    int quotes = to - from > 1 && source.charAt(from) == '"' ? 1 : 0;
    for (int at = from + quotes; at < to - quotes; at++) {
      if (at - from > MAX_LENGTH || !Character.isJavaIdentifierPart(source.charAt(at))) {
        return "";
      }
    }
    return source.substring(from + quotes, to - quotes);
  }
}
