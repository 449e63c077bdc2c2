package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.java.syntax.Expression;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.SparkValue;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.ClassLiteral;
import dev.arrestor.frontend.java.value.Value.Constant;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Lambda;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.List;

/** Evaluates expressions. */
final class Expressions {
  private final Interpreter machine;

  Expressions(Interpreter machine) {
    this.machine = machine;
  }

  Value evaluate(Expression expression) {
    return evaluate(expression, HostType.UNKNOWN);
  }

  /** Evaluates an expression whose value goes to a place of the expected type. */
  Value evaluate(Expression expression, HostType expected) {
    machine.budget().spendStep();
    return machine.values().typed(valueOf(expression, expected), expected);
  }

  List<Value> evaluateAll(List<Expression> expressions) {
    List<Value> results = new ArrayList<>(expressions.size());
    for (Expression each : expressions) {
      results.add(evaluate(each));
    }
    return results;
  }

  private Value valueOf(Expression expression, HostType expected) {
    if (expression instanceof Expression.Identifier name) {
      return Values.readAt(machine.names().value(name), name.span());
    } else if (expression instanceof Expression.Call call) {
      return machine.calls().evaluate(call, expected);
    } else if (expression instanceof Expression.StringLiteral string) {
      return new Str(string.text());
    } else if (expression instanceof Expression.Literal literal) {
      return new Constant(literal.value(), literal.span());
    } else if (expression instanceof Expression.Select select) {
      return machine.names().member(select);
    } else if (expression instanceof Expression.Binary binary) {
      return machine.operators().binary(binary);
    } else if (expression instanceof Expression.Assign assign) {
      return assign(assign);
    } else if (expression instanceof Expression.New creation) {
      return machine.constructors().create(creation, expected);
    } else if (expression instanceof Expression.Unary unary) {
      return machine.operators().unary(unary.operator(), evaluate(unary.operand()), unary.span());
    } else if (expression instanceof Expression.Cast cast) {
      return evaluate(cast.value(), machine.resolve(cast.type()));
    } else if (expression instanceof Expression.Conditional choice) {
      return conditional(choice, expected);
    } else if (expression instanceof Expression.Lambda) {
      return machine
          .functions()
          .created(new Lambda(expression, machine.scope(), HostType.UNKNOWN, null));
    } else if (expression instanceof Expression.MethodReference reference) {
      return new Lambda(reference, machine.scope(), HostType.UNKNOWN, evaluate(reference.scope()));
    } else if (expression instanceof Expression.This self) {
      return machine.names().self(self.qualifier(), self.span());
    }
    return valueOfRare(expression, expected);
  }

  private Value valueOfRare(Expression expression, HostType expected) {
    Values values = machine.values();
    Span at = expression.span();
    if (expression instanceof Expression.Element element) {
      Value array = evaluate(element.array());
      return machine.call(Invocation.of(array, "get", List.of(evaluate(element.index())), at));
    } else if (expression instanceof Expression.NewArray array) {
      return array(array, expected);
    } else if (expression instanceof Expression.ClassLiteral literal) {
      return new ClassLiteral(machine.resolve(literal.type()));
    } else if (expression instanceof Expression.InstanceOf test) {
      values.escaping().share(evaluate(test.value()), at);
      test.bindings().forEach(machine::declareUnknown);
      return values.unknown(Value.BOOLEAN, at);
    } else if (expression instanceof Expression.SwitchValue choice) {
      // An arm that yields nothing is the missing default of an exhaustive switch.
      return machine
          .paths()
          .until(
              Paths.Jump.YIELD,
              null,
              at,
              () -> {
                machine.statements().choose(choice.choice());
                machine.paths().giveUp();
              });
    }
    return expression instanceof Expression.Super
        ? machine.names().self(null, at)
        : values.unknown(at);
  }

  private Value conditional(Expression.Conditional choice, HostType expected) {
    Value result =
        machine
            .paths()
            .branch(
                evaluate(choice.condition()),
                choice.span(),
                () -> evaluate(choice.then(), expected),
                () -> evaluate(choice.otherwise(), expected));
    // Java promotes the numbers of both arms to one type, which the arm that was taken does not
    // show.
    boolean mayBePromoted =
        !expected.isKnown()
            && JavaTypes.isNumber(result.type())
            && !(result instanceof SparkValue)
            && !JavaTypes.unboxed(machine.peek(choice.then()).type())
                .equals(JavaTypes.unboxed(machine.peek(choice.otherwise()).type()));
    return mayBePromoted ? machine.values().unknown(choice.span()) : result;
  }

  private Value array(Expression.NewArray array, HostType expected) {
    HostType written = machine.resolve(array.type());
    HostType type = written.isKnown() || !expected.isArray() ? written : expected;
    List<Expression> elements = array.elements();
    Expression length = array.length();
    Items items;
    if (elements != null) {
      items =
          Items.of(elements.stream().map(element -> evaluate(element, type.component())).toList());
    } else {
      Value size = length == null ? Values.NULL : evaluate(length);
      machine.values().escaping().useCounts(size, Event.Usage.NUMBER, array.span());
      items = machine.jdk().emptyArray(type, size.asLong(), array.span());
    }
    return machine.values().sequence(type, items, false, array.span());
  }

  private Value assign(Expression.Assign assign) {
    if (assign.target() instanceof Expression.Element element) {
      Value array = evaluate(element.array());
      Value index = evaluate(element.index());
      Value given = evaluate(assign.value());
      machine.values().escaping().useCounts(given, Event.Usage.NUMBER, assign.span());
      Value value = assign.operator().isEmpty() ? given : machine.values().unknown(assign.span());
      machine.call(
          Invocation.of(
              array,
              "set",
              List.of(index, machine.values().typed(value, array.type().component())),
              element.array().span()));
      return value;
    }
    Place place = machine.names().place(assign.target());
    if (assign.operator().isEmpty()) {
      Value value = evaluate(assign.value(), place.declared());
      if (assign.value() instanceof Expression.Binary sum
          && sum.left().span().text().equals(assign.target().span().text())) {
        place.update(value);
      } else {
        place.write(value);
      }
      return value;
    }
    Value before = place.read();
    Value after =
        machine
            .values()
            .typed(
                machine
                    .operators()
                    .apply(assign.operator(), before, evaluate(assign.value()), assign.span()),
                place.declared());
    place.update(after);
    return assign.yieldsOld() ? before : after;
  }
}
