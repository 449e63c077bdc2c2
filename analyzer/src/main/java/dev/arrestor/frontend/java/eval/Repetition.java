package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.java.value.Cell;
import dev.arrestor.frontend.java.value.Merging;
import dev.arrestor.frontend.java.value.SparkValue;
import dev.arrestor.frontend.java.value.Store;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Step;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Trial runs of one loop's body, each on a state that is more general than the last. */
final class Repetition {
  /**
   * @param mark the store's, and {@code since} the job's id, when the run began
   * @param changes to the cells that outlive a round and are not general yet
   */
  record Trial(Flow body, int mark, int since, Map<Cell, Value> changes, boolean replacedNull) {}

  private final Interpreter machine;
  private final Frame.Loop loop;
  private final int start;
  private final Map<Cell, Value> widened = new LinkedHashMap<>();
  private final Map<Cell, Value> columns = new LinkedHashMap<>();

  Repetition(Interpreter machine, Frame.Loop loop) {
    this.machine = machine;
    this.loop = loop;
    this.start = machine.job().nextId();
  }

  Trial run(Runnable round) {
    Store store = machine.store();
    Flow body = machine.job().flow();
    int mark = store.mark();
    int since = machine.job().nextId();

    round.run();
    Map<Cell, Value> changes = new LinkedHashMap<>();
    if (machine.paths().isReachable()) {
      store
          .changesSince(mark)
          .forEach(
              (cell, value) -> {
                if (isNew(cell, body)) {
                  changes.put(cell, value);
                }
              });
    }
    return new Trial(body, mark, since, changes, store.replacedNull(mark, changes.keySet()));
  }

  /** Undoes the run, and makes general what it changed. */
  void takeBack(Trial trial) {
    machine.store().undo(trial.mark());
    machine.job().moveTo(trial.body());
    machine.paths().resume();
    machine.forget(trial.body(), trial.since());
    trial.changes().forEach(this::widen);
  }

  /** Lets the run stand for all rounds. */
  void keep(Trial trial) {
    widened.forEach(
        (cell, top) -> {
          noteFeedback(top, cell.value());
          if (cell.value() instanceof SparkValue.Column column) {
            columns.put(cell, column);
          }
        });
    trial
        .changes()
        .forEach(
            (cell, after) ->
                machine
                    .store()
                    .set(cell, machine.values().merging().widen(after, after, loop.span())));
  }

  /**
   * A Column that a loop builds up starts from a placeholder, such as lit(true), that no one means.
   */
  void finish() {
    columns.forEach(machine.store()::set);
  }

  private boolean isNew(Cell cell, Flow body) {
    boolean isLocal = cell.born().order() > start && cell.born().flow().isWithin(body);
    return !isLocal && !widened.containsKey(cell) && !machine.paths().isAssumption(cell);
  }

  private void widen(Cell cell, Value after) {
    Value before = cell.value();
    Value top =
        before == null || Merging.same(before, after)
            ? before
            : machine.values().merging().widen(before, after, loop.span());
    if (top != null) {
      machine.store().set(cell, top);
    }
    widened.put(cell, top == null ? Values.NULL : top);
  }

  private void noteFeedback(Value top, @Nullable Value end) {
    if (end != null
        && Values.options(top).get(0) instanceof SparkValue.Data carried
        && carried.plan().step() instanceof Step.Carried
        && Values.options(end).get(0) instanceof SparkValue.Data result) {
      machine
          .job()
          .emit(new Event.Feedback(machine.job().site(loop.span()), carried.plan(), result.plan()));
    }
  }
}
