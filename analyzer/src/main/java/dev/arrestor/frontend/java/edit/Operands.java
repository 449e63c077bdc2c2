package dev.arrestor.frontend.java.edit;

import static dev.arrestor.frontend.edit.NotMechanical.require;

import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.print.JavaPrinter;
import dev.arrestor.model.print.JavaStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Prints the replacement of a call so that whatever it keeps of the call's receiver and arguments
 * stays in the author's words.
 */
final class Operands implements JavaStyle {
  /** A part of a model call, and the syntax that supplies it. */
  record Operand(Expr model, Expression syntax) {}

  private final JavaSource source;
  private final FileStyle file;
  private final Expression place;
  private final List<Operand> operands = new ArrayList<>();
  private final List<Expression> kept = new ArrayList<>();

  Operands(Workbench bench, JavaSource source, Expr original, Expression place) {
    this.source = source;
    this.file = bench.style(source).like(place);
    this.place = place;
    collect(original, place);
  }

  /** The syntax of each argument of a model call that is written at {@code syntax}; else none. */
  static List<Operand> of(JavaSource source, Expr model, Expression syntax) {
    if (!(Syntax.withoutParentheses(syntax) instanceof MethodCallExpr call)
        || !source.span(call.getName()).contains(model.span())
        || !(model instanceof Expr.Call || model instanceof Expr.UdfCall)) {
      return List.of();
    }
    List<Expression> written = new ArrayList<>(call.getArguments());
    List<Expr> children = model.children();
    if (Set.of("callUDF", "call_udf", "call_function").contains(call.getNameAsString())) {
      written.remove(0);
    } else if (model instanceof Expr.Call && !FileStyle.isFunction(call, source)) {
      call.getScope().ifPresent(receiver -> written.add(0, receiver));
    }
    if (written.size() != children.size() || written.stream().anyMatch(Operands::isArray)) {
      return List.of();
    }
    return IntStream.range(0, written.size())
        .mapToObj(i -> new Operand(children.get(i), written.get(i)))
        .toList();
  }

  static boolean isArray(Expression expression) {
    return expression.isArrayCreationExpr()
        || (expression instanceof MethodCallExpr call
            && call.getNameAsString().matches("toArray|toSeq|toList|seq"))
        || Variable.readBy(expression)
            .filter(
                it ->
                    it.type().isArrayType()
                        || Syntax.simpleName(it.type()).equals("Seq")
                        || (it.node() instanceof Parameter parameter && parameter.isVarArgs()))
            .isPresent();
  }

  /** The replacement's text. It may not lose a parameter, which another caller would miss. */
  String print(Expr replacement) {
    String text = require(new JavaPrinter(this).print(replacement));
    require(
        place.isLambdaExpr()
            || place.findAll(NameExpr.class).stream().noneMatch(this::isLostParameter));
    return text;
  }

  private boolean isLostParameter(NameExpr name) {
    return kept.stream().noneMatch(operand -> Syntax.holds(operand, name))
        && Variable.readBy(name)
            .filter(it -> it.isParameter() && !Syntax.holds(place, it.node()))
            .isPresent();
  }

  private void collect(Expr model, Expression syntax) {
    for (Operand operand : of(source, model, syntax)) {
      operands.add(operand);
      collect(operand.model(), operand.syntax());
    }
  }

  private Optional<Operand> operand(Expr expr) {
    return operands.stream().filter(operand -> operand.model().equals(expr)).findFirst();
  }

  @Override
  public Optional<String> column(Expr expr) {
    Optional<Operand> operand = operand(expr);
    if (operand.isEmpty()) {
      return Optional.empty();
    } else if (isColumn(operand.get())) {
      return Optional.of(source.receiverText(keep(operand.get().syntax())));
    }
    return expr instanceof Expr.Column
        ? Optional.of(function("col") + "(" + source.text(keep(operand.get().syntax())) + ")")
        : Optional.empty();
  }

  @Override
  public Optional<String> value(Expr expr) {
    Optional<Expression> written =
        operand(expr).filter(operand -> !isColumn(operand)).map(Operand::syntax);
    return written.isPresent()
        ? written.map(this::keep).map(source::text)
        : variableHolding(expr).map(this::keep);
  }

  /** SQL text would fix a name that the code takes from a variable. */
  @Override
  public boolean mayUseSql(Expr expr) {
    return expr.descendants().stream()
        .flatMap(part -> operand(part).stream())
        .allMatch(
            operand ->
                operand.syntax().findAll(NameExpr.class).stream()
                    .allMatch(name -> name.getNameAsString().equals("functions")));
  }

