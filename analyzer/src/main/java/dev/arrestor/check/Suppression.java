package dev.arrestor.check;

import dev.arrestor.frontend.outline.Outline;
import dev.arrestor.frontend.outline.Token;
import dev.arrestor.model.source.SourceFile;
import dev.arrestor.model.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One rule's name in an {@code arrestor:ignore} comment or a {@code SuppressWarnings} annotation.
 *
 * @param rule empty for a comment that names none
 * @param span where the name is written
 */
record Suppression(String rule, Span span, List<Outline.Statement> statements) {

  // Every id has a hyphen, which tells a further rule from a reason that follows a comma.
  private static final String RULES = "(?![\\w-])[:\\h]*(\\w[\\w-]*(?:\\h*,\\h*\\w+-[\\w-]+)*)?";
  private static final Pattern COMMENT =
      Pattern.compile("(?:^//+|^/\\*+|^--)\\s*arrestor:\\h*ignore" + RULES);
  private static final Pattern SQL_COMMENT =
      Pattern.compile("(?:--|/\\*)\\h*arrestor:\\h*ignore" + RULES);
  private static final Pattern ANNOTATION_VALUE = Pattern.compile("^\"arrestor:([\\w-]+)\"$");
  private static final Pattern NAME = Pattern.compile("[\\w-]+");

  static List<Suppression> in(SourceFile file) {
    if (!file.hasDirectives()) {
      return List.of();
    }
    Outline outline = new Outline(file);
    List<Suppression> found = new ArrayList<>();
    for (Token comment : outline.comments()) {
      add(file, comment, COMMENT, () -> covered(file, outline, comment), found);
    }
    boolean inAnnotation = false;
    for (int i = 0; i < outline.code().size(); i++) {
      Token token = outline.code().get(i);
      inAnnotation = token.is("SuppressWarnings") || (inAnnotation && !token.is(")"));
      if (token.kind() == Token.Kind.STRING && token.text().contains(SourceFile.DIRECTIVE)) {
        // An array of values is a block to the outline, and so a statement of its own.
        int owner = i;
        while (inAnnotation && !outline.code().get(owner).is("SuppressWarnings")) {
          owner--;
        }
        List<Outline.Statement> statement = List.of(outline.statementOf(owner));
        add(file, token, inAnnotation ? ANNOTATION_VALUE : SQL_COMMENT, () -> statement, found);
      }
    }
    return found;
  }

  boolean covers(Finding finding) {
    return rule.equals(finding.ruleId())
        && statements.stream().anyMatch(statement -> statement.contains(finding.span().start()));
  }

  private static void add(
      SourceFile file,
      Token token,
      Pattern form,
      Supplier<List<Outline.Statement>> statements,
      List<Suppression> found) {
    Span whole = new Span(file, token.start(), token.end(), Span.Language.JAVA);
    for (Matcher mark = form.matcher(token.text()); mark.find(); ) {
      if (mark.group(1) == null) {
        found.add(
            new Suppression(
                "",
                whole.range(token.start() + mark.start(), token.start() + mark.end()),
                List.of()));
        continue;
      }
      for (Matcher name = NAME.matcher(token.text()).region(mark.start(1), mark.end(1));
          name.find(); ) {
        Span written = whole.range(token.start() + name.start(), token.start() + name.end());
        found.add(new Suppression(name.group(), written, statements.get()));
      }
    }
  }

  /** The statements that share the comment's line, or else the one that follows it. */
  private static List<Outline.Statement> covered(SourceFile file, Outline outline, Token comment) {
    List<Token> code = outline.code();
    int next = outline.indexAt(comment.end());
    int line = file.line(comment.start());
    List<Outline.Statement> statements = new ArrayList<>();
    for (int i = next - 1; i >= 0 && file.line(code.get(i).end()) == line; i--) {
      statements.add(outline.statementOf(i));
    }
    if (statements.isEmpty() && next < code.size() && !code.get(next).is("}")) {
      statements.add(outline.statementOf(next));
    }
    return statements;
  }
}
