package dev.arrestor.frontend.java.value;

import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.value.SparkValue.Count;
import dev.arrestor.frontend.java.value.SparkValue.Data;
import dev.arrestor.frontend.java.value.SparkValue.NewRow;
import dev.arrestor.frontend.java.value.Value.Constant;
import dev.arrestor.frontend.java.value.Value.Created;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Lambda;
import dev.arrestor.frontend.java.value.Value.OneOf;
import dev.arrestor.frontend.java.value.Value.Resource;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Value.Symbol;
import dev.arrestor.frontend.java.value.Value.Test;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.HostType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Makes values, and converts them to the types that declarations give them. */
public final class Values {
  /** Also the result of code that has none. */
  public static final Value NULL = new Constant(null, Span.NONE);

  public static final int MAX_ALTERNATIVES = 8;
  private static final int MAX_STRING = 1 << 20;
  private static final int MAX_PARTS = 20_000;

  private final JobBuilder job;
  private final Escaping escaping;
  private final Merging merging;
  private final Forms forms;

  public Values(JobBuilder job, Store store) {
    this.job = job;
    this.escaping = new Escaping(job, store, this);
    this.forms = new Forms(job, this);
    this.merging = new Merging(job, this, escaping);
  }

  public Escaping escaping() {
    return escaping;
  }

  public Merging merging() {
    return merging;
  }

  public Value unknown(Span at) {
    return new Unknown(HostType.UNKNOWN, job.nextId(), at);
  }

  /** The unknown result of a call, as a value of its type. */
  public Value unknown(HostType type, Span at) {
    return unknown(type, at, Step.Gap.CALL);
  }

  public Value unknown(HostType type, Span at, Step.Gap gap) {
    return forms.embody(new Unknown(type, job.nextId(), at), gap);
  }

  public Str hole(Text.Content content, Span at) {
    return new Str(hole(job.nextId(), content, at));
  }

  public Mutable sequence(HostType type, Items items, boolean readOnly, Span at) {
    return new Mutable(type, items, job.site(at), readOnly);
  }

  public Value pair(Value key, Value value, Span at) {
    return new Created(
        HostType.of(JavaTypes.PAIR, key.type(), value.type()), List.of(key, value), job.site(at));
  }

  /** One side of a pair. */
  public Value side(Value pair, int index, Span at) {
    return pair instanceof Created made
            && made.type().is(JavaTypes.PAIR)
            && made.arguments().size() == 2
        ? made.arguments().get(index)
        : unknown(
            pair.type().is(JavaTypes.PAIR) ? pair.type().argument(index) : HostType.UNKNOWN, at);
  }

  /** A new value of which as much is known as of {@code sample}, the stand-in for any element. */
  public Value another(Value sample, Span at) {
    if (sample instanceof Unknown || sample instanceof Test) {
      return unknown(sample.type(), at);
    }
    if (sample instanceof Str string && !string.text().isKnown()) {
      return hole(
          string.text().parts().size() == 1
              ? string.text().holes().get(0).content()
              : Text.Content.ANY,
          at);
    }
    return sample instanceof Str
            || sample instanceof Constant
            || (sample instanceof OneOf && !(options(sample).get(0) instanceof NewRow))
        ? unknown(sample.isNull() ? HostType.UNKNOWN : sample.type(), at)
        : sample;
  }

  /** An element as it is read. One that was never set is unknown. */
  public Value element(Value item, Span at) {
    return item instanceof Unknown unset && unset.id() == 0 ? unknown(item.type(), at) : item;
  }

  /** A stand-in for any element of a collection, or of its items. */
  public Value anyElement(Value collection, Span at) {
    List<Value> all = new ArrayList<>();
    for (Value option : options(collection)) {
      Items items = option instanceof Items given ? given : items(option, at);
      all.addAll(items.known());
      if (items.rest() != null) {
        all.add(items.rest());
      }
    }
    List<Value> rows = new ArrayList<>();
    for (Value each : all) {
      if (each instanceof NewRow || each instanceof OneOf) {
        options(each).stream().filter(NewRow.class::isInstance).forEach(rows::add);
      }
    }
    rows = rows.size() < 2 ? rows : rows.stream().distinct().toList();
    if (!rows.isEmpty()) {
      return rows.size() == 1 ? rows.get(0) : new OneOf(rows);
    }
    return all.size() == 1 ? all.get(0) : new Unknown(new OneOf(all).type(), 0, at);
  }

  /** An unknown string is best called by the variable that holds it. */
  public Value named(Value value, String variable) {
    return value instanceof Str string
            && string.text().parts().size() == 1
            && string.text().parts().get(0) instanceof Text.Hole hole
            && !hole.label().equals(hole.span().text())
        ? new Str(
            new Text(List.of(new Text.Hole(hole.id(), variable, hole.content(), hole.span()))))
        : value;
  }

  /**
   * A string from a row moves to the name that reads it, so that it is reported where it is
   * spliced.
   */
  public static Value readAt(Value value, Span name) {
    return value instanceof Str string
            && string.text().parts().size() == 1
            && string.text().parts().get(0) instanceof Text.Hole hole
            && hole.isFromRow()
        ? new Str(hole(hole.id(), hole.content(), name))
        : value;
  }

