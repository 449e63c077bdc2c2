package dev.arrestor.frontend.java.syntax;

import java.util.Arrays;
import java.util.List;

/**
 * Cuts condensed code into statements, members and argument lists. What a piece encloses is left
 * out of it and cut in its turn, so that pieces are short and most have been seen before.
 */
final class Cutter {
  private static final List<String> CONTINUATIONS =
      List.of("else", "catch", "finally", "while", "instanceof");
  private static final List<String> SPECIAL_BODIES = List.of("enum ", "record x", "@interface ");
  private static final String BEFORE_ARRAYS = "=](,{";
  private static final String BEFORE_CALLS = ".(,=+!";

  private final Condensed condensed;
  private final String code;
  private final int[] partners;
  private final StringBuilder text = new StringBuilder();
  private final int[] places;

  Cutter(Condensed condensed) {
    this.condensed = condensed;
    this.code = condensed.text();
    this.partners = pairBrackets(code);
    this.places = new int[code.length() + 16];
  }

  int length() {
    return code.length();
  }

  int closing(int opening) {
    return partners[opening];
  }

  /** The first piece between two places, with the text around it that makes it parse. */
  Piece first(int from, int to, Grammar<?> grammar) {
    text.setLength(0);
    text.append(grammar.prefix());
    int at = from;
    int inlineUntil = from;
    while (at < to) {
      char letter = code.charAt(at);
      places[text.length()] = at;
      text.append(letter);
      if ((letter == '{' && opensBody(at)) || (letter == '(' && opensArguments(at))) {
        at = partners[at];
        continue;
      }
      if (letter == '{' || letter == '(') {
        inlineUntil = Math.max(inlineUntil, partners[at]);
      }
      at++;
      if (grammar.isSequence()
          && (letter == ';' || letter == '}')
          && at > inlineUntil
          && startsAnother(at)) {
        break;
      }
    }
    int[] kept = Arrays.copyOf(places, text.length());
    return new Piece(text.append(grammar.suffix()).toString(), kept, at);
  }

  private boolean startsAnother(int at) {
    if (at == code.length()
        || !(Character.isJavaIdentifierStart(code.charAt(at)) || code.charAt(at) == '@')) {
      return false;
    }
    for (String word : CONTINUATIONS) {
      if (code.startsWith(word, at)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether the brace opens statements or members. Arrays, switches and enums hold other things.
   */
  private boolean opensBody(int brace) {
    if (brace == 0
        || BEFORE_ARRAYS.indexOf(code.charAt(brace - 1)) >= 0
        || follows("default", brace)) {
      return false;
    }
    if (code.charAt(brace - 1) == ')' && follows("switch", partners[brace - 1])) {
      return false;
    }
    if (follows("->", brace)) {
      return true;
    }
    int start = brace;
    while (start > 0 && ";{}(".indexOf(code.charAt(start - 1)) < 0) {
      start = code.charAt(start - 1) == ')' ? partners[start - 1] : start - 1;
    }
    String header = code.substring(start, brace);
    for (String keyword : SPECIAL_BODIES) {
      if (header.contains(keyword)) {
        return false;
      }
    }
    return true;
  }

  /** A declaration has a type before its name, and a record pattern has a capital. */
  private boolean opensArguments(int parenthesis) {
    return parenthesis > 1
        && code.charAt(parenthesis - 1) == 'x'
        && BEFORE_CALLS.indexOf(code.charAt(parenthesis - 2)) >= 0
        && Character.isLowerCase(condensed.written(parenthesis - 1));
  }

  private boolean follows(String word, int at) {
    return code.startsWith(word, at - word.length());
  }

  private static int[] pairBrackets(String code) {
    int[] partners = new int[code.length()];
    int open = -1;
    for (int at = 0; at < code.length(); at++) {
      char letter = code.charAt(at);
      if (letter == '{' || letter == '(') {
        // Until it is closed, a bracket points to the one around it.
        partners[at] = open;
        open = at;
      } else if (letter == '}' || letter == ')') {
        if (open < 0 || code.charAt(open) != (letter == '}' ? '{' : '(')) {
          throw unpaired();
        }
        partners[at] = open;
        open = partners[open];
        partners[partners[at]] = at;
      }
    }
    if (open >= 0) {
      throw unpaired();
    }
    return partners;
  }

  private static UnreadableCode unpaired() {
    return new UnreadableCode("not valid Java: its brackets do not pair up");
  }
}
