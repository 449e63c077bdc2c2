package dev.arrestor.frontend.java.edit;

import com.github.javaparser.JavaToken;
import com.github.javaparser.ast.ImportDeclaration;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.arrestor.frontend.edit.Edit;
import dev.arrestor.model.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what a file's edits leave unused: variables, private members and imports. */
final class Orphans {
  private static final Pattern STRING = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"");
  private static final String RUNNING_SESSION =
      "SparkSession\\.(active|builder\\(\\)\\.getOrCreate)\\(\\)";
  private static final Set<String> BUILDERS =
      Set.of(
          "Window",
          "DataTypes",
          "Encoders",
          "StorageLevel",
          "Pattern",
          "List",
          "Set",
          "Map",
          "Arrays",
          "SimpleDateFormat",
          "DateTimeFormatter",
          "BigDecimal");
  private static final Set<String> LAZY_METHODS =
      Set.of(
          "col",
          "orderBy",
          "sort",
          "asNondeterministic",
          "asNonNullable",
          "withName",
          "sparkSession");

  private final JavaSource source;
  private final List<Edit> edits;

  private Orphans(JavaSource source, List<Edit> edits) {
    this.source = source;
    this.edits = new ArrayList<>(edits);
  }

  /** The edits, and the removal of all that they orphan, directly or not. */
  static List<Edit> removedFrom(JavaSource source, List<Edit> edits) {
    Orphans orphans = new Orphans(source, edits);
    for (Node declaration : source.declarations()) {
      if (declaration instanceof MethodDeclaration method) {
        orphans.removeIfEmptied(method);
      }
    }
    for (Optional<Node> next = orphans.next(); next.isPresent(); next = orphans.next()) {
      orphans.remove(next.get());
    }
    source.unit().getImports().stream().filter(orphans::isUnused).toList().forEach(orphans::remove);
    return orphans.edits;
  }

  private void remove(Node node) {
    Edit removal = source.remove(node);
    edits.removeIf(removal::overlaps);
    edits.add(removal);
  }

  /** A private method that the edits leave without a statement goes, and so do its calls. */
  private void removeIfEmptied(MethodDeclaration method) {
    List<Statement> body =
        method.getBody().<List<Statement>>map(BlockStmt::getStatements).orElse(List.of());
    if (!method.isPrivate() || !areGone(body.stream().map(source::span).toList())) {
      return;
    }
    List<Node> calls =
        source.unit().findAll(MethodCallExpr.class).stream()
            .filter(
                call ->
                    call.getName().equals(method.getName())
                        && call.getArguments().stream().allMatch(Syntax::isName))
            .map(Syntax::parent)
            .filter(
                user ->
                    Syntax.parent(user) instanceof BlockStmt block
                        && block.getStatements().size() > 1
                        && user instanceof ExpressionStmt)
            .toList();
    if (calls.size() + 1 == tokens(method.getNameAsString()).count()) {
      calls.forEach(this::remove);
      remove(method);
    }
  }

  private Optional<Node> next() {
    String removed =
        edits.stream().map(edit -> edit.span().text()).collect(Collectors.joining(" "));
    return source.declarations().stream()
        .filter(node -> removed.contains(((NodeWithSimpleName<?>) node).getNameAsString()))
        .filter(node -> !isGone(node))
        .flatMap(node -> orphaned(node).stream())
        .findFirst();
  }

  private Optional<Node> orphaned(Node node) {
    if (node instanceof VariableDeclarator declarator) {
      Variable variable = Variable.of(declarator);
      boolean unused =
          !variable.isShared()
              && variable.initializer().filter(this::hasNoEffect).isPresent()
              && areGone(variable.references().stream().map(source::span).toList())
              && !isWritten(variable.name() + "(?!\\()");
      return variable.declaration().filter(it -> unused);
    }
    boolean isPrivate =
        (node instanceof MethodDeclaration method && method.isPrivate())
            || (node instanceof TypeDeclaration<?> type && type.isPrivate());
    if (!isPrivate) {
      return Optional.empty();
    }
    String name = ((NodeWithSimpleName<?>) node).getNameAsString();
    List<Span> uses =
        tokens(name).map(this::span).filter(use -> !source.span(node).contains(use)).toList();
    return Optional.of(node).filter(unused -> areGone(uses) && !isWritten(name));
  }

  private boolean isUnused(ImportDeclaration declaration) {
    String name = declaration.getName().getIdentifier();
    boolean function =
        declaration.isStatic() && declaration.getNameAsString().startsWith(FileStyle.FUNCTIONS);
    List<Span> uses =
        tokens(name)
            .map(this::span)
            .filter(use -> !source.file().text().startsWith(".", use.start() - 1))
            .filter(
                use ->
                    !function
                        || source
                            .text(use.end(), source.nextLine(use.end()))
                            .stripLeading()
                            .startsWith("("))
            .toList();
    return !declaration.isAsterisk()
        && areGone(uses)
        && !isWritten(name)
        && !Pattern.compile("@(link|linkplain|see|throws)\\s+" + Pattern.quote(name) + "\\b")
            .matcher(source.file().text())
            .find();
  }

  /** Whether it only builds a value: a literal, a function, a Column, a window. */
  private boolean hasNoEffect(Node node) {
    if (node instanceof LambdaExpr) {
      return true;
    } else if (node instanceof MethodCallExpr && source.text(node).matches(RUNNING_SESSION)) {
      return true;
    } else if (node instanceof ObjectCreationExpr creation) {
      return creation.getArguments().isEmpty()
          || (BUILDERS.contains(creation.getType().getNameAsString())
              && creation.getArguments().stream().allMatch(this::hasNoEffect));
    } else if (node instanceof AssignExpr
        || (node instanceof Expression it && Variable.isWrite(it))) {
      return false;
    }
    return (!(node instanceof MethodCallExpr call) || isBuilder(call))
        && node.getChildNodes().stream().allMatch(this::hasNoEffect);
  }

  private boolean isBuilder(MethodCallExpr last) {
    return LAZY_METHODS.contains(last.getNameAsString())
        || Syntax.chain(last).stream()
            .anyMatch(
                call ->
                    FileStyle.isFunction(call, source)
                        || call.getScope()
                            .filter(Syntax::isName)
                            .map(source::text)
                            .filter(BUILDERS::contains)
                            .isPresent());
  }

  private Stream<JavaToken> tokens(String name) {
    return source.tokens(name).stream();
  }

  private Span span(JavaToken token) {
    int start = source.offset(token.getRange().orElseThrow().begin);
    return new Span(source.file(), start, start + token.getText().length(), Span.Language.JAVA);
  }

  private boolean isGone(Node node) {
    return areGone(List.of(source.span(node)));
  }

  private boolean areGone(List<Span> uses) {
    return !uses.isEmpty()
        && uses.stream()
            .allMatch(use -> edits.stream().anyMatch(edit -> edit.span().contains(use)));
  }

  /** Whether new code uses a name, outside its strings and other than as a member. */
  private boolean isWritten(String namePattern) {
    Pattern use =
        Pattern.compile(
            "(?:(?<![\\w$.])|(?<=this\\.))" + namePattern.replace("$", "\\$") + "(?![\\w$])");
    return edits.stream()
        .anyMatch(edit -> use.matcher(STRING.matcher(edit.text()).replaceAll("")).find());
  }
}
