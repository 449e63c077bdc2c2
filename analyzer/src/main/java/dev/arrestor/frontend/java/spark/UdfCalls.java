package dev.arrestor.frontend.java.spark;

import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.java.closure.Bodies;
import dev.arrestor.frontend.java.closure.Shipping;
import dev.arrestor.frontend.java.udf.FunctionBody;
import dev.arrestor.frontend.java.udf.Translator;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.SparkValue.SqlType;
import dev.arrestor.frontend.java.value.SparkValue.UserFunction;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Udf;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.DataType;
import dev.arrestor.model.type.HostType;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** {@code functions.udf} and {@code udf().register}. */
final class UdfCalls {
  private final Machine machine;
  private final Arguments arguments;
  private final Shipping shipping;
  private final RowCalls rows;

  UdfCalls(Machine machine, Arguments arguments, Shipping shipping, RowCalls rows) {
    this.machine = machine;
    this.arguments = arguments;
    this.shipping = shipping;
    this.rows = rows;
  }

  Value define(Invocation call) {
    JobBuilder job = machine.job();
    boolean registers = call.name().startsWith("register");
    Name name = registers ? arguments.name(call.argument(0), call.spanOf(0)) : null;
    Value function =
        call.name().equals("registerJava")
            ? objectOf(call.argument(1), call.spanOf(1))
            : call.argument(registers ? 1 : 0);
    if (function instanceof UserFunction defined) {
      job.register(Objects.requireNonNull(name), defined.udf());
      return function;
    }
    DataType declared =
        call.last() instanceof SqlType type ? type.dataType() : DataType.Atomic.UNKNOWN;
    Optional<FunctionBody> body =
        call.last() == function ? Optional.empty() : Bodies.of(function, machine);
    Translator translator = new Translator(machine.index());
    List<HostType> parameters = body.map(FunctionBody::types).orElse(List.of());
    List<Value> unknown =
        parameters.stream().<Value>map(type -> new Unknown(type, 0, call.span())).toList();
    Shipping.Shipped shipped =
        shipping.ship(function, call, false, unknown, body.flatMap(translator::udf).orElse(null));
    if (declared instanceof DataType.Struct schema) {
      rows.given(shipped.result(), schema, Event.Carrier.UDF, call.span());
    }
    Udf udf =
        new Udf(
            job.site(call.span()),
            name,
            shipped.closure(),
            parameters,
            declared,
            body.map(translator::dereferenced).orElse(Set.of()));
    job.emit(new Event.UdfDefined(udf.site(), udf));
    return new UserFunction(udf);
  }

  /** Spark creates the function from the name of its class, with {@code $} before a nested one. */
  private Value objectOf(Value className, Span at) {
    Value object =
        machine
            .values()
            .unknown(
                className
                    .asString()
                    .map(name -> HostType.of(name.replace('$', '.')))
                    .orElse(HostType.UNKNOWN),
                at);
    return Objects.requireNonNullElse(machine.instance(object), object);
  }
}
