package dev.arrestor.frontend.java.closure;

import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.ClosureEvent.Kept;
import dev.arrestor.model.job.ClosureEvent.LibraryCall;
import dev.arrestor.model.source.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Notices when executor code keeps for later rows what a library call gave it. */
final class Retention {
  private final JobBuilder job;
  private final List<LibraryCall> calls = new ArrayList<>();

  /** The names that have been read while they held null, true or false. */
  private final Set<Span> unset = new HashSet<>();

  /** Those of them that held something else in a later round. */
  private final Set<Span> setLater = new HashSet<>();

  Retention(JobBuilder job) {
    this.job = job;
  }

  static boolean outlivesRow(Instance object) {
    Flow born = object.born().flow();
    return !object.isSeenBuilt()
        || born.innermost(Frame.Executor.class)
            .filter(executor -> !executor.perPartition())
            .isEmpty();
  }

  void read(Value value, Span name) {
    if (value.isNull() || value.is(true) || value.is(false)) {
      unset.add(name);
    } else if (unset.contains(name)) {
      setLater.add(name);
    }
  }

  /** A branch on a variable that is set in a later round is the set-up on first use. */
  void made(LibraryCall call) {
    calls.add(call);
    if (!setLater.isEmpty()
        && call.site().flow().frames().stream()
            .takeWhile(frame -> !(frame instanceof Frame.Executor))
            .anyMatch(
                frame ->
                    frame instanceof Frame.Branch arm
                        && setLater.stream().anyMatch(arm.span()::contains))) {
      job.emit(new Kept(call.site(), call));
    }
  }

  /** An object that is stored for later may hold whatever was made on the way to it. */
  void stored(Value value, Span at) {
    if (!value.isNull() && !JavaTypes.isScalar(value.type())) {
      keep(value instanceof Unknown unknown ? unknown.span() : Span.NONE, at);
    }
  }

  /** {@code isShared} says that the changed object is static, or came from the driver. */
  void changed(Value object, boolean isShared, Invocation change) {
    boolean outlivesRow = isShared || isOlderThanRound(object);
    if (isShared || (outlivesRow && change.name().equals("set"))) {
      change.arguments().forEach(argument -> stored(argument, change.span()));
    }
    // A branch that puts its result in such a map runs once for each key, not for each row.
    if (outlivesRow
        && object instanceof Mutable
        && change.name().startsWith("put")
        && job.flow().frames().get(0) instanceof Frame.Branch) {
      keep(Span.NONE, change.span());
    }
  }

  private boolean isOlderThanRound(Value object) {
    return object instanceof Mutable mutable
        && !job.flow().framesInside(mutable.cell().born().flow(), Frame.Loop.class).isEmpty();
  }

  private void keep(Span made, Span at) {
    for (LibraryCall call : calls) {
      if (made.contains(call.site().span()) || call.site().flow().isWithin(job.flow())) {
        job.emit(new Kept(job.site(at), call));
      }
    }
  }
}
