package dev.arrestor.frontend.java.spark;

import dev.arrestor.facts.schema.EncoderSchemas;
import dev.arrestor.frontend.java.api.Operation;
import dev.arrestor.frontend.java.api.Receiver;
import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.index.ProjectClasses;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.SparkValue.Data;
import dev.arrestor.frontend.java.value.SparkValue.Encoding;
import dev.arrestor.frontend.java.value.SparkValue.Field;
import dev.arrestor.frontend.java.value.SparkValue.SqlType;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.ClassLiteral;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Value.Symbol;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Sink;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.DataType;
import dev.arrestor.model.type.Encoder;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls and constants that make types, schemas and encoders. */
final class TypeCalls {
  private static final String TYPES = "org.apache.spark.sql.types.";

  private final Machine machine;
  private final Arguments arguments;

  TypeCalls(Machine machine, Arguments arguments) {
    this.machine = machine;
    this.arguments = arguments;
  }

  /** {@code DataTypes.StringType}, or Scala's {@code StringType$.MODULE$}. */
  @Nullable Value constant(String owner, String name, Span at) {
    boolean isModule = name.equals("MODULE$") && owner.startsWith(TYPES);
    if (!isModule && SparkApi.receiver(owner) != Receiver.DATA_TYPES) {
      return owner.equals("org.apache.spark.sql.SaveMode") && Sink.Mode.parse(name).isPresent()
          ? new Symbol(HostType.of(owner), name, at)
          : null;
    }
    SparkApi.Method entry =
        SparkApi.method(
            Receiver.DATA_TYPES,
            isModule ? owner.substring(TYPES.length()).replace("$", "") : name);
    return entry == null || entry.operation() != Operation.ATOMIC_TYPE
        ? null
        : type(DataType.Atomic.valueOf(entry.detail()));
  }

  Value construct(HostType type, Invocation call) {
    SparkApi.Method factory = SparkApi.method(Receiver.DATA_TYPES, "create" + type.simpleName());
    Value made = factory == null ? null : call(factory, call);
    return made != null ? made : machine.callUnknown(call, type);
  }

  @Nullable Value call(SparkApi.Method method, Invocation call) {
    Span at = call.span();
    return switch (method.operation()) {
      case ARRAY_TYPE -> type(new DataType.ArrayOf(dataType(call.argument(0), at)));
      case MAP_TYPE ->
          type(new DataType.MapOf(dataType(call.argument(0), at), dataType(call.argument(1), at)));
      case DECIMAL_TYPE -> decimal(call);
      case STRUCT_TYPE ->
          extended(new DataType.Struct(List.of(), true), arguments.spread(call.arguments(), at));
      case STRUCT_FIELD -> field(call);
      case ADD_FIELD ->
          extended(
              arguments.schema(call.receiver(), at),
              List.of(call.count() == 1 ? call.argument(0) : field(call)));
      case SCHEMA ->
          call.receiver() instanceof Encoding encoding
              ? type(
                  new EncoderSchemas(new ProjectClasses(machine.index()))
                      .columns(encoding.encoder()))
              : type(arguments.type(machine.values().typed(call.argument(0), Value.STRING), at));
      case COLUMN_NAMES -> members(call);
      case PROPERTY -> call.receiver() instanceof Field field ? new Str(field.name()) : null;
      case SELF -> call.receiver();
      case BEAN_ENCODER -> bean(call);
      case ROW_ENCODER ->
          encoding(
              new Encoder.Rows(arguments.schema(call.argument(0), at), at),
              SparkApi.type(Receiver.ROW));
      case TUPLE_ENCODER ->
          encoding(
              new Encoder.Tuple(
                  call.arguments().stream()
                      .map(
                          each ->
                              each instanceof Encoding part
                                  ? part.encoder()
                                  : new Encoder.Unknown(at))
                      .toList(),
                  at),
              HostType.UNKNOWN);
      case SINGLE_ENCODER ->
          encoding(
              new Encoder.Single(
                  call.name().equals("DECIMAL")
                      ? new DataType.Decimal(38, 18)
                      : DataType.Atomic.valueOf(method.detail()),
                  at),
              call.argument(0) instanceof ClassLiteral stored
                  ? stored.of()
                  : call.name().equals("STRING") ? Value.STRING : HostType.UNKNOWN);
      default -> null;
    };
  }

