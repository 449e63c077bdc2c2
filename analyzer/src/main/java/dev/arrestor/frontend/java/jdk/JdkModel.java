package dev.arrestor.frontend.java.jdk;

import dev.arrestor.frontend.Sources;
import dev.arrestor.frontend.java.index.JdkTypes;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.SparkValue;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Constant;
import dev.arrestor.frontend.java.value.Value.Entries;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Resource;
import dev.arrestor.frontend.java.value.Value.StaticScope;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Value.Symbol;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.HostType;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Gives a meaning to the JDK's methods that carry strings, names and Datasets around. */
public final class JdkModel {
  private static final Set<String> READS_CONTENT =
      Set.of(
          "readString",
          "readAllBytes",
          "readAllLines",
          "lines",
          "readFileToString",
          "resourceToString",
          "copyToString",
          "toByteArray");

  /** A map's entry is a pair too. */
  private static final Map<String, Integer> SIDES =
      Map.of("_1", 0, "_2", 1, "getKey", 0, "getValue", 1);

  private static final String SQL_FILE = ".sql";
  private static final String TASK_CONTEXT = "org.apache.spark.TaskContext";
  private static final Set<String> KEEPS_NUMBER = Set.of("longValue", "intValue");
  private static final Set<String> RETURNS_ARGUMENT = Set.of("requireNonNull", "checkNotNull");
  private static final Map<String, Map<String, HostType>> RESULTS = new ConcurrentHashMap<>();

  private final Machine machine;
  private final Sources sources;
  private final StringCalls strings;
  private final SequenceCalls sequences;
  private final MapCalls maps;
  private boolean readsResources;

  public JdkModel(Machine machine, Sources sources) {
    this.machine = machine;
    this.sources = sources;
    this.strings = new StringCalls(machine);
    this.sequences = new SequenceCalls(machine, strings);
    this.maps = new MapCalls(machine);
  }

  /** Null if the call is not modelled. */
  public @Nullable Value call(Invocation call) {
    Value receiver = call.receiver();
    if (receiver instanceof Mutable mutable) {
      if (mutable.content() instanceof Entries entries) {
        return maps.call(mutable, entries, counted(call));
      }
      maps.calledOnView(mutable, call);
      return mutable.content() instanceof Items items
          ? sequences.call(mutable, items, counted(call))
          : strings.builder(mutable, call);
    }
    if (receiver.type().equals(Value.STRING)) {
      return strings.call(call);
    }
    if (receiver.type().is(JavaTypes.PAIR) && SIDES.containsKey(call.name())) {
      return machine.values().side(receiver, SIDES.getOrDefault(call.name(), 0), call.whole());
    }
    if (receiver instanceof SparkValue.Count && KEEPS_NUMBER.contains(call.name())) {
      return receiver;
    }
    if (receiver instanceof Value.ClassLiteral type
        && call.name().equals("getName")
        && type.of().name().contains(".")) {
      return new Str(Text.of(type.of().binaryName(), call.whole()));
    }
    boolean hasOneText =
        (receiver instanceof Constant && !receiver.isNull())
            || (receiver instanceof Unknown unknown && unknown.id() > 0);
    if (hasOneText && call.name().equals("toString") && call.count() == 0) {
      return new Str(machine.values().text(receiver));
    }
    if (receiver.type().is(JavaTypes.PAIR) && call.name().equals("swap")) {
      Values values = machine.values();
      return values.pair(
          values.side(receiver, 1, call.whole()),
          values.side(receiver, 0, call.whole()),
          call.span());
    }
    Value resource = resource(call);
    return resource != null
        ? resource
        : receiver instanceof StaticScope type ? callStatic(type.name(), call) : null;
  }

  /** Null if the class is not modelled. */
  public @Nullable Value construct(HostType type, Invocation call) {
    if (type.is(JavaTypes.PAIR)) {
      return machine.values().pair(counted(call).argument(0), call.argument(1), call.span());
    }
    if (type.name().startsWith("scala.collection.immutable.Set.Set")) {
      return machine.values().sequence(type, Items.of(call.arguments()), true, call.span());
    }
    if (JavaTypes.isStringBuilder(type)) {
      return strings.newBuilder(type, call);
    }
    if (JavaTypes.isSequence(type)) {
      return sequences.create(type, counted(call));
    }
    return JavaTypes.isMap(type) ? maps.create(type, counted(call)) : resource(call);
  }

  public Value constant(String owner, String name, Span at) {
    Object limit =
        switch (owner + "." + name) {
          case "java.lang.Long.MAX_VALUE" -> Long.MAX_VALUE;
          case "java.lang.Long.MIN_VALUE" -> Long.MIN_VALUE;
          case "java.lang.Integer.MAX_VALUE" -> Integer.MAX_VALUE;
          case "java.lang.Integer.MIN_VALUE" -> Integer.MIN_VALUE;
          case "java.lang.Boolean.TRUE" -> true;
          case "java.lang.Boolean.FALSE" -> false;
          default -> null;
        };
    if (limit != null) {
      return new Constant(limit, at);
    }
    if (owner.equals("java.io.File") && name.equals("separator")) {
      return new Str(Text.of("/", at));
    }
    if (owner.equals("java.lang.System") && (name.equals("out") || name.equals("err"))) {
      return new Symbol(HostType.of("java.io.PrintStream"), "System." + name, at);
    }
    if (owner.startsWith("org.apache.spark.")) {
      return new Symbol(HostType.of(owner), name, at);
    }
    return machine
        .values()
        .unknown(
            JdkTypes.find(owner).map(type -> results(type).get(name)).orElse(HostType.UNKNOWN), at);
  }

