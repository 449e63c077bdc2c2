package dev.arrestor.frontend.java.syntax;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.ArrayInitializerExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.CharLiteralExpr;
import com.github.javaparser.ast.expr.ClassExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.DoubleLiteralExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.LiteralExpr;
import com.github.javaparser.ast.expr.LiteralStringValueExpr;
import com.github.javaparser.ast.expr.LongLiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.expr.SuperExpr;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.expr.TypeExpr;
import com.github.javaparser.ast.expr.TypePatternExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.type.Type;
import dev.arrestor.model.source.Span;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Reads expressions from JavaParser's tree. */
final class ExpressionReader {
  static final int MAX_DEPTH = 2_000;

  private final DeclarationReader file;
  private final StatementReader statements;
  private int depth;
  private int lambdas;

  ExpressionReader(DeclarationReader file) {
    this.file = file;
    this.statements = new StatementReader(file, this);
  }

  static <A, B> List<B> map(List<? extends A> all, Function<A, B> change) {
    List<B> changed = new ArrayList<>(all.size());
    for (int i = 0; i < all.size(); i++) {
      changed.add(change.apply(all.get(i)));
    }
    return List.copyOf(changed);
  }

  StatementReader statements() {
    return statements;
  }

  boolean inLambda() {
    return lambdas > 0;
  }

  List<Expression> all(List<? extends Node> nodes) {
    return map(nodes, this::read);
  }

  List<Expression> arguments(Node name, List<com.github.javaparser.ast.expr.Expression> parsed) {
    List<Expression> arguments = new ArrayList<>();
    file.pieces().arguments(name, parsed, argument -> arguments.add(read(argument)));
    return List.copyOf(arguments);
  }

  Expression read(Node node) {
    if (++depth > MAX_DEPTH) {
      throw Parser.tooDeep();
    }
    Expression result = convert(node, file.span(node));
    depth--;
    return result;
  }

  List<Variable> bindings(Node pattern) {
    return map(pattern.findAll(TypePatternExpr.class), each -> file.local(each.getType(), each));
  }

  private Expression convert(Node node, Span span) {
    if (node instanceof NameExpr name) {
      return new Expression.Identifier(file.word(name.getName()), span);
    } else if (node instanceof MethodCallExpr call) {
      Span name = file.span(call.getName());
      String method = file.word(name);
      file.noteCall(method);
      List<Type> types = call.getTypeArguments().orElse(null);
      TypeName explicit =
          types == null || types.isEmpty() ? TypeName.INFERRED : file.typeName(types.get(0));
      Node scope = call.getScope().orElse(null);
      return new Expression.Call(
          scope == null ? null : read(scope),
          method,
          arguments(call.getName(), call.getArguments()),
          explicit,
          name,
          span);
    } else if (node instanceof LiteralExpr literal) {
      return literal(literal, span);
    } else if (node instanceof FieldAccessExpr access) {
      return new Expression.Select(read(access.getScope()), file.word(access.getName()), span);
    } else if (node instanceof BinaryExpr binary) {
      return new Expression.Binary(
          binary.getOperator().asString(), read(binary.getLeft()), read(binary.getRight()), span);
    } else if (node instanceof EnclosedExpr enclosed) {
      return read(enclosed.getInner());
    } else if (node instanceof AssignExpr assign) {
      String operator =
          assign.getOperator().toBinaryOperator().map(BinaryExpr.Operator::asString).orElse("");
      return assignment(assign.getTarget(), operator, read(assign.getValue()), false, span);
    } else if (node instanceof UnaryExpr unary) {
      String operator = unary.getOperator().asString();
      return operator.length() == 2
          ? assignment(
              unary.getExpression(),
              operator.substring(1),
              new Expression.Literal(1, span),
              unary.isPostfix(),
              span)
          : new Expression.Unary(operator, read(unary.getExpression()), span);
    } else if (node instanceof ObjectCreationExpr creation) {
      List<Expression> arguments = arguments(creation.getType(), creation.getArguments());
      TypeDecl body =
          creation.getAnonymousClassBody().isPresent() ? file.anonymousType(creation) : null;

      return new Expression.New(file.typeName(creation.getType()), arguments, body, span);
    } else if (node instanceof LambdaExpr lambda) {
      return lambda(lambda, span);
    } else if (node instanceof CastExpr cast) {
      return new Expression.Cast(file.typeName(cast.getType()), read(cast.getExpression()), span);
    } else if (node instanceof ConditionalExpr choice) {
      return new Expression.Conditional(
          read(choice.getCondition()),
          read(choice.getThenExpr()),
          read(choice.getElseExpr()),
          span);
    }
    return convertRare(node, span);
  }

