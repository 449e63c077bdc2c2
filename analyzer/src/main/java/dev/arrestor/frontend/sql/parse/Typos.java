package dev.arrestor.frontend.sql.parse;

import dev.arrestor.model.job.Event;
import dev.arrestor.rule.Spelling;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;

/** A misspelt keyword passes for an alias, so that the parser stops only at the token after it. */
public final class Typos {
  private static final List<String> KEYWORDS =
      List.of(
          "FROM",
          "WHERE",
          "GROUP",
          "ORDER",
          "HAVING",
          "LIMIT",
          "JOIN",
          "UNION",
          "EXCEPT",
          "INTERSECT",
          "LATERAL",
          "DISTRIBUTE",
          "CLUSTER",
          "SORT",
          "WINDOW",
          "QUALIFY",
          "USING",
          "BETWEEN",
          "LIKE",
          "OVER",
          "CASE",
          "DISTINCT");
  private static final int SHORTEST = 4;
  private static final int MOST_EDITS = 2;

  private Typos() {}

  /** The refusal, moved to the word before it if the text parses with a keyword in its place. */
  public static Parse.Refused trace(Parse.Refused refused, String flat, Event.Grammar grammar) {
    Token word = null;
    for (Token token : refused.tokens()) {
      if (token.getStopIndex() < refused.token().getStartIndex()) {
        word = token;
      }
    }
    if (word == null
        || word.getType() != SqlBaseLexer.IDENTIFIER
        || word.getText().length() < SHORTEST) {
      return refused;
    }
    int end = word.getStopIndex() + 1;
    String written = flat.substring(word.getStartIndex(), end);
    String meant = Spelling.nearest(written, KEYWORDS).orElseThrow();
    String mended = flat.substring(0, word.getStartIndex()) + meant + flat.substring(end);
    return Spelling.distance(written, meant) <= MOST_EDITS
            && SqlParser.parse(mended, grammar) instanceof Parse.Tree
        ? new Parse.Refused(
            refused.tokens(),
            word,
            "`%s` is not a keyword (expected `%s`)".formatted(written, meant))
        : refused;
  }
}