  /** The value as a variable, parameter, cast or result of the declared type holds it. */
  public Value typed(Value value, HostType declared) {
    if (!declared.isKnown()
        || declared.is("java.lang.Object")
        || (declared.is("java.util.Map.Entry") && value.type().is(JavaTypes.PAIR))) {
      return value;
    }
    if (value instanceof Unknown unknown) {
      return forms.embody(new Unknown(declared, unknown.id(), unknown.span()), Step.Gap.CALL);
    } else if (value instanceof Constant constant && constant.value() instanceof Number number) {
      return converted(number, declared, constant);
    } else if (value instanceof Lambda lambda
        && !(lambda.type().is("java.io.Serializable") && declared.name().startsWith("java."))
        && (!lambda.type().isKnown()
            || (!declared.arguments().isEmpty() && lambda.type().arguments().isEmpty()))) {
      return new Lambda(lambda.code(), lambda.scope(), declared, lambda.receiver());
    } else if (value instanceof Data data
        && SparkApi.receiver(declared.name()) != null
        && isVague(data.element().type())) {
      HostType element = Forms.elementType(declared);
      return isVague(element) ? value : new Data(data.plan(), Forms.rowOf(element, data.plan()));
    } else if (value instanceof Resource && declared.equals(Value.STRING)) {
      return new Str(text(value));
    }
    return value;
  }

  /** The value as string concatenation would write it. */
  public Text text(Value value) {
    if (value instanceof Str string) {
      return string.text();
    } else if (value instanceof Constant constant) {
      return Text.of(String.valueOf(constant.value()), constant.span());
    } else if (value instanceof Unknown unknown) {
      return hole(
          unknown.id(),
          JavaTypes.isNumber(unknown.type()) ? Text.Content.NUMBER : Text.Content.ANY,
          unknown.span());
    } else if (value instanceof Count count) {
      return escaping.format(count);
    } else if (value instanceof Resource resource && resource.read()) {
      return Text.of(
          resource.file().text(),
          new Span(resource.file(), 0, resource.file().text().length(), Span.Language.SQL));
    } else if (value instanceof Mutable builder && JavaTypes.isStringBuilder(builder.type())) {
      return text(builder.content());
    } else if (value instanceof OneOf choice) {
      List<Value> present = options(choice);
      return present.size() == 1
          ? text(present.get(0))
          : merging.sharedText(present.stream().map(this::text).toList());
    }
    return hole(Text.Content.ANY, value instanceof Symbol symbol ? symbol.span() : Span.NONE)
        .text();
  }

  /** Applies a string operation to each alternative of a value. */
  public Value mapText(Value value, Span at, Function<Text, Value> change) {
    Value content =
        value instanceof Mutable builder && JavaTypes.isStringBuilder(builder.type())
            ? builder.content()
            : value;
    return content instanceof OneOf
        ? merging.merge(
            options(content).stream().map(option -> change.apply(text(option))).toList(), at)
        : change.apply(text(content));
  }

  public Value concat(Value left, Value right, Span at) {
    Value tail =
        options(left).size() * options(right).size() > MAX_ALTERNATIVES
            ? new Str(text(right))
            : right;
    return mapText(
        left, at, first -> mapText(tail, at, second -> string(first.concat(second), at)));
  }

  /** The text as a value, or a hole if it is past the limit on a string's size. */
  public Value string(Text text, Span at) {
    return text.parts().size() > MAX_PARTS || text.length() > MAX_STRING
        ? hole(Text.Content.ANY, at)
        : new Str(text);
  }

  /** The elements of an array, collection or stream; unknown ones for any other value. */
  public Items items(Value value, Span at) {
    List<Value> options = options(value);
    if (options.size() == 1
        && options.get(0) instanceof Mutable mutable
        && mutable.content() instanceof Items items) {
      return items;
    }
    escaping.escape(value, at);
    return Items.any(new Unknown(JavaTypes.element(value.type()), 0, at));
  }

  /** The alternatives of a value, but for null where there are others. */
  public static List<Value> options(Value value) {
    return value instanceof OneOf choice ? choice.present() : List.of(value);
  }

  /** What tells one unknown value, or one wholly unknown string, from another; 0 for any other. */
  public static int idOf(Value value) {
    if (value instanceof Str string
        && string.text().parts().size() == 1
        && string.text().parts().get(0) instanceof Text.Hole hole) {
      return hole.id();
    }
    return value instanceof Unknown unknown ? unknown.id() : 0;
  }

  static Text hole(int id, Text.Content content, Span at) {
    return new Text(List.of(new Text.Hole(id, Labels.of(at), content, at)));
  }

  private static boolean isVague(HostType type) {
    return !type.isKnown()
        || (type.is(JavaTypes.PAIR) && !(type.argument(0).isKnown() && type.argument(1).isKnown()));
  }

  private Value converted(Number number, HostType declared, Constant constant) {
    return switch (JavaTypes.unboxed(declared)) {
      case "int" -> new Constant(number.intValue(), constant.span());
      case "long" -> new Constant(number.longValue(), constant.span());
      case "float" -> new Constant(number.floatValue(), constant.span());
      case "double" -> new Constant(number.doubleValue(), constant.span());
      case "byte", "short", "char" -> unknown(declared, constant.span());
      default -> constant;
    };
  }
}
