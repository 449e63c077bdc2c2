package dev.arrestor.frontend.java.value;

import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.java.index.Index;
import dev.arrestor.frontend.java.syntax.MethodDecl;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.sql.SqlFrontEnd;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostType;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the models of Spark and of the JDK may ask of the interpreter that runs one job. */
public interface Machine {
  JobBuilder job();

  Store store();

  Values values();

  Answers answers();

  Index index();

  SqlFrontEnd sql();

  /** Calls a lambda, a method reference, or an object's one functional method. */
  Value apply(Value function, List<Value> arguments, Span at);

  /** Calls a method of any value. */
  Value call(Invocation call);

  /** A call that is not understood, which may do anything with what it is given. */
  Value callUnknown(Invocation call, HostType result);

  /** How many calls so far were not understood. */
  int unknownCalls();

  /** The method that makes a class a function, if it has just one. */
  @Nullable MethodDecl functionalMethod(TypeDecl type);

  /** The project object that a value is, if it is one. This may parse its class. */
  @Nullable Instance instance(Value value);

  /** The value as {@code toString} gives it, where the project defines that. */
  Value printed(Value value, Span at);

  /** Runs code whose reads are Arrestor's own, not the job's. */
  <T> T unwatched(Supplier<T> code);

  /** Runs the arms as alternatives, and merges what they return and change. */
  Value either(List<Supplier<Value>> arms, Span at);

  /** Runs {@code body} as a loop over the items. */
  void forEach(Value.Items items, Span at, Consumer<Value> body);

  /** Runs code under a frame. What it changes stays changed only if {@code keepChanges}. */
  Value under(Frame frame, boolean keepChanges, Supplier<Value> code);

  /** What tests of counts have established on the way here. */
  List<Event.RowGuard> guards();

  /** The value of a name in a scope, if it is a variable or a field. */
  Optional<Value> lookUp(String name, Scope scope, Span at);
}
