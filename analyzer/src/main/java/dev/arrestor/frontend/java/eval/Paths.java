package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.java.value.Cell;
import dev.arrestor.frontend.java.value.Store;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Assumptions;
import dev.arrestor.frontend.java.value.Value.Constant;
import dev.arrestor.frontend.java.value.Value.Test;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Forks and joins the paths through a job. Each arm runs once, and then their states are merged.
 */
final class Paths {
  /** How one path ended. */
  private record Outcome(Map<Cell, Value> changes, Flow flow, Value value) {}

  /** Where {@code return}, {@code break}, {@code continue} or {@code yield} goes. */
  private record Exit(
      Jump jump, @Nullable String label, Flow flow, int mark, List<Outcome> outcomes) {}

  enum Jump {
    RETURN,
    BREAK,
    CONTINUE,
    YIELD
  }

  private final JobBuilder job;
  private final Store store;
  private final Values values;
  private final Deque<Exit> exits = new ArrayDeque<>();
  private final Cell assumed = new Cell(Assumptions.NONE, Site.NONE);
  private final Equalities equalities = new Equalities();
  private boolean reachable = true;
  private boolean gaveUp;

  Paths(JobBuilder job, Store store, Values values) {
    this.job = job;
    this.store = store;
    this.values = values;
  }

  boolean isReachable() {
    return reachable;
  }

  void resume() {
    reachable = true;
  }

  /** Ends this path with an exception or an exit. */
  void giveUp() {
    reachable = false;
    gaveUp = true;
  }

  boolean isAssumption(Cell cell) {
    return cell.equals(assumed);
  }

  List<Event.RowGuard> guards() {
    List<Event.RowGuard> guards = new ArrayList<>();
    for (Assumptions each = assumptions(); each != null; each = each.earlier()) {
      guards.addAll(each.latest().ifTrue());
    }
    return guards;
  }

  /** The condition as a constant, if the branches taken so far decide it, and else as a test. */
  Value decide(Value condition) {
    if (condition.is(true) || condition.is(false)) {
      return condition;
    }
    Test test =
        condition instanceof Test given
            ? given
            : Test.of(
                condition instanceof Unknown unknown && unknown.id() > 0
                    ? unknown.id()
                    : job.nextId());
    for (Assumptions each = assumptions(); each != null; each = each.earlier()) {
      if (each.latest().id() == test.id()) {
        return new Constant(each.latest().negated() == test.negated(), Span.NONE);
      } else if (equalities.rulesOut(each.latest(), test)) {
        return new Constant(test.negated(), Span.NONE);
      }
    }
    return test;
  }

  Value branch(Value condition, Span at, Supplier<Value> then, Supplier<Value> otherwise) {
    Value decided = decide(condition);
    if (!(decided instanceof Test test)) {
      return decided.is(true) ? then.get() : otherwise.get();
    }
    Value result =
        fork(
            List.of(frame(test, at), frame(test.not(), at)),
            List.of(() -> assume(test, at, then), () -> assume(test.not(), at, otherwise)),
            at);
    // The arm in which logging is off may have left the method.
    if (test.isLogLevel() && decide(test).is(!test.negated())) {
      job.moveTo(job.flow().enter(new Frame.LogGuard()));
    }
    return result;
  }

  private static Frame frame(Test test, Span at) {
    return test.enablesLogging()
        ? new Frame.LogGuard()
        : new Frame.Branch(test.id(), test.negated() ? 1 : 0, at);
  }

  Equalities equalities() {
    return equalities;
  }

  Value either(List<Supplier<Value>> arms, Span at) {
    int id = job.nextId();
    return arms.size() == 1
        ? arms.get(0).get()
        : fork(
            IntStream.range(0, arms.size())
                .<Frame>mapToObj(arm -> new Frame.Branch(id, arm, at))
                .toList(),
            arms,
            at);
  }

  Value fork(List<Frame> frames, List<Supplier<Value>> arms, Span at) {
    Flow before = job.flow();
    int mark = store.mark();
    List<Outcome> live = new ArrayList<>();
    List<Frame.Past> left = new ArrayList<>();
    for (int i = 0; i < arms.size(); i++) {
      Flow arm = before.enter(frames.get(i));
      job.moveTo(arm);
      reachable = true;
      Value value = arms.get(i).get();
      if (reachable) {
        live.add(outcome(mark, value));
        left.addAll(job.flow().framesInside(arm, Frame.Past.class));
      } else {
        left.add(new Frame.Past(List.of(arm), gaveUp));
      }
      store.undo(mark);
    }
    job.moveTo(before);
    if (!left.isEmpty()) {
      List<Flow> places = new ArrayList<>();
      gaveUp = true;
      for (Frame.Past past : left) {
        places.addAll(past.left());
        gaveUp &= past.onlyWayOn();
      }
      job.moveTo(before.enter(new Frame.Past(List.copyOf(places), gaveUp)));
    }
    return join(live, at);
  }

