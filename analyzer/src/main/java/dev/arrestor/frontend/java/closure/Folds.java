package dev.arrestor.frontend.java.closure;

import dev.arrestor.frontend.java.syntax.Expression;
import dev.arrestor.frontend.java.syntax.MethodDecl;
import dev.arrestor.frontend.java.syntax.Statement;
import dev.arrestor.frontend.java.syntax.Walk;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the loop bodies whose result is the same in any order and grouping of the elements. */
final class Folds {
  private static final Set<String> NUMBER_CLASSES =
      Set.of("BigDecimal", "BigInteger", "AtomicInteger", "AtomicLong", "LongAdder", "DoubleAdder");

  /** The variables that hold numbers, or arrays of them. */
  private final Set<String> numbers = new HashSet<>();

  Folds(Statement function) {
    new Walk(this::note, unused -> {}, unused -> {}).visit(function);
  }

  /** Whether it only adds to numbers, or keeps the best element so far, or the latest. */
  boolean isFold(Statement body) {
    return body instanceof Statement.Block block
        ? block.statements().stream()
            .allMatch(step -> isFold(step, false) || keepsLatest(step, block))
        : isFold(body, false);
  }

  /** The same of the argument of {@code forEach}. */
  boolean isFold(Expression action) {
    return action instanceof Expression.Lambda lambda
        ? isFold(lambda.body())
        : action instanceof Expression.MethodReference reference
            && numbers.contains(variable(reference.scope()));
  }

  /** Whether all that the method does is {@code best = Math.max(best, x)}, or the same with min. */
  static boolean keepsExtreme(MethodDecl method) {
    return method.body() instanceof Statement.Block body
        && !body.statements().isEmpty()
        && body.statements().stream()
            .allMatch(
                step ->
                    step instanceof Statement.Evaluate statement
                        && statement.expression() instanceof Expression.Assign update
                        && update.operator().isEmpty()
                        && update.value() instanceof Expression.Call choice
                        && Set.of("max", "min").contains(choice.name()));
  }

  /** The variables that the statement assigns. */
  static Set<String> assigned(Statement statement) {
    Set<String> names = new HashSet<>();
    new Walk(
            unused -> {},
            each -> {
              if (each instanceof Expression.Assign update) {
                names.add(variable(update.target()));
              }
            },
            unused -> {})
        .visit(statement);
    return names;
  }

  static boolean reads(Statement statement, Set<String> variables) {
    List<Expression> parts = new ArrayList<>();
    new Walk(unused -> {}, parts::add, unused -> {}).visit(statement);
    return parts.stream()
        .anyMatch(
            part -> part instanceof Expression.Identifier name && variables.contains(name.name()));
  }

  private void note(Statement statement) {
    if (statement instanceof Statement.Declare local) {
      String type = local.variable().type().name();
      if (NUMBER_CLASSES.contains(type)
          || JavaTypes.isNumber(
              HostType.of(type.toLowerCase(Locale.ROOT).replace("integer", "int")))
          || (local.value() instanceof Expression.Literal start
              && start.value() instanceof Number)) {
        numbers.add(local.variable().name());
      }
    }
  }

  /** {@code isBest} says that a test has compared the element with the best one so far. */
  private boolean isFold(Statement statement, boolean isBest) {
    if (statement instanceof Statement.Block block) {
      return block.statements().stream().allMatch(each -> isFold(each, isBest));
    } else if (statement instanceof Statement.If test) {
      boolean compares =
          test.otherwise().equals(Statement.NOTHING)
              && reads(new Statement.Evaluate(test.condition()), assigned(test.then()));
      return !remembers(test.condition())
          && isFold(test.then(), isBest || compares)
          && isFold(test.otherwise(), isBest);
    } else if (statement instanceof Statement.Evaluate step) {
      return isUpdate(step.expression(), isBest);
    } else if (statement instanceof Statement.Return lambdaBody) {
      return lambdaBody.value() != null && isUpdate(lambdaBody.value(), isBest);
    }
    return statement instanceof Statement.Declare || statement instanceof Statement.Continue;
  }

  private boolean isUpdate(Expression expression, boolean isBest) {
    if (!(expression instanceof Expression.Assign update)) {
      return expression instanceof Expression.Call call && numbers.contains(variable(call.scope()));
    }
    String total = variable(update.target());
    boolean isPlain = update.operator().isEmpty();
    return (isBest && isPlain && !reads(new Statement.Evaluate(update.value()), Set.of(total)))
        || (numbers.contains(total)
            && (!isPlain
                || operands(update.value()).anyMatch(operand -> variable(operand).equals(total))));
  }

  /**
   * A group has no order, so a variable that the loop only overwrites ends with any one element.
   */
  private static boolean keepsLatest(Statement step, Statement.Block loop) {
    if (!(step instanceof Statement.Evaluate statement
        && statement.expression() instanceof Expression.Assign update
        && update.operator().isEmpty()
        && update.target() instanceof Expression.Identifier target)) {
      return false;
    }
    return Stream.concat(
            loop.statements().stream().filter(other -> !other.equals(step)),
            Stream.of(new Statement.Evaluate(update.value())))
        .noneMatch(other -> reads(other, Set.of(target.name())));
  }

  /** A test such as {@code seen.add(x)} keeps every element. */
  private static boolean remembers(Expression condition) {
    List<Expression> parts = new ArrayList<>();
    new Walk(unused -> {}, parts::add, unused -> {}).visit(condition);
    return parts.stream()
        .anyMatch(
            part ->
                part instanceof Expression.Call call && call.name().matches("add|put\\w*|remove"));
  }

  private static Stream<Expression> operands(Expression value) {
    if (value instanceof Expression.Binary sum) {
      return Stream.of(sum.left(), sum.right());
    }
    return value instanceof Expression.Call call
        ? Stream.concat(Stream.ofNullable(call.scope()), call.arguments().stream())
        : Stream.empty();
  }

  private static String variable(@Nullable Expression place) {
    return place instanceof Expression.Element slot
        ? variable(slot.array())
        : place instanceof Expression.Identifier name ? name.name() : "";
  }
}