  private Expression keep(Expression syntax) {
    kept.add(syntax);
    return syntax;
  }

  private String keep(Variable variable) {
    kept.addAll(variable.references());
    return variable.name();
  }

  /** The variable that a translated function took the value from, if it can be read here too. */
  private Optional<Variable> variableHolding(Expr expr) {
    Optional<Expression> written = source.enclosing(Expression.class, expr.span());
    Optional<Variable> variable =
        written.flatMap(
            it ->
                Syntax.parent(it) instanceof VariableDeclarator declarator && it.isLiteralExpr()
                    ? Optional.of(Variable.of(declarator))
                    : Variable.readBy(it));
    return variable
        .or(() -> captured(expr))
        .filter(
            it -> Variable.named(it.name(), place).filter(it::is).isPresent() && !it.isReassigned())
        .filter(
            it ->
                !it.isField()
                    || ((FieldDeclaration) Syntax.parent(it.node())).isStatic()
                    || expr instanceof Expr.UnknownValue)
        .filter(it -> !(expr instanceof Expr.Literal literal) || holds(it, literal));
  }

  /**
   * An unknown value is labelled with the name under which a function in this method captured it.
   */
  private Optional<Variable> captured(Expr expr) {
    return expr instanceof Expr.UnknownValue value
        ? Variable.named(value.label(), place)
            .filter(
                it ->
                    !it.isField()
                        && it.references().stream()
                            .anyMatch(
                                use ->
                                    !Syntax.isSame(
                                        Syntax.function(use), Syntax.function(it.node()))))
        : Optional.empty();
  }

  private static boolean holds(Variable variable, Expr.Literal literal) {
    Object value = literal.value();
    return value != null
        && value
            .getClass()
            .getSimpleName()
            .toLowerCase(Locale.ROOT)
            .startsWith(Syntax.simpleName(variable.type()).toLowerCase(Locale.ROOT))
        && variable
            .initializer()
            .map(
                it ->
                    it instanceof StringLiteralExpr string
                        ? string.asString()
                        : it.getTokenRange().orElseThrow().toString().replaceAll("_|[lLdDfF]$", ""))
            .map(value.toString()::equals)
            .orElse(true);
  }

  /** Whether the operand is a Column, rather than a column's name or a plain value. */
  boolean isColumn(Operand operand) {
    Expr model = operand.model();
    Optional<MethodCallExpr> taker = Syntax.takenBy(operand.syntax());
    boolean mayBePlain =
        (model instanceof Expr.Column
                || model instanceof Expr.Literal
                || model instanceof Expr.UnknownValue)
            && taker
                .filter(
                    call -> !call.getNameAsString().matches("apply|callUDF|call_udf|call_function"))
                .isPresent();
    return !mayBePlain || require(hasTypeColumn(source, operand.syntax()));
  }

  /** Empty where the syntax does not tell. */
  static Optional<Boolean> hasTypeColumn(JavaSource source, Expression syntax) {
    Expression bare = Syntax.withoutParentheses(syntax);
    if (bare.isLiteralExpr() || bare.isBinaryExpr() || bare.isUnaryExpr()) {
      return Optional.of(false);
    } else if (bare instanceof MethodCallExpr last) {
      return Syntax.chain(last).stream()
              .anyMatch(
                  call ->
                      FileStyle.isFunction(call, source) || call.getNameAsString().equals("col"))
          ? Optional.of(true)
          : Syntax.targets(last, source.unit()).stream()
              .findFirst()
              .map(it -> Syntax.simpleName(it.getType()).equals("Column"));
    }
    Optional<Variable> variable = Variable.readBy(bare);
    if (variable.isPresent() && variable.get().isInferred()) {
      return variable.get().initializer().flatMap(value -> hasTypeColumn(source, value));
    }
    return variable
        .map(it -> Syntax.simpleName(it.type()))
        .filter(type -> !type.isEmpty() && !type.equals("Object"))
        .map("Column"::equals);
  }

  @Override
  public String function(String name) {
    return file.function(name);
  }

  @Override
  public String type(String qualifiedName) {
    return file.type(qualifiedName);
  }

  @Override
  public String parameter(String wanted) {
    return Variable.named(wanted, place).filter(it -> !it.isField()).isPresent()
        ? parameter(wanted + "Column")
        : wanted;
  }

  @Override
  public boolean hasRecentFunctions() {
    return file.hasRecentFunctions();
  }
}