  /** Runs code that may or may not run. */
  Value maybe(Frame frame, Span at, Supplier<Value> code) {
    int mark = store.mark();
    Flow before = job.flow();
    Outcome skipped = outcome(mark, Values.NULL);
    Value value = under(frame, code);
    List<Outcome> outcomes =
        reachable
            ? List.of(skipped, new Outcome(store.changesSince(mark), before, Values.NULL))
            : List.of(skipped);
    store.undo(mark);
    join(outcomes, at);
    return value;
  }

  Value under(Frame frame, Supplier<Value> code) {
    Flow before = job.flow();
    job.moveTo(before.enter(frame));
    Value value = code.get();
    job.moveTo(before);
    return value;
  }

  /** Runs code that may jump to its end, and joins all the paths that arrive there. */
  Value until(Jump jump, @Nullable String label, Span at, Runnable code) {
    Flow before = job.flow();
    Exit exit = new Exit(jump, label, before, store.mark(), new ArrayList<>(1));
    exits.push(exit);
    code.run();
    exits.pop();
    if (exit.outcomes().isEmpty()) {
      return Values.NULL;
    }
    if (reachable) {
      exit.outcomes().add(outcome(exit.mark(), Values.NULL));
    }
    store.undo(exit.mark());
    job.moveTo(before);
    return join(exit.outcomes(), at);
  }

  void jump(Jump jump, @Nullable String label, Value value) {
    for (Exit exit : exits) {
      boolean named =
          jump == Jump.BREAK
              ? Objects.equals(label, exit.label())
              : label == null || label.equals(exit.label());
      if (exit.jump() == jump && named) {
        exit.outcomes().add(outcome(exit.mark(), value));
        noteLoopsLeft(exit.flow());
        break;
      } else if (exit.jump() == Jump.RETURN) {
        break;
      }
    }
    reachable = false;
    // A bare return that follows a failed check, like a throw, leaves no second way through the
    // job.
    gaveUp = jump == Jump.RETURN && value == Values.NULL;
  }

  private void noteLoopsLeft(Flow target) {
    if (job.hasPlans()) {
      for (Frame.Loop loop : job.flow().framesInside(target, Frame.Loop.class)) {
        job.emit(new Event.LoopLeft(job.site(loop.span()), loop.id()));
      }
    }
  }

  /** Takes back the jumps of a trial run. */
  void forget(Flow trial) {
    exits.forEach(exit -> exit.outcomes().removeIf(outcome -> outcome.flow().isWithin(trial)));
  }

  private Value assume(Test test, Span at, Supplier<Value> code) {
    Frame arm = equalities.arm(test, at);
    if (arm != null) {
      job.moveTo(job.flow().enter(arm));
    }
    store.set(assumed, new Assumptions(test, assumptions(), assumptions().depth() + 1));
    return code.get();
  }

  private Assumptions assumptions() {
    return (Assumptions) Objects.requireNonNull(assumed.value());
  }

  private Outcome outcome(int mark, Value value) {
    return new Outcome(store.changesSince(mark), job.flow(), value);
  }

  private Value join(List<Outcome> outcomes, Span at) {
    reachable = !outcomes.isEmpty();
    if (outcomes.size() == 1) {
      outcomes.get(0).changes().forEach(store::set);
      return outcomes.get(0).value();
    }
    List<Value> results = new ArrayList<>(outcomes.size());
    for (int i = 0; i < outcomes.size(); i++) {
      results.add(outcomes.get(i).value());
      for (Cell cell : outcomes.get(i).changes().keySet()) {
        if (!isChangedBefore(i, cell, outcomes)) {
          store.set(cell, values.merging().merge(alternatives(cell, outcomes), at));
        }
      }
    }
    return values.merging().merge(results, at);
  }

  private static boolean isChangedBefore(int index, Cell cell, List<Outcome> outcomes) {
    for (int i = index - 1; i >= 0; i--) {
      if (outcomes.get(i).changes().containsKey(cell)) {
        return true;
      }
    }
    return false;
  }

  /** What the cell holds at the end of each path on which it exists. */
  private static List<Value> alternatives(Cell cell, List<Outcome> outcomes) {
    List<Value> alternatives = new ArrayList<>(outcomes.size());
    for (int i = 0; i < outcomes.size(); i++) {
      Value value = outcomes.get(i).changes().get(cell);
      if (value == null && !cell.born().flow().excludes(outcomes.get(i).flow())) {
        value = cell.value();
      }
      if (value != null) {
        alternatives.add(value);
      }
    }
    return alternatives;
  }
}
