package dev.arrestor.frontend.java.closure;

import dev.arrestor.frontend.java.api.Operation;
import dev.arrestor.frontend.java.api.Receiver;
import dev.arrestor.frontend.java.syntax.FieldDecl;
import dev.arrestor.frontend.java.syntax.MethodDecl;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.SparkValue.Handle;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Created;
import dev.arrestor.frontend.java.value.Value.StaticScope;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.ClosureEvent.Access;
import dev.arrestor.model.job.ClosureEvent.AccumulatorAccess;
import dev.arrestor.model.job.ClosureEvent.AccumulatorUse;
import dev.arrestor.model.job.ClosureEvent.LibraryCall;
import dev.arrestor.model.job.ClosureEvent.State;
import dev.arrestor.model.job.ClosureEvent.StateUse;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostType;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Watches the state that driver and executors seem to share: statics, captured objects,
 * accumulators.
 */
public final class Watcher {
  private static final Set<String> MUTATORS =
      Set.of(
          "add",
          "addAll",
          "addFirst",
          "addLast",
          "offer",
          "push",
          "put",
          "putAll",
          "putIfAbsent",
          "setProperty",
          "load",
          "merge",
          "compute",
          "computeIfAbsent",
          "remove",
          "removeAll",
          "removeIf",
          "clear",
          "set",
          "append",
          "increment",
          "incrementAndGet",
          "getAndIncrement",
          "decrementAndGet",
          "getAndDecrement",
          "addAndGet",
          "getAndAdd",
          "accumulate",
          "accumulateAndGet",
          "updateAndGet",
          "getAndUpdate",
          "getAndSet",
          "compareAndSet");

  private record Slot(Instance owner, FieldDecl field) {}

  private final Machine machine;
  private final IdentityHashMap<Value, State> objects = new IdentityHashMap<>();
  private final Map<Slot, State> slots = new HashMap<>();
  private final Retention retention;
  private final Readings readings;
  private boolean busy;

  public Watcher(Machine machine) {
    this.machine = machine;
    this.retention = new Retention(machine.job());
    this.readings = new Readings(machine.job());
  }

  public void localRead(Value value, Span at) {
    if (onExecutor()) {
      retention.read(value, at);
    }
    readings.recall(value);
    State state = objects.isEmpty() ? null : objects.get(value);
    if (state != null && !state.isStatic()) {
      emit(state, Access.READ, "", at);
    }
  }

  public void fieldRead(FieldDecl field, @Nullable Instance owner, Value value, Span at) {

    if (field.isStatic() && !isConstant(field, value) && !hasUnseenSetUp(field)) {
      State state = staticState(field, value);
      Stream.concat(Stream.of(value), Values.options(value).stream())
          .filter(each -> !each.isNull())
          .forEach(each -> objects.put(each, state));
      emit(state, Access.READ, "", at);
    } else if (owner != null && slots.containsKey(new Slot(owner, field))) {
      emit(Objects.requireNonNull(slots.get(new Slot(owner, field))), Access.READ, "", at);
    } else {
      localRead(value, at);
    }
  }

  /** {@code updates} says that the new value is computed from the old, as by {@code +=}. */
  public void fieldWritten(
      FieldDecl field, @Nullable Instance owner, Value value, boolean updates, Span at) {
    Access access = updates ? Access.CHANGE : Access.ASSIGN;
    if (onExecutor() && (owner == null || field.isStatic() || Retention.outlivesRow(owner))) {
      retention.stored(value, at);
    }
    if (field.isStatic() && !hasUnseenSetUp(field)) {
      emit(staticState(field, value), access, "", at);
    } else if (owner != null
        && !field.isStatic()
        && (updates || JavaTypes.isScalar(value.type()))
        && onExecutor()
        && isFromDriver(owner)) {
      emit(
          slots.computeIfAbsent(
              new Slot(owner, field),
              slot -> new State("#" + machine.job().nextId(), field.name(), value.type(), false)),
          access,
          "",
          at);
    }
  }

  public void called(Invocation call) {
    if (call.receiver() instanceof Created made && call.count() == 0 && !onExecutor()) {
      noteGetter(made, call);
    }
    boolean addsToArgument = call.name().equals("addAll") && call.receiver() instanceof StaticScope;
    Value object = addsToArgument ? call.argument(0) : call.receiver();
    State state = objects.isEmpty() ? null : objects.get(object);
    boolean changes =
        MUTATORS.contains(call.name())
            && (object instanceof Mutable
                || object.type().name().startsWith("java.util.concurrent.atomic."));
    if (state == null && changes && onExecutor() && isFromDriver(object)) {
      String name =
          (addsToArgument ? call.spanOf(0) : call.whole()).text().split("[.:\\[]", 2)[0].strip();
      state = new State("#" + machine.job().nextId(), name, object.type(), false);
      objects.put(object, state);
    }
    if (onExecutor() && MUTATORS.contains(call.name())) {
      retention.changed(object, state != null || isFromDriver(object), call);
    }
    if (state != null) {
      emit(state, changes ? Access.CHANGE : Access.CALL, call.name(), call.span());
    }
  }

