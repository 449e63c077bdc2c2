package dev.arrestor.frontend.java.eval;

import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.Sources;
import dev.arrestor.frontend.java.closure.Watcher;
import dev.arrestor.frontend.java.index.Index;
import dev.arrestor.frontend.java.jdk.JdkModel;
import dev.arrestor.frontend.java.spark.SparkModel;
import dev.arrestor.frontend.java.syntax.Expression;
import dev.arrestor.frontend.java.syntax.FieldDecl;
import dev.arrestor.frontend.java.syntax.MethodDecl;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.java.syntax.TypeName;
import dev.arrestor.frontend.java.syntax.Variable;
import dev.arrestor.frontend.java.value.Answers;
import dev.arrestor.frontend.java.value.Cell;
import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.Scope;
import dev.arrestor.frontend.java.value.SparkValue;
import dev.arrestor.frontend.java.value.Store;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.frontend.sql.SqlFrontEnd;
import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.job.Job;
import dev.arrestor.model.job.Problem;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one root of the call graph on abstract values. It holds the state that its parts share. */
public final class Interpreter implements Machine {
  private static final int MAX_INITIALIZERS = 32;

  /** The job is null if it does nothing with Spark. {@code entered} holds methods and fields. */
  public record Result(
      @Nullable Job job, Set<Object> entered, List<Problem> problems, boolean readsResources) {
    public static Result failed(List<Problem> problems) {
      return new Result(null, Set.of(), problems, false);
    }
  }

  private final Index index;
  private final JobBuilder job = new JobBuilder();
  private final Budget budget = new Budget();
  private final Store store = new Store();
  private final Values values = new Values(job, store);
  private final Answers answers = new Answers();
  private final SqlFrontEnd sql = new SqlFrontEnd(job);
  private final Paths paths = new Paths(job, store, values);
  private final Statements statements = new Statements(this);
  private final Loops loops = new Loops(this);
  private final Discards discards = new Discards(this);
  private final Expressions expressions = new Expressions(this);
  private final Operators operators = new Operators(this);
  private final Comparisons comparisons = new Comparisons(this);
  private final Names names = new Names(this);
  private final Fields fields = new Fields(this);
  private final Constructors constructors = new Constructors(this);
  private final Calls calls = new Calls(this);
  private final Helpers helpers = new Helpers(this);
  private final Functions functions = new Functions(this);
  private final Watcher watcher;
  private final SparkModel spark;
  private final JdkModel jdk;

  /** Methods and fields, each with the time at which it was first entered. */
  private final Map<Object, Integer> entered = new HashMap<>();

  private Scope scope;
  private HostType resultType = HostType.UNKNOWN;

  private int initializers;

  public Interpreter(Index index, Sources sources, TypeDecl owner) {
    this.index = index;
    this.scope = new Scope(owner, null, null);
    this.watcher = new Watcher(this);
    this.spark = new SparkModel(this, watcher);
    this.jdk = new JdkModel(this, sources);
  }

  public Result run(MethodDecl root) {
    TypeDecl owner = root.owner();
    boolean isMain = root.isStatic() && root.name().equals("main");
    return run(
        root.displayName(),
        root.span(),
        isMain,
        () -> {
          List<Value> arguments = helpers.unknownArguments(root);
          Instance self = root.isStatic() ? null : new Instance(owner, null, false, Site.NONE);
          if (root.name().equals(MethodDecl.CONSTRUCTOR)) {
            Instance built = new Instance(owner, null, true, job.site(root.span()));
            constructors.run(built, owner, root, arguments, root.span());
            return built;
          }
          if (root.name().equals(MethodDecl.INITIALIZER)) {
            job.moveTo(Flow.ROOT.enter(new Frame.Initializer(root.isStatic())));
          } else if (root.equals(functionalMethod(owner))
              && !owner.header().supertypes().isEmpty()) {
            job.moveTo(Flow.ROOT.enter(new Frame.Callback(root.span())));
          }
          Value result = helpers.enter(root, self, arguments, root.span());
          arguments.stream()
              .filter(argument -> !(argument instanceof SparkValue.Column))
              .forEach(argument -> values.escaping().share(argument, root.span()));
          return result;
        });
  }

