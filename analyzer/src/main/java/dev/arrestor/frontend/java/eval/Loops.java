package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.OneOf;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.source.Span;
import java.util.function.Consumer;

/** Runs loops: short ones round by round, and any other once, with what it changes made general. */
final class Loops {
  private static final int MAX_UNROLLED = 30;
  private static final int MAX_NESTED_ROUNDS = 256;
  private static final int MAX_TRIALS = 3;

  private final Interpreter machine;
  private long unrolledAround = 1;
  private boolean inFirstRun;
  private int shortcuts;

  Loops(Interpreter machine) {
    this.machine = machine;
  }

  void forEach(Items items, Span at, Consumer<Value> round) {
    Value rest = items.rest();
    if (rest == null && unrolls(items.known().size())) {
      unroll(items.known().size(), at, index -> round.accept(items.known().get(index)));
      return;
    }
    items.known().forEach(item -> machine.values().escaping().share(item, at));
    Value sample = rest != null ? rest : new Unknown(new OneOf(items.known()).type(), 0, at);
    Frame.Loop loop =
        new Frame.Loop(
            machine.job().nextId(),
            items.over(),
            rest == null ? Long.valueOf(items.known().size()) : null,
            false,
            at);
    repeat(loop, () -> round.accept(machine.values().another(sample, at)));
  }

  boolean unrolls(long rounds) {
    return rounds <= 1
        || (rounds <= MAX_UNROLLED
            && rounds * unrolledAround <= MAX_NESTED_ROUNDS
            && machine.budget().isLeft()
            && !machine.job().flow().isOnExecutor());
  }

  void unroll(long rounds, Span at, java.util.function.IntConsumer round) {
    Frame.Loop loop = new Frame.Loop(machine.job().nextId(), Frame.Over.ELEMENTS, rounds, true, at);
    long around = unrolledAround;
    unrolledAround *= Math.max(rounds, 1);
    for (int i = 0; i < rounds && machine.paths().isReachable(); i++) {
      int index = i;
      machine
          .paths()
          .under(
              loop,
              () -> {
                round.accept(index);
                return Values.NULL;
              });
    }
    unrolledAround = around;
  }

  /**
   * Runs the round until it changes nothing that has not been widened, and keeps only that last
   * run. In its first run the loops within it run only once, or nested loops would cost exponential
   * time.
   */
  void repeat(Frame.Loop loop, Runnable round) {
    Repetition repetition = new Repetition(machine, loop);
    boolean onlyOnce =
        inFirstRun || machine.budget().isLong() || machine.job().flow().isOnExecutor();
    machine
        .paths()
        .maybe(
            loop,
            loop.span(),
            () -> {
              for (int trial = 1; ; trial++) {
                int shortcutsBefore = shortcuts;
                inFirstRun = onlyOnce || trial == 1;
                Repetition.Trial run = repetition.run(round);
                inFirstRun = onlyOnce;
                if (isLast(trial, run, onlyOnce, shortcuts > shortcutsBefore)) {
                  shortcuts += run.changes().size();
                  repetition.keep(run);
                  return Values.NULL;
                }
                repetition.takeBack(run);
              }
            });
    repetition.finish();
  }

  private static boolean isLast(
      int trial, Repetition.Trial run, boolean onlyOnce, boolean tookShortcuts) {
    if (trial > 1) {
      return onlyOnce || run.changes().isEmpty() || trial == MAX_TRIALS;
    }
    if (run.replacedNull()) {
      return false;
    }
    return onlyOnce || (run.changes().isEmpty() && !tookShortcuts);
  }
}
