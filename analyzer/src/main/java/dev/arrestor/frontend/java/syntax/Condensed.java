package dev.arrestor.frontend.java.syntax;

import com.github.javaparser.GeneratedJavaParserConstants;
import dev.arrestor.frontend.outline.Lexer;
import dev.arrestor.frontend.outline.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A Java file on one line, without its header, comments and layout, and with empty strings and one
 * letter for each name. JavaParser is slow on each blank and each letter.
 */
final class Condensed {
  private static final String SEPARATORS = "(){}[];,";
  private static final Set<String> HEADER_WORDS = Set.of("package", "import");

  /** The words that JavaParser has a token for, contextual keywords included. */
  private static final Set<String> KEYWORDS =
      Arrays.stream(GeneratedJavaParserConstants.tokenImage)
          .flatMap(image -> Stream.of(image.replace("\"", "").split("-", -1)))
          .collect(Collectors.toCollection(HashSet::new));

  private final String source;
  private final char[] text;
  private final int[] starts;
  private final int[] ends;
  private final List<String> header = new ArrayList<>();
  private boolean inHeader = true;
  private int length;

  Condensed(String source) {
    this.source = source;
    this.text = new char[source.length()];
    this.starts = new int[source.length()];
    this.ends = new int[source.length()];
    Lexer.scan(source, false, this::keep);
  }

  String text() {
    return new String(text, 0, length);
  }

  /** The package and import declarations, as in {@code import static a.B.c}. */
  List<String> header() {
    return header;
  }

  /** Where in the source the character at this place starts. */
  int start(int place) {
    return starts[place];
  }

  int end(int place) {
    return ends[place];
  }

  /** The first letter of what the character at this place stands for. */
  char written(int place) {
    return source.charAt(starts[place]);
  }

  private void keep(Token.Kind kind, int start, int end) {
    if (kind == Token.Kind.COMMENT) {
      return;
    }
    if (length > 0 && ends[length - 1] < start && mayJoin(text[length - 1], source.charAt(start))) {
      append(' ', start);
    }
    char first = source.charAt(start);
    if (inHeader && length == 0 && first != ';') {
      inHeader = HEADER_WORDS.contains(source.substring(start, end));
    }
    if (end - start > 1 && first == '"' && source.charAt(end - 1) == '"') {
      append('"', start);
      append('"', end - 1);
    } else if (end - start > 2 && first == '\'' && source.charAt(end - 1) == '\'') {
      append('\'', start);
      append('x', start + 1);
      append('\'', end - 1);
    } else if (kind == Token.Kind.WORD && !inHeader && isName(start, end)) {
      append('x', start);
      ends[length - 1] = end;
    } else if (first == ';' && inHeader) {
      endDeclaration();
    } else {
      for (int at = start; at < end; at++) {
        append(source.charAt(at), at);
      }
    }
  }

  private void endDeclaration() {
    if (length > 0) {
      header.add(text().replace(". *", ".*"));
    }
    length = 0;
  }

  /** Whether the word is surely no keyword, and no part of a number such as {@code 1.E10}. */
  private boolean isName(int start, int end) {
    if (Character.isDigit(source.charAt(start))
        || (length > 1 && text[length - 1] == '.' && Character.isDigit(text[length - 2]))) {
      return false;
    }
    for (int at = start; at < end; at++) {
      if (source.charAt(at) < '_') {
        return true;
      }
    }
    return !KEYWORDS.contains(source.substring(start, end));
  }

  private void append(char letter, int origin) {
    text[length] = letter;
    starts[length] = origin;
    ends[length++] = origin + 1;
  }

  /** Whether they could read as one token, as in {@code int x} or {@code a - -b}. */
  private static boolean mayJoin(char last, char next) {
    return Character.isJavaIdentifierPart(last) == Character.isJavaIdentifierPart(next)
        && SEPARATORS.indexOf(last) < 0
        && SEPARATORS.indexOf(next) < 0;
  }
}