  public Result run(FieldDecl root) {
    Span name = root.variable().span();
    Instance self = root.isStatic() ? null : new Instance(root.owner(), null, false, Site.NONE);
    return run(
        root.owner().simpleName() + "." + root.name(),
        name,
        false,
        () -> {
          job.moveTo(Flow.ROOT.enter(new Frame.Initializer(root.isStatic())));
          scope = new Scope(root.owner(), self, null);
          return expressions.evaluate(
              Objects.requireNonNull(root.initializer()), resolve(root.variable().type()));
        });
  }

  private Result run(String name, Span at, boolean isMain, Supplier<Value> code) {
    try {
      values.escaping().share(code.get(), at);
      functions.callTheRest();

    } catch (Budget.Exhausted | StackOverflowError tooMuch) {
      job.problem(at, name + " is too large to analyse");
      return Result.failed(job.problems());
    }
    if (!budget.isLeft() && !job.isEmpty()) {
      job.problem(
          at,
          name + " takes over " + Budget.STEPS + " steps, so its later calls were not followed");
    }
    return new Result(
        job.isEmpty() ? null : job.build(name, at, isMain),
        entered.keySet(),
        job.problems(),
        jdk.readsResources());
  }

  @Override
  public JobBuilder job() {
    return job;
  }

  @Override
  public Store store() {
    return store;
  }

  @Override
  public Values values() {
    return values;
  }

  @Override
  public Answers answers() {
    return answers;
  }

  @Override
  public Index index() {
    return index;
  }

  @Override
  public SqlFrontEnd sql() {
    return sql;
  }

  @Override
  public Value apply(Value function, List<Value> arguments, Span at) {
    return functions.apply(function, arguments, at);
  }

  @Override
  public Value call(Invocation call) {
    return calls.call(call);
  }

  @Override
  public Value callUnknown(Invocation call, HostType result) {
    return calls.unknown(call, result);
  }

  @Override
  public int unknownCalls() {
    return calls.unknownCalls();
  }

  @Override
  public <T> T unwatched(Supplier<T> code) {
    return watcher.unwatched(code);
  }

  @Override
  public @Nullable Instance instance(Value value) {
    return fields.instance(value, true);
  }

  @Override
  public Value either(List<Supplier<Value>> arms, Span at) {
    return paths.either(arms, at);
  }

  @Override
  public void forEach(Items items, Span at, Consumer<Value> body) {
    loops.forEach(items, at, body);
  }

  @Override
  public List<Event.RowGuard> guards() {
    return paths.guards();
  }

  @Override
  public @Nullable MethodDecl functionalMethod(TypeDecl type) {
    return Functions.functionalMethod(type, index);
  }

  @Override
  public Value under(Frame frame, boolean keepChanges, Supplier<Value> code) {
    int mark = store.mark();
    int since = job.nextId();
    Value result = paths.under(frame, code);
    if (!keepChanges) {
      // What the code made itself may be its result, so only what was there before is restored.
      Map<Cell, Value> changes = store.changesSince(mark);
      store.undo(mark);
      changes.forEach(
          (cell, value) -> {
            if (cell.born().order() > since) {
              store.set(cell, value);
            }
          });
    }
    return result;
  }

  @Override
  public Optional<Value> lookUp(String name, Scope from, Span at) {
    return Optional.ofNullable(names.find(name, from, at)).map(Place::read);
  }

  @Override
  public Value printed(Value value, Span at) {
    return value instanceof Instance && fields.enumName(value).isPresent()
        ? call(Invocation.of(value, "toString", List.of(), at))
        : value;
  }

  Paths paths() {
    return paths;
  }

  Statements statements() {
    return statements;
  }

  Loops loops() {
    return loops;
  }

  Discards discards() {
    return discards;
  }

  Expressions expressions() {
    return expressions;
  }

  Operators operators() {
    return operators;
  }

  Comparisons comparisons() {
    return comparisons;
  }

