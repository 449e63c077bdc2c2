package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.java.eval.Paths.Jump;
import dev.arrestor.frontend.java.syntax.Expression;
import dev.arrestor.frontend.java.syntax.Statement;
import dev.arrestor.frontend.java.value.Cell;
import dev.arrestor.frontend.java.value.Scope;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Constant;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Runs statements. */
final class Statements {
  private final Interpreter machine;

  Statements(Interpreter machine) {
    this.machine = machine;
  }

  /** Always yields null, so that a statement can be an arm of a branch. */
  Value run(Statement statement) {
    Paths paths = machine.paths();
    if (statement instanceof Statement.Evaluate plain) {
      machine.discards().evaluate(plain.expression());
    } else if (statement instanceof Statement.Declare declare) {
      HostType type = machine.resolve(declare.variable().type());
      machine.declare(
          declare.variable(),
          type,
          declare.value() == null ? null : machine.expressions().evaluate(declare.value(), type));
    } else if (statement instanceof Statement.Block block) {
      block(block.statements());
    } else if (statement instanceof Statement.If test) {
      paths.branch(
          evaluate(test.condition()),
          test.condition().span(),
          () -> run(test.then()),
          () -> run(test.otherwise()));
    } else if (statement instanceof Statement.Return exit) {
      Value value =
          exit.value() == null
              ? Values.NULL
              : machine.expressions().evaluate(exit.value(), machine.resultType());
      if (paths.isReachable()) {
        paths.jump(Jump.RETURN, null, value);
      }
    } else if (statement instanceof Statement.Throw exit) {
      evaluate(exit.value());
      paths.giveUp();
    } else if (statement instanceof Statement.ForEach loop) {
      forEach(loop);
    } else if (statement instanceof Statement.Loop loop) {
      paths.until(Jump.BREAK, null, loop.span(), () -> loop(loop));
    } else if (statement instanceof Statement.Try attempt) {
      attempt(attempt);
    } else if (statement instanceof Statement.Switch choice) {
      choose(choice);
    } else if (statement instanceof Statement.Break exit) {
      paths.jump(Jump.BREAK, exit.label(), Values.NULL);
    } else if (statement instanceof Statement.Continue exit) {
      paths.jump(Jump.CONTINUE, exit.label(), Values.NULL);
    } else if (statement instanceof Statement.Yield exit) {
      paths.jump(Jump.YIELD, null, evaluate(exit.value()));
    } else if (statement instanceof Statement.Synchronized locked) {
      paths.under(new Frame.Synchronized(), () -> run(locked.body()));
    } else if (statement instanceof Statement.Labeled labeled) {
      paths.until(
          Jump.BREAK,
          labeled.label(),
          machine.scope().type().header().span(),
          () -> run(labeled.body()));
    }
    return Values.NULL;
  }

  void choose(Statement.Switch choice) {
    Value selector = evaluate(choice.selector());
    machine.values().escaping().useCounts(selector, Event.Usage.NUMBER, choice.selector().span());
    List<Statement.Case> cases = choice.cases();
    List<Supplier<Value>> arms = new ArrayList<>();
    boolean decided = false;
    int fallback = cases.size();
    for (int i = 0; i < cases.size() && !decided; i++) {
      Value match = matches(selector, cases.get(i));
      decided = match.is(true);
      fallback = cases.get(i).isDefault() ? i : fallback;
      int first = i;
      if (decided
          || (!match.is(false)
              && !(cases.get(i).body().isEmpty()
                  && selector.asString().isEmpty()
                  && selector.asLong() == null))) {
        arms.add(() -> from(first, choice));
      }
    }
    if (!decided) {
      int first = fallback;
      arms.add(() -> from(first, choice));
    }
    machine.paths().either(arms, choice.selector().span());
  }

  private Value matches(Value selector, Statement.Case arm) {
    Value result = new Constant(false, Span.NONE);
    for (Expression label : arm.labels()) {
      Optional<String> constant = machine.fields().enumName(selector);
      Value match =
          constant.isPresent() && label instanceof Expression.Identifier name
              ? new Constant(constant.get().equals(name.name()), label.span())
              : selector instanceof Str || selector instanceof Constant
                  ? machine.comparisons().equal(selector, evaluate(label), label.span())
                  : machine.values().unknown(label.span());
      result = result.is(true) || match.is(false) ? result : match;
    }
    return result;
  }