  private Expression convertRare(Node node, Span span) {
    if (node instanceof ThisExpr self) {
      return new Expression.This(self.getTypeName().map(file::word).orElse(null), span);
    } else if (node instanceof SuperExpr) {
      return new Expression.Super(span);
    } else if (node instanceof ArrayAccessExpr access) {
      return new Expression.Element(read(access.getName()), read(access.getIndex()), span);
    } else if (node instanceof ArrayInitializerExpr values) {
      return new Expression.NewArray(
          TypeName.INFERRED.array(1), all(values.getValues()), null, span);
    } else if (node instanceof ArrayCreationExpr array) {
      return new Expression.NewArray(
          file.typeName(array.getElementType()).array(array.getLevels().size()),
          array.getInitializer().map(values -> all(values.getValues())).orElse(null),
          array.getLevels().get(0).getDimension().map(this::read).orElse(null),
          span);
    } else if (node instanceof InstanceOfExpr test) {
      return new Expression.InstanceOf(
          read(test.getExpression()),
          file.typeName(test.getType()),
          test.getPattern().map(this::bindings).orElse(List.of()),
          span);
    } else if (node instanceof MethodReferenceExpr reference) {
      file.noteCall(file.word(reference));
      return new Expression.MethodReference(read(reference.getScope()), file.word(reference), span);
    } else if (node instanceof TypeExpr type) {
      return dotted(file.typeName(type.getType()).name(), span);
    } else if (node instanceof ClassExpr literal) {
      return new Expression.ClassLiteral(file.typeName(literal.getType()), span);
    } else if (node instanceof SwitchExpr choice) {
      return new Expression.SwitchValue(statements.choice(choice, true, span), span);
    }
    return new Expression.Identifier("?", span);
  }

  private Expression assignment(
      Node targetNode, String operator, Expression value, boolean yieldsOld, Span span) {
    Expression target = read(targetNode);
    file.noteAssignment(target);
    return new Expression.Assign(target, operator, value, yieldsOld, span);
  }

  private Expression lambda(LambdaExpr lambda, Span span) {
    List<Variable> parameters = map(lambda.getParameters(), file::parameter);
    lambdas++;
    Statement body =
        lambda.getBody() instanceof ExpressionStmt single
            ? new Statement.Return(read(single.getExpression()))
            : statements.read(lambda.getBody());
    lambdas--;
    return new Expression.Lambda(parameters, body, span);
  }

  /** JavaParser takes the scope of {@code a.b::c} for a type, though it may be a value. */
  private static Expression dotted(String name, Span span) {
    int dot = name.lastIndexOf('.');
    return dot < 0
        ? new Expression.Identifier(name, span)
        : new Expression.Select(
            dotted(name.substring(0, dot), span), name.substring(dot + 1), span);
  }

  private static Expression literal(LiteralExpr node, Span span) {
    if (node instanceof StringLiteralExpr) {
      boolean isBlock = span.file().text().startsWith("\"\"\"", span.start());
      return new Expression.StringLiteral(
          isBlock ? StringLiterals.block(span) : StringLiterals.plain(span), span);
    } else if (node instanceof CharLiteralExpr) {
      return new Expression.Literal((StringLiterals.plain(span).flat() + " ").charAt(0), span);
    } else if (node instanceof BooleanLiteralExpr truth) {
      return new Expression.Literal(truth.getValue(), span);
    } else if (node instanceof LiteralStringValueExpr number) {
      return new Expression.Literal(number(number), span);
    }
    return new Expression.Literal(null, span);
  }

  private static Object number(LiteralStringValueExpr node) {
    String digits = node.getValue().replace("_", "").toLowerCase(Locale.ROOT);
    try {
      if (node instanceof DoubleLiteralExpr) {
        return digits.endsWith("f")
            ? (Object) Float.valueOf(digits)
            : (Object) Double.valueOf(digits);
      }
      digits = digits.replace("l", "");
      int radix =
          digits.startsWith("0x")
              ? 16
              : digits.startsWith("0b") ? 2 : digits.startsWith("0") ? 8 : 10;
      BigInteger value =
          new BigInteger(radix == 16 || radix == 2 ? digits.substring(2) : digits, radix);
      return node instanceof LongLiteralExpr
          ? (Object) value.longValue()
          : (Object) value.intValue();
    } catch (NumberFormatException malformed) {
      throw new UnreadableCode("not valid Java: malformed number " + node.getValue());
    }
  }
}
