package dev.arrestor.frontend.java.edit;

import static dev.arrestor.frontend.edit.NotMechanical.require;

import com.github.javaparser.JavaToken;
import com.github.javaparser.Position;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import dev.arrestor.frontend.edit.Edit;
import dev.arrestor.frontend.java.syntax.Parser;
import dev.arrestor.frontend.java.syntax.UnreadableCode;
import dev.arrestor.model.source.SourceFile;
import dev.arrestor.model.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The syntax of one file, addressed by offsets. */
final class JavaSource {
  private final SourceFile file;
  private final CompilationUnit unit;
  private final Map<String, List<JavaToken>> names = new HashMap<>();
  private final List<Node> declarations = new ArrayList<>();

  private JavaSource(SourceFile file, CompilationUnit unit) {
    this.file = file;
    this.unit = unit;
    for (JavaToken token : unit.getTokenRange().orElseThrow()) {
      if (!token.getCategory().isWhitespaceOrComment()) {
        names.computeIfAbsent(token.getText(), unused -> new ArrayList<>()).add(token);
      }
    }
    unit.walk(
        node -> {
          if (node instanceof NodeWithSimpleName<?>
              && (node instanceof VariableDeclarator || node instanceof BodyDeclaration<?>)) {
            declarations.add(node);
          }
        });
  }

  /** Empty if the file has a syntax error. */
  static Optional<JavaSource> parse(SourceFile file) {
    try {
      return Optional.of(new JavaSource(file, Parser.parseFile(file.text())));
    } catch (UnreadableCode broken) {
      return Optional.empty();
    }
  }

  SourceFile file() {
    return file;
  }

  CompilationUnit unit() {
    return unit;
  }

  List<JavaToken> tokens(String name) {
    return names.getOrDefault(name, List.of());
  }

  /** Its variables, methods and classes, in source order. */
  List<Node> declarations() {
    return declarations;
  }

  int offset(Position position) {
    return file.offset(position.line, position.column);
  }

  int start(Node node) {
    return offset(node.getBegin().orElseThrow());
  }

  int end(Node node) {
    return offset(node.getEnd().orElseThrow()) + 1;
  }

  Span span(Node node) {
    return new Span(file, start(node), end(node), Span.Language.JAVA);
  }

  String text(Node node) {
    return text(start(node), end(node));
  }

  String text(int from, int to) {
    return file.text().substring(from, to);
  }

  /** The text of an expression, in parentheses if a method can't be called on it as it is. */
  String receiverText(Expression expression) {
    return Syntax.isPrimary(expression) ? text(expression) : "(" + text(expression) + ")";
  }

  boolean isOnOneLine(Node node) {
    return file.line(start(node)) == file.line(end(node));
  }

  /** The innermost node of a kind that holds the span. */
  <N extends Node> Optional<N> enclosing(Class<N> kind, Span span) {
    return span.file() == file ? enclosing(kind, span, unit) : Optional.empty();
  }

  private <N extends Node> Optional<N> enclosing(Class<N> kind, Span span, Node parent) {
    for (Node child : parent.getChildNodes()) {
      // A variable's type is its child, but lies before it.
      if (child.hasRange() && span(child).contains(span)) {
        Optional<N> inner = enclosing(kind, span, child);
        if (inner.isPresent()) {
          return inner;
        }
      }
    }
    return Optional.of(parent).filter(kind::isInstance).map(kind::cast);
  }

  /** The call whose method name is at the span. */
  Optional<MethodCallExpr> findCall(Span name) {
    return enclosing(MethodCallExpr.class, name)
        .filter(call -> start(call.getName()) == name.start());
  }

  MethodCallExpr call(Span name) {
    return require(findCall(name));
  }

  /** The expression that is written exactly at the span. */
  Optional<Expression> expression(Span span) {
    return enclosing(Expression.class, span)
        .filter(it -> start(it) == span.start() && end(it) == span.end());
  }

  int lineStart(int offset) {
    return file.offset(file.line(offset), 1);
  }

  /** The offset after the terminator of the line that holds this offset. */
  int nextLine(int offset) {
    int line = file.line(offset);
    return line < file.lineCount() ? file.offset(line + 1, 1) : file.text().length();
  }

  boolean startsLine(int offset) {
    return text(lineStart(offset), offset).isBlank();
  }

  /** How many spaces or tabs begin the line that holds this offset. */
  int indentation(int offset) {
    String line = file.lineText(file.line(offset));
    return line.length() - line.stripLeading().length();
  }

  /** The terminator of the line before this offset's, or of the first line. */
  String lineEnd(int offset) {
    int end = file.line(offset) > 1 ? lineStart(offset) : nextLine(offset);
    return file.text().startsWith("\r\n", end - 2)
        ? "\r\n"
        : file.text().startsWith("\r", end - 1) ? "\r" : "\n";
  }

  Edit edit(int from, int to, String text) {
    return Edit.of(file, from, to, text);
  }

  Edit replace(Node node, String text) {
    return edit(start(node), end(node), text);
  }

  Edit insert(int offset, String text) {
    return edit(offset, offset, text);
  }

  /**
   * Takes out a statement, member or import, with its lines and Javadoc if it has them to itself.
   */
  Edit remove(Node node) {
    int from = start(node);
    int to = end(node);
    String before = text(0, from).stripTrailing();
    if (node instanceof BodyDeclaration<?>
        && before.endsWith("*/")
        && before.startsWith("/**", before.lastIndexOf("/*"))) {
      from = before.lastIndexOf("/**");
    }
    String rest = text(to, nextLine(to));
    if (startsLine(from) && (rest.isBlank() || rest.strip().startsWith("//"))) {
      return edit(lineStart(from), nextLine(to), "");
    }
    return rest.isBlank()
        ? edit(before.length(), to, "")
        : edit(from, to + rest.length() - rest.stripLeading().length(), "");
  }
}
