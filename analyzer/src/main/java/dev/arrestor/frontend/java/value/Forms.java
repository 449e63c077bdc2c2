package dev.arrestor.frontend.java.value;

import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.java.api.Receiver;
import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.value.SparkValue.Column;
import dev.arrestor.frontend.java.value.SparkValue.Data;
import dev.arrestor.frontend.java.value.SparkValue.Encoding;
import dev.arrestor.frontend.java.value.SparkValue.Handle;
import dev.arrestor.frontend.java.value.SparkValue.Row;
import dev.arrestor.frontend.java.value.SparkValue.Spec;
import dev.arrestor.frontend.java.value.SparkValue.SqlType;
import dev.arrestor.frontend.java.value.Value.Entries;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Value.Test;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.DataType;
import dev.arrestor.model.type.Encoder;
import dev.arrestor.model.type.HostType;
import java.util.List;

/**
 * Gives an unknown value the form that values of its type have, so that calls on it are understood.
 */
final class Forms {
  private final JobBuilder job;
  private final Values values;

  Forms(JobBuilder job, Values values) {
    this.job = job;
    this.values = values;
  }

  Value embody(Unknown value, Step.Gap gap) {
    HostType type = value.type();
    Span at = value.span();
    if (!type.isKnown()) {
      return value;
    }
    if (type.equals(Value.STRING)) {
      return new Str(Values.hole(value.id(), Text.Content.ANY, at));
    }
    if (JavaTypes.unboxed(type).equals("boolean")) {
      return Test.of(value.id());
    }
    if (JavaTypes.isSequence(type)) {
      return values.sequence(
          type, Items.any(new Unknown(JavaTypes.element(type), 0, at)), false, at);
    }
    if (JavaTypes.isMap(type)) {
      return new Mutable(type, Entries.UNKNOWN, job.site(at), false);
    }
    if (JavaTypes.isStringBuilder(type)) {
      return new Mutable(type, values.hole(Text.Content.ANY, at), job.site(at), false);
    }
    Receiver receiver = SparkApi.receiver(type.name());
    return receiver == null ? value : embodySpark(receiver, value, gap);
  }

  private Value embodySpark(Receiver receiver, Unknown value, Step.Gap gap) {
    Span at = value.span();
    return switch (receiver) {
      case DATASET, RDD -> {
        Plan plan =
            job.plan(
                new Step.Unknown(gap, reason(gap, at)),
                receiver == Receiver.RDD ? Plan.Api.RDD : Plan.Api.DATASET,
                at,
                List.of());
        yield new Data(plan, rowOf(elementType(value.type()), plan));
      }
      case COLUMN -> new Column(Expr.Unknown.at(at));
      case WINDOW -> new Spec(null);
      case DATA_TYPE -> new SqlType(DataType.Atomic.UNKNOWN, null);
      case ENCODER -> new Encoding(new Encoder.Unknown(at), value.type().argument(0));
      case SESSION -> Handle.SESSION;
      case CONTEXT -> Handle.CONTEXT;
      case CATALOG, UDF_REGISTRY, RUNTIME_CONF -> new Handle(receiver, Handle.SESSION.subject());
      case READER, WRITER ->
          new Handle(receiver, new Mutable(value.type(), Entries.UNKNOWN, job.site(at), false));
      case BUILDER, CONF, DSTREAM, ACCUMULATOR -> new Handle(receiver, value);
      case BROADCAST -> new Handle(receiver, new Unknown(value.type().argument(0), value.id(), at));
      default -> value;
    };
  }

  static Value rowOf(HostType type, Plan plan) {
    return type.equals(SparkApi.type(Receiver.ROW)) && !plan.isRdd()
        ? new Row(plan)
        : new Unknown(type, 0, plan.span());
  }

  static HostType elementType(HostType data) {
    return data.arguments().size() == 2
        ? HostType.of(JavaTypes.PAIR, data.argument(0), data.argument(1))
        : data.argument(0);
  }

  private static String reason(Step.Gap gap, Span at) {
    return switch (gap) {
      case ORIGIN -> Labels.of(at) + " comes from outside the job";
      case LIMIT -> Labels.of(at) + " is recursive, or past the limit on calls";
      default -> Labels.of(at) + " can't be followed";
    };
  }
}
