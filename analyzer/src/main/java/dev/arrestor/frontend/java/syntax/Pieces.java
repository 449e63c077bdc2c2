package dev.arrestor.frontend.java.syntax;

import com.github.javaparser.Range;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.stmt.BlockStmt;
import dev.arrestor.model.source.SourceFile;
import dev.arrestor.model.source.Span;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands out one file's trees piece by piece, and knows where in the file the current piece's nodes
 * are. Without names, most pieces are alike, so they share one tree that is parsed once and only
 * ever read.
 */
final class Pieces {
  /** Longer pieces seldom recur, and their trees are large. */
  private static final int MAX_SHARED = 48;

  private final Span wholeFile;
  private final Condensed condensed;
  private final Cutter cutter;
  private final Map<String, Node> trees;
  private final Parser parser = new Parser();
  private Piece current = Piece.NONE;

  Pieces(SourceFile file, Condensed condensed, Map<String, Node> trees) {
    this.wholeFile = new Span(file, 0, file.text().length(), Span.Language.JAVA);
    this.condensed = condensed;
    this.cutter = new Cutter(condensed);
    this.trees = trees;
  }

  Span span(@Nullable Range range) {
    return range == null
        ? wholeFile.range(0, 0)
        : wholeFile.range(
            condensed.start(current.place(range.begin.column)),
            condensed.end(current.place(range.end.column)));
  }

  void types(Consumer<TypeDeclaration<?>> reader) {
    read(0, cutter.length(), Grammar.TYPES, reader);
  }

  /**
   * {@code owner} is a class's declaration or creation, and {@code parsed} what its own piece has
   * of the body.
   */
  void members(Node owner, List<BodyDeclaration<?>> parsed, Consumer<BodyDeclaration<?>> reader) {
    enclosed(lastColumn(owner) - 1, "{}", parsed, Grammar.MEMBERS, reader);
  }

  void statements(BlockStmt block, Consumer<Node> reader) {
    enclosed(lastColumn(block) - 1, "{}", block.getStatements(), Grammar.STATEMENTS, reader);
  }

  /** The arguments that follow a method's, class's or enum constant's name. */
  void arguments(
      Node name, List<com.github.javaparser.ast.expr.Expression> parsed, Consumer<Node> reader) {
    enclosed(lastColumn(name) + 1, "()", parsed, Grammar.ARGUMENTS, reader);
  }

  private <N extends Node> void enclosed(
      int column, String brackets, List<N> parsed, Grammar<N> grammar, Consumer<? super N> reader) {
    if (parsed.isEmpty() && current.has(column, brackets)) {
      int opening = current.place(column);
      read(opening + 1, cutter.closing(opening), grammar, reader);
    } else {
      parsed.forEach(reader);
    }
  }

  private <N extends Node> void read(
      int from, int to, Grammar<N> grammar, Consumer<? super N> reader) {
    Piece outer = current;
    for (int at = from; at < to; at = current.end()) {
      current = cutter.first(at, to, grammar);
      grammar.content().apply(tree(current.text(), grammar)).forEach(reader);
    }
    current = outer;
  }

  private Node tree(String text, Grammar<?> grammar) {
    boolean isShared =
        text.length() - grammar.prefix().length() <= MAX_SHARED && !grammar.prefix().isEmpty();
    Node tree = isShared ? trees.get(text) : null;
    if (tree == null) {
      tree = parser.parse(text, grammar.start());
      if (isShared) {
        trees.put(text, tree);
      }
    }
    return tree;
  }

  private static int lastColumn(Node node) {
    Range range = node.getRange().orElse(null);
    return range == null ? 0 : range.end.column;
  }
}