  private Value members(Invocation call) {
    Span at = call.span();
    DataType.Struct schema = arguments.schema(call.receiver(), at);
    boolean names = !call.name().equals("fields");
    HostType element = names ? Value.STRING : SparkApi.type(Receiver.STRUCT_FIELD);
    List<Value> known =
        schema.fields().stream()
            .<Value>map(
                field ->
                    names
                        ? new Str(Text.of(field.name(), at))
                        : new Field(Text.of(field.name(), at), field.type(), field.nullable()))
            .toList();
    boolean ofDataset = call.receiver() instanceof SqlType type && type.of() instanceof Data;
    return machine
        .values()
        .sequence(
            element.array(),
            schema.complete()
                ? Items.of(known)
                : new Items(
                    List.of(),
                    new Unknown(element, 0, at),
                    ofDataset ? Frame.Over.COLUMNS : Frame.Over.ELEMENTS),
            true,
            at);
  }

  private Value field(Invocation call) {
    return new Field(
        arguments.text(call.argument(0)),
        dataType(call.argument(1), call.span()),
        !call.argument(2).is(false));
  }

  private DataType dataType(Value value, Span at) {
    return value instanceof Str name
        ? machine.sql().type(name.text(), at)
        : arguments.type(value, at);
  }

  private Value bean(Invocation call) {
    if (!(call.argument(0) instanceof ClassLiteral bean)) {
      return encoding(new Encoder.Unknown(call.span()), HostType.UNKNOWN);
    }
    Encoder encoder = new Encoder.Bean(bean.of(), call.span());
    // A helper for any class may test it, or fall back on another encoder for one that is no bean.
    boolean isProvidedFor = !call.spanOf(0).text().endsWith(".class") && isGuardedInItsMethod();
    return isProvidedFor ? new Encoding(encoder, bean.of()) : encoding(encoder, bean.of());
  }

  private boolean isGuardedInItsMethod() {
    return machine.job().flow().frames().stream()
        .takeWhile(frame -> !(frame instanceof Frame.Call))
        .anyMatch(
            frame ->
                frame instanceof Frame.Branch
                    || frame instanceof Frame.Past
                    || frame instanceof Frame.Try);
  }

  private Value encoding(Encoder encoder, HostType element) {
    machine.job().emit(new Event.EncoderCreated(machine.job().site(encoder.span()), encoder));
    return new Encoding(encoder, element);
  }

  private static Value decimal(Invocation call) {
    Long precision = call.count() == 0 ? Long.valueOf(10) : call.argument(0).asLong();
    Long scale = call.count() < 2 ? Long.valueOf(0) : call.argument(1).asLong();
    return type(
        precision == null || scale == null
            ? DataType.Atomic.UNKNOWN
            : new DataType.Decimal(precision.intValue(), scale.intValue()));
  }

  private static Value extended(DataType.Struct start, List<Value> more) {
    List<DataType.Field> fields = new ArrayList<>(start.fields());
    boolean allKnown = true;
    for (Value value : more) {
      if (value instanceof Field field && field.name().isKnown()) {
        fields.add(new DataType.Field(field.name().flat(), field.dataType(), field.nullable()));
      } else {
        allKnown = false;
      }
    }
    return type(
        new DataType.Struct(
            fields, allKnown && start.complete(), allKnown ? start.follows() : null));
  }

  private static Value type(DataType type) {
    return new SqlType(type, null);
  }
}
