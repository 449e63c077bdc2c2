package dev.arrestor.frontend.java.syntax;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.PatternExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.AssertStmt;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.BreakStmt;
import com.github.javaparser.ast.stmt.ContinueStmt;
import com.github.javaparser.ast.stmt.DoStmt;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.LabeledStmt;
import com.github.javaparser.ast.stmt.LocalClassDeclarationStmt;
import com.github.javaparser.ast.stmt.LocalRecordDeclarationStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.SwitchStmt;
import com.github.javaparser.ast.stmt.SynchronizedStmt;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import com.github.javaparser.ast.stmt.WhileStmt;
import com.github.javaparser.ast.stmt.YieldStmt;
import dev.arrestor.model.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads statements from JavaParser's tree. */
final class StatementReader {
  private final DeclarationReader file;
  private final ExpressionReader expressions;

  StatementReader(DeclarationReader file, ExpressionReader expressions) {
    this.file = file;
    this.expressions = expressions;
  }

  Statement read(Node node) {
    return read(node, null);
  }

  private Statement read(Node node, @Nullable String label) {
    if (node instanceof BlockStmt block) {
      List<Statement> steps = new ArrayList<>();
      file.pieces().statements(block, each -> add(each, steps));
      return new Statement.Block(List.copyOf(steps));
    } else if (node instanceof ExpressionStmt) {
      return new Statement.Block(sequence(List.of(node)));
    } else if (node instanceof ReturnStmt exit) {
      return new Statement.Return(exit.getExpression().map(expressions::read).orElse(null));
    } else if (node instanceof IfStmt test) {
      return new Statement.If(
          expressions.read(test.getCondition()),
          read(test.getThenStmt()),
          optional(test.getElseStmt()));
    } else if (node instanceof ThrowStmt exit) {
      return new Statement.Throw(expressions.read(exit.getExpression()));
    } else if (node instanceof TryStmt attempt) {
      return attempt(attempt);
    } else if (node instanceof SwitchStmt choice) {
      return choice(choice, false, file.span(choice));
    } else if (node instanceof BreakStmt exit) {
      return new Statement.Break(exit.getLabel().map(file::word).orElse(null));
    } else if (node instanceof ContinueStmt exit) {
      return new Statement.Continue(exit.getLabel().map(file::word).orElse(null));
    } else if (node instanceof YieldStmt exit) {
      return new Statement.Yield(expressions.read(exit.getExpression()));
    } else if (node instanceof SynchronizedStmt locked) {
      return new Statement.Synchronized(read(locked.getBody()));
    } else if (node instanceof LabeledStmt labeled) {
      String name = file.word(labeled.getLabel());
      return new Statement.Labeled(name, read(labeled.getStatement(), name));
    } else if (node instanceof ExplicitConstructorInvocationStmt call) {
      return new Statement.Construct(
          call.isThis(), expressions.all(call.getArguments()), file.span(call));
    } else if (node instanceof AssertStmt check) {
      return new Statement.If(
          expressions.read(check.getCheck()),
          Statement.NOTHING,
          new Statement.Throw(
              check
                  .getMessage()
                  .map(expressions::read)
                  .orElse(new Expression.Literal(null, file.span(check)))));
    } else if (node instanceof LocalClassDeclarationStmt local) {
      file.localType(local.getClassDeclaration());
    } else if (node instanceof LocalRecordDeclarationStmt local) {
      file.localType(local.getRecordDeclaration());
    }
    return loop(node, label);
  }

  Statement.Switch choice(SwitchNode node, boolean yields, Span span) {
    Expression selector = expressions.read(node.getSelector());
    return new Statement.Switch(
        selector, ExpressionReader.map(node.getEntries(), entry -> arm(entry, yields)), span);
  }

  private Statement.Case arm(SwitchEntry entry, boolean yields) {
    List<Variable> bindings = new ArrayList<>();
    entry.getLabels().stream()
        .filter(PatternExpr.class::isInstance)
        .forEach(pattern -> bindings.addAll(expressions.bindings(pattern)));
    List<Statement> body = new ArrayList<>();
    if (yields
        && entry.getType() == SwitchEntry.Type.EXPRESSION
        && entry.getStatement(0) instanceof ExpressionStmt value) {
      body.add(new Statement.Yield(expressions.read(value.getExpression())));
    } else {
      body.addAll(sequence(entry.getStatements()));
      if (entry.getType() != SwitchEntry.Type.STATEMENT_GROUP) {
        body.add(new Statement.Break(null));
      }
    }
    return new Statement.Case(
        expressions.all(entry.getLabels()),
        entry.isDefault() || entry.getLabels().isEmpty(),
        bindings,
        body);
  }

  private Statement loop(Node node, @Nullable String label) {
    Span start = file.span(node);
    if (node instanceof ForEachStmt loop) {
      VariableDeclarator variable = loop.getVariableDeclarator();
      return new Statement.ForEach(
          label,
          file.local(variable.getType(), variable),
          expressions.read(loop.getIterable()),
          read(loop.getBody()),
          keyword(start, "for"));
    } else if (node instanceof ForStmt loop) {
      List<Statement> steps = new ArrayList<>(sequence(loop.getInitialization()));
      steps.add(
          new Statement.Loop(
              label,
              loop.getCompare().map(expressions::read).orElse(null),
              expressions.all(loop.getUpdate()),
              read(loop.getBody()),
              true,
              keyword(start, "for")));
      return new Statement.Block(steps);
    } else if (node instanceof WhileStmt loop) {
      return new Statement.Loop(
          label,
          expressions.read(loop.getCondition()),
          List.of(),
          read(loop.getBody()),
          true,
          keyword(start, "while"));
    } else if (node instanceof DoStmt loop) {
      return new Statement.Loop(
          label,
          expressions.read(loop.getCondition()),
          List.of(),
          read(loop.getBody()),
          false,
          keyword(start, "do"));
    }
    return Statement.NOTHING;
  }

  private Statement attempt(TryStmt node) {
    List<Statement> body = new ArrayList<>(sequence(node.getResources()));
    body.add(read(node.getTryBlock()));
    List<Statement.Catch> catches =
        ExpressionReader.map(
            node.getCatchClauses(),
            clause ->
                new Statement.Catch(file.parameter(clause.getParameter()), read(clause.getBody())));
    return new Statement.Try(
        new Statement.Block(body),
        catches,
        optional(node.getFinallyBlock()),
        keyword(file.span(node), "try"));
  }

  /** Statements, or the expressions and declarations that stand for them, in one scope. */
  private List<Statement> sequence(List<? extends Node> nodes) {
    List<Statement> result = new ArrayList<>(nodes.size());
    nodes.forEach(node -> add(node, result));
    return List.copyOf(result);
  }

  private void add(Node step, List<Statement> sequence) {
    Node node = step instanceof ExpressionStmt wrapper ? wrapper.getExpression() : step;
    if (node instanceof VariableDeclarationExpr declaration) {
      for (VariableDeclarator variable : declaration.getVariables()) {
        Node value = variable.getInitializer().orElse(null);
        sequence.add(
            new Statement.Declare(
                file.local(variable.getType(), variable),
                value == null ? null : expressions.read(value)));
      }
    } else if (node instanceof com.github.javaparser.ast.expr.Expression) {
      sequence.add(new Statement.Evaluate(expressions.read(node)));
    } else {
      sequence.add(read(node));
    }
  }

  private Statement optional(Optional<? extends Node> node) {
    return node.isPresent() ? read(node.get()) : Statement.NOTHING;
  }

  private static Span keyword(Span statement, String word) {
    return statement.range(statement.start(), statement.start() + word.length());
  }
}
