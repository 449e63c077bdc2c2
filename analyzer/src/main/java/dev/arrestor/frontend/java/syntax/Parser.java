package dev.arrestor.frontend.java.syntax;

import com.github.javaparser.JavaParser;
import com.github.javaparser.JavaToken;
import com.github.javaparser.ParseException;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParseStart;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.Providers;
import com.github.javaparser.TokenRange;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** JavaParser, set up for Java of any level. One thread uses it at a time. */
public final class Parser {
  private static final Pattern ENUM_START = Pattern.compile("\\benum\\s+\\w+[\\w\\s,.<>]*\\{");
  private static final Pattern BRACE_OR_QUOTED =
      Pattern.compile("[{}]|\"(?:\\\\.|[^\"\\\\\\n])*+\"|'(?:\\\\.|[^'\\\\])'|//.*");
  private static final String IN_PLACE_OF_ENUM = "int  x;";
  private static final String TOO_DEEP =
      "an expression nests or chains more than " + ExpressionReader.MAX_DEPTH + " deep";

  private final JavaParser parser;

  Parser() {
    ParserConfiguration configuration =
        new ParserConfiguration().setLanguageLevel(ParserConfiguration.LanguageLevel.JAVA_26);
    // Validation and comment attribution take half of the time, and javac has the last word anyway.
    configuration.getProcessors().clear();
    parser = new JavaParser(configuration);
  }

  /** JavaParser's own tree, whose positions match the text. Throws {@link UnreadableCode}. */
  public static CompilationUnit parseFile(String text) {
    return new Parser().parse(text, ParseStart.COMPILATION_UNIT);
  }

  <N extends Node> N parse(String text, ParseStart<N> start) {
    try {
      ParseResult<N> result = parser.parse(start, Providers.provider(text));
      if (!result.isSuccessful() && ENUM_START.matcher(text).find()) {
        ParseResult<N> retry = parser.parse(start, Providers.provider(withoutEnums(text)));
        result = retry.isSuccessful() ? retry : result;
      }
      if (!result.isSuccessful()) {
        throw new UnreadableCode(describe(result.getProblem(0)));
      }
      return result.getResult().orElseThrow();
    } catch (StackOverflowError tooDeep) {
      throw tooDeep();
    }
  }

  static UnreadableCode tooDeep() {
    return new UnreadableCode(TOO_DEEP);
  }

  private static String describe(com.github.javaparser.Problem problem) {
    String line =
        problem.getCause().orElse(null) instanceof ParseException failure
                && failure.currentToken != null
            ? " at line " + failure.currentToken.next.beginLine
            : problem
                .getLocation()
                .map(TokenRange::getEnd)
                .flatMap(JavaToken::getRange)
                .map(range -> " at line " + range.begin.line)
                .orElse("");
    String cause =
        problem
            .getMessage()
            .lines()
            .findFirst()
            .orElse("")
            .split(", expected", 2)[0]
            .replace("Parse error. Found", "unexpected")
            .replaceAll("\\s+", " ");
    return "not valid Java" + line + ": " + cause;
  }

  /**
   * JavaParser fails on an enum inside a method. A variable takes its place, and every other
   * position stays.
   */
  private static String withoutEnums(String text) {
    StringBuilder result = new StringBuilder(text);
    Matcher start = ENUM_START.matcher(text);
    Matcher token = BRACE_OR_QUOTED.matcher(text);
    int end = 0;
    while (start.find(end)) {
      end = start.end();
      for (int depth = 1; depth > 0 && token.find(end); end = token.end()) {
        depth += token.group().equals("{") ? 1 : token.group().equals("}") ? -1 : 0;
      }
      String blank = text.substring(start.start(), end).replaceAll("[^\\r\\n]", " ");
      result.replace(
          start.start(), end, IN_PLACE_OF_ENUM + blank.substring(IN_PLACE_OF_ENUM.length()));
    }
    return result.toString();
  }
}