  /** Whether the job has looked for a SQL file. */
  public boolean readsResources() {
    return readsResources;
  }

  /** An array whose elements are yet to be set. */
  public Items emptyArray(HostType type, @Nullable Long length, Span at) {
    Value unset = new Unknown(type.component(), 0, at);
    return length == null || length > SequenceCalls.MAX_ITEMS || length < 0
        ? Items.any(unset)
        : Items.of(Collections.nCopies(length.intValue(), unset));
  }

  /** The type that a JDK method returns, where its overloads agree. */
  public HostType resultType(Invocation call) {
    String owner =
        call.receiver() instanceof StaticScope type
            ? type.name()
            : call.receiver().type().isArray()
                ? ""
                : JavaTypes.boxed(call.receiver().type()).name();
    return JdkTypes.find(owner)
        .map(type -> results(type).get(call.name() + "/" + call.count()))
        .orElse(HostType.UNKNOWN);
  }

  private @Nullable Value callStatic(String owner, Invocation call) {
    boolean keepsCount =
        call.argument(0) instanceof SparkValue.Count
            && (call.name().equals("toIntExact")
                || (call.name().equals("valueOf") && owner.equals("java.lang.Long")));
    if (keepsCount || (RETURNS_ARGUMENT.contains(call.name()) && call.count() > 0)) {
      return call.argument(0);
    }
    if (owner.endsWith("StorageLevel") || owner.endsWith("streaming.OutputMode")) {
      return call.count() == 0 ? new Symbol(HostType.of(owner), call.name(), call.whole()) : null;
    }
    if (owner.equals(TASK_CONTEXT)
        && call.name().equals("get")
        && machine.job().flow().isOnExecutor()) {
      // It is null only on the driver, which is how shared code tells where it runs.
      return new Value.Created(HostType.of(owner), List.of(), machine.job().site(call.span()));
    }
    if (owner.equals(JavaTypes.PAIR) && call.count() == 2) {
      return construct(HostType.of(owner), call);
    }
    Value result = strings.callStatic(owner, call);
    result = result != null ? result : maps.callStatic(owner, counted(call));
    return result != null ? result : sequences.callStatic(owner, call);
  }

  /** A project's SQL file is followed from the string that names it to the string that holds it. */
  private @Nullable Value resource(Invocation call) {
    Value given = call.receiver() instanceof Resource ? call.receiver() : null;
    for (Value argument : call.arguments()) {
      if (argument instanceof Resource) {
        given = argument;
      } else if (argument instanceof Str string && namesSqlFile(string.text())) {
        readsResources = true;
        String path = string.text().flat();
        String known = path.substring(path.lastIndexOf(Text.HOLE) + 1);
        given =
            string.text().isKnown() || known.startsWith("/")
                ? sources.resource(known).map(file -> new Resource(file, false)).orElse(null)
                : null;
      }
    }
    if (!(given instanceof Resource resource)) {
      return null;
    }
    boolean reads =
        READS_CONTENT.contains(call.name()) || (call.name().equals("toString") && call.count() > 0);
    boolean alters =
        resource.read()
            && call.receiver() == given
            && !call.name().equals("collect")
            && !call.name().equals("toString");
    if (alters) {
      return strings.call(call.with(new Str(machine.values().text(resource)), call.arguments()));
    }
    boolean makesString = resource.read() && call.receiver() instanceof StaticScope;
    return makesString && !call.name().equals("new") && !RETURNS_ARGUMENT.contains(call.name())
        ? strings.callStatic(((StaticScope) call.receiver()).name(), call)
        : new Resource(resource.file(), resource.read() || reads);
  }

  private static boolean namesSqlFile(Text text) {
    List<Text.Part> parts = text.parts();
    if (parts.isEmpty()
        || !(parts.get(parts.size() - 1) instanceof Text.Known last)
        || text.length() >= 512) {
      return false;
    }
    String end = last.length() < SQL_FILE.length() ? text.flat() : last.value();
    return end.regionMatches(
        true, end.length() - SQL_FILE.length(), SQL_FILE, 0, SQL_FILE.length());
  }

  /** A count that is put into a collection is no longer followed. */
  private Invocation counted(Invocation call) {
    machine.values().escaping().useCounts(call.arguments(), call.span());
    return call;
  }

  private static Map<String, HostType> results(Class<?> type) {
    return RESULTS.computeIfAbsent(
        type.getName(),
        unused -> {
          Map<String, HostType> results = new HashMap<>();
          for (Method method : type.getMethods()) {
            if (!method.isBridge()) {
              results.merge(
                  method.getName() + "/" + method.getParameterCount(),
                  hostType(method.getReturnType()),
                  (one, other) -> one.equals(other) ? one : HostType.UNKNOWN);
            }
          }
          Arrays.stream(type.getFields())
              .forEach(field -> results.put(field.getName(), hostType(field.getType())));
          return results;
        });
  }

  private static HostType hostType(Class<?> type) {
    return type.isArray()
        ? hostType(type.getComponentType()).array()
        : type == Object.class || type == void.class
            ? HostType.UNKNOWN
            : HostType.of(type.getName().replace('$', '.'));
  }
}
