package dev.arrestor.frontend.java.syntax;

import com.github.javaparser.ParseStart;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import java.util.List;
import java.util.function.Function;

/**
 * How one kind of piece is parsed on its own.
 *
 * @param content takes the piece's nodes out of the tree of the prefix and suffix
 * @param isSequence whether the code may be cut after a semicolon or a brace
 */
record Grammar<N extends Node>(
    String prefix,
    String suffix,
    ParseStart<? extends Node> start,
    Function<Node, List<N>> content,
    boolean isSequence) {
  static final Grammar<TypeDeclaration<?>> TYPES =
      new Grammar<>(
          "", "", ParseStart.COMPILATION_UNIT, tree -> ((CompilationUnit) tree).getTypes(), false);
  static final Grammar<BodyDeclaration<?>> MEMBERS =
      new Grammar<>(
          "class x{",
          "}",
          ParseStart.TYPE_DECLARATION,
          tree -> ((TypeDeclaration<?>) tree).getMembers(),
          true);
  static final Grammar<com.github.javaparser.ast.stmt.Statement> STATEMENTS =
      new Grammar<>("{", "}", ParseStart.BLOCK, tree -> ((BlockStmt) tree).getStatements(), true);
  static final Grammar<com.github.javaparser.ast.expr.Expression> ARGUMENTS =
      new Grammar<>(
          "x(", ")", ParseStart.EXPRESSION, tree -> ((MethodCallExpr) tree).getArguments(), false);
}