  Budget budget() {
    return budget;
  }

  Names names() {
    return names;
  }

  Fields fields() {
    return fields;
  }

  Constructors constructors() {
    return constructors;
  }

  Calls calls() {
    return calls;
  }

  Helpers helpers() {
    return helpers;
  }

  Functions functions() {
    return functions;
  }

  Watcher watcher() {
    return watcher;
  }

  SparkModel spark() {
    return spark;
  }

  JdkModel jdk() {
    return jdk;
  }

  Scope scope() {
    return scope;
  }

  HostType resultType() {
    return resultType;
  }

  void enter(Scope other) {
    scope = other;
  }

  HostType resolve(TypeName type) {
    return type.name().equals("?") && type.dimensions() == 0
        ? HostType.UNKNOWN
        : index.resolve(type, scope.type());
  }

  void declare(Variable variable, HostType type, @Nullable Value value) {
    scope =
        scope.with(
            variable.name(),
            type,
            new Cell(
                value == null ? null : values.named(values.typed(value, type), variable.name()),
                job.site(variable.span())));
  }

  void declareUnknown(Variable variable) {
    declare(variable, resolve(variable.type()), values.unknown(variable.span()));
  }

  <T> T inScope(Scope other, Supplier<T> code) {
    Scope outer = scope;
    scope = other;
    T result = code.get();
    scope = outer;
    return result;
  }

  /** Runs the body of a method or lambda, and yields what it returns. */
  Value activate(
      Scope start,
      List<Variable> parameters,
      List<Value> arguments,
      HostType result,
      Span at,
      Runnable body) {
    HostType outerResult = resultType;
    Flow before = job.flow();
    resultType = result;
    Value value =
        inScope(
            start,
            () -> {
              for (int i = 0; i < parameters.size(); i++) {
                declare(parameters.get(i), resolve(parameters.get(i).type()), arguments.get(i));
              }
              return paths.until(Paths.Jump.RETURN, null, at, body);
            });
    resultType = outerResult;
    job.moveTo(before);
    return value;
  }

  /** Runs a field's initialiser as if before the job, whatever path the job is on. */
  @Nullable Value initialize(FieldDecl field, Supplier<@Nullable Value> code) {
    if (initializers >= MAX_INITIALIZERS) {
      return null;
    }
    Flow before = job.flow();
    boolean wasReachable = paths.isReachable();
    int mark = store.mark();
    noteEntered(field);
    initializers++;
    job.moveTo(Flow.ROOT.enter(new Frame.Initializer(field.isStatic())));
    paths.resume();
    Value value = helpers.afresh(code);
    store.keep(mark);
    initializers--;
    job.moveTo(before);
    if (wasReachable) {
      paths.resume();
    } else {
      paths.giveUp();
    }
    return value;
  }

  /**
   * The value of an expression that has no effects: a name, a literal, a size. Unknown for any
   * other.
   */
  Value peek(Expression expression) {
    boolean isPlain =
        expression instanceof Expression.Literal
            || expression.dottedName().isPresent()
            || (expression instanceof Expression.Call call
                && call.scope() != null
                && call.arguments().isEmpty()
                && Set.of("size", "columns").contains(call.name())
                && (peek(call.scope()) instanceof Mutable
                    || peek(call.scope()) instanceof SparkValue.Data))
            || (expression instanceof Expression.Select select
                && select.name().equals("length")
                && peek(select.scope()) instanceof Mutable);
    if (expression instanceof Expression.Binary sum
        && (sum.operator().equals("+") || sum.operator().equals("-"))
        && sum.right() instanceof Expression.Literal
        && peek(sum.left()).asLong() != null) {
      return expressions.evaluate(sum);
    }
    return isPlain ? expressions.evaluate(expression) : values.unknown(expression.span());
  }

  void noteEntered(Object declaration) {
    entered.putIfAbsent(declaration, job.nextId());
  }

  void forget(Flow trial, int since) {
    job.forget(trial, since);
    entered.values().removeIf(time -> time > since);
    paths.forget(trial);
    functions.forget(trial);
  }
}