  private Value from(int first, Statement.Switch choice) {
    return machine
        .paths()
        .until(
            Jump.BREAK,
            null,
            choice.selector().span(),
            () -> {
              Scope outer = machine.scope();
              for (Statement.Case arm : choice.cases().subList(first, choice.cases().size())) {
                if (!machine.paths().isReachable()) {
                  break;
                }
                arm.bindings().forEach(machine::declareUnknown);
                sequence(arm.body());
              }
              machine.enter(outer);
            });
  }

  private void block(List<Statement> statements) {
    Scope outer = machine.scope();
    sequence(statements);
    machine.enter(outer);
  }

  private void sequence(List<Statement> statements) {
    for (int i = 0; i < statements.size() && machine.paths().isReachable(); i++) {
      run(statements.get(i));
    }
  }

  private void forEach(Statement.ForEach loop) {
    Value given = evaluate(loop.items());
    // An Iterable may be a lambda that returns its iterator.
    Value sequence =
        given instanceof Value.Lambda ? machine.apply(given, List.of(), loop.span()) : given;

    Items items = machine.values().items(sequence, loop.items().span());
    HostType type = machine.resolve(loop.variable().type());
    Scope outer = machine.scope();
    machine
        .paths()
        .until(
            Jump.BREAK,
            null,
            loop.span(),
            () ->
                machine.forEach(
                    items,
                    loop.span(),
                    item -> {
                      machine.enter(outer);
                      machine.declare(
                          loop.variable(),
                          type,
                          items.complete()
                              ? machine.values().element(item, loop.variable().span())
                              : machine.values().another(item, loop.variable().span()));
                      machine
                          .paths()
                          .until(Jump.CONTINUE, loop.label(), loop.span(), () -> run(loop.body()));
                    }));
    machine.enter(outer);
  }

  private void loop(Statement.Loop loop) {
    Runnable body =
        () -> {
          machine.paths().until(Jump.CONTINUE, loop.label(), loop.span(), () -> run(loop.body()));
          if (machine.paths().isReachable()) {
            loop.updates().forEach(this::evaluate);
          }
        };
    LoopShape shape = LoopShape.of(loop, machine);
    Long rounds = shape.rounds();
    if (rounds != null && machine.loops().unrolls(rounds)) {
      machine.loops().unroll(rounds, loop.span(), index -> body.run());
      return;
    }
    shape.forgetCounter(machine);
    Expression condition = loop.condition();
    machine
        .loops()
        .repeat(
            new Frame.Loop(machine.job().nextId(), shape.over(), rounds, false, loop.span()),
            () -> {
              if (condition != null && loop.testsFirst()) {
                evaluate(condition);
              }
              body.run();
              if (condition != null && !loop.testsFirst() && machine.paths().isReachable()) {
                evaluate(condition);
              }
            });
  }

  private void attempt(Statement.Try attempt) {
    Paths paths = machine.paths();
    if (attempt.catches().isEmpty()) {
      run(attempt.body());
    } else {
      int id = machine.job().nextId();
      Map<Cell, Value> changes = new LinkedHashMap<>();
      int mark = machine.store().mark();
      Supplier<Value> body =
          () -> {
            run(attempt.body());
            changes.putAll(machine.store().changesSince(mark));
            return Values.NULL;
          };
      Supplier<Value> handlers =
          () -> {
            partlyApply(changes, id, attempt.span());
            return paths.either(
                attempt.catches().stream()
                    .<Supplier<Value>>map(handler -> () -> handle(handler))
                    .toList(),
                attempt.span());
          };
      paths.fork(
          List.of(new Frame.Try(id), new Frame.Catch(id)), List.of(body, handlers), attempt.span());
    }
    if (attempt.cleanup() != Statement.NOTHING) {
      boolean goesOn = paths.isReachable();
      Flow after = machine.job().flow();
      paths.resume();
      run(attempt.cleanup());
      machine.job().moveTo(after);
      if (!goesOn) {
        paths.giveUp();
      }
    }
  }

  /** A handler may start after any part of the body has run. */
  private void partlyApply(Map<Cell, Value> changes, int since, Span at) {
    changes.forEach(
        (cell, after) -> {
          Value before = cell.value();
          if (before != null
              && cell.born().order() < since
              && !machine.paths().isAssumption(cell)) {
            machine.store().set(cell, machine.values().merging().merge(List.of(before, after), at));
          }
        });
  }

  private Value handle(Statement.Catch handler) {
    Scope outer = machine.scope();
    machine.declareUnknown(handler.variable());
    run(handler.body());
    machine.enter(outer);
    return Values.NULL;
  }

  private Value evaluate(Expression expression) {
    return machine.expressions().evaluate(expression);
  }
}