  /**
   * The driver's calls into a file without Spark are not followed, so a getter goes by its name.
   */
  private void noteGetter(Created object, Invocation call) {
    slots.forEach(
        (slot, state) -> {
          String field = slot.field().name();
          if (slot.owner().born().equals(object.site())
              && Stream.of("", "get", "is")
                  .anyMatch(prefix -> call.name().equalsIgnoreCase(prefix + field))) {
            emit(state, Access.READ, "", call.span());
          }
        });
  }

  public void calledUnknown(Invocation call) {
    String type =
        call.receiver() instanceof StaticScope scope ? scope.name() : call.receiver().type().name();
    Comparators.note(call, machine);
    if (onExecutor() && type.contains(".")) {
      retention.made(
          machine.job().emit(new LibraryCall(machine.job().site(call.span()), type, call.name())));
    }
  }

  public <T> T unwatched(Supplier<T> code) {
    boolean before = busy;
    busy = true;
    T result = code.get();
    busy = before;
    return result;
  }

  public Value accumulator(Span at) {
    Handle handle = new Handle(Receiver.ACCUMULATOR, machine.values().unknown(at));
    emit(handle, AccumulatorAccess.CREATE, at);
    return handle;
  }

  /** One that keeps only the greatest or least value can't count a row twice, so it is let go. */
  public Value accumulator(TypeDecl type, Span at) {
    Value made = accumulator(at);
    List<MethodDecl> adders = machine.index().methods(type, "add", 1);
    if (made instanceof Handle handle
        && !adders.isEmpty()
        && adders.stream().allMatch(Folds::keepsExtreme)) {
      escaped(handle);
    }
    return made;
  }

  public Value accumulated(Operation operation, Invocation call) {
    Value result = machine.values().unknown(call.whole());
    if (call.receiver() instanceof Handle handle) {
      if (operation == Operation.READ) {
        readings.take(handle, result, call.span());
      } else {
        emit(
            handle,
            operation == Operation.ADD ? AccumulatorAccess.ADD : AccumulatorAccess.RESET,
            call.span());
      }
    }
    return result;
  }

  public void escaped(Handle handle) {
    if (handle.receiver() == Receiver.ACCUMULATOR) {
      emit(handle, AccumulatorAccess.ESCAPE, Span.NONE);
    }
  }

  private boolean isFromDriver(Value object) {
    if (object instanceof Mutable mutable) {
      return !mutable.cell().born().flow().isOnExecutor();
    }
    if (object instanceof Created created) {
      return !created.site().flow().isOnExecutor();
    }
    if (object instanceof Instance own) {
      return own.born().equals(Site.NONE)
          || (!own.born().flow().isOnExecutor()
              && (own.isSeenBuilt() || precedesFunction(own.born().order())));
    }
    return object instanceof Unknown unknown && precedesFunction(unknown.id());
  }

  private boolean precedesFunction(int id) {
    return id > 0
        && id < machine.job().flow().innermost(Frame.Executor.class).orElseThrow().closure();
  }

  private boolean onExecutor() {
    return machine.job().flow().isOnExecutor();
  }

  private State staticState(FieldDecl field, Value value) {
    HostType type =
        value instanceof Created
            ? value.type()
            : machine.index().resolve(field.variable().type(), field.owner());
    return new State(
        field.owner().unit().file() + "#" + field.owner().name() + "." + field.name(),
        field.name(),
        type,
        true);
  }

  /** Only the static blocks of Spark's own files are run. */
  private static boolean hasUnseenSetUp(FieldDecl field) {
    return !field.owner().unit().mentionsSpark()
        && !field.owner().methods(MethodDecl.INITIALIZER).isEmpty();
  }

  private boolean isConstant(FieldDecl field, Value value) {
    boolean holdsState =
        value instanceof Mutable mutable
            ? !mutable.isReadOnly()
            : value.type().name().startsWith("java.") && !JavaTypes.isScalar(value.type());
    return field.modifiers().has("final")
        ? !holdsState
        : machine.index().isStable(field) && !holdsState && field.initializer() != null;
  }

  private void emit(State state, Access access, String method, Span at) {
    if (!busy) {
      machine.job().emit(new StateUse(machine.job().site(at), state, access, method));
    }
  }

  private void emit(Handle accumulator, AccumulatorAccess access, Span at) {
    if (accumulator.subject() instanceof Unknown identity) {
      machine.job().emit(new AccumulatorUse(machine.job().site(at), identity.id(), access));
    }
  }
}
