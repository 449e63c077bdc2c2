package dev.arrestor.frontend.java.spark;

import dev.arrestor.frontend.java.api.Receiver;
import dev.arrestor.frontend.java.api.SparkApi;
import dev.arrestor.frontend.java.value.Instance;
import dev.arrestor.frontend.java.value.Invocation;
import dev.arrestor.frontend.java.value.JavaTypes;
import dev.arrestor.frontend.java.value.Labels;
import dev.arrestor.frontend.java.value.Machine;
import dev.arrestor.frontend.java.value.Mutable;
import dev.arrestor.frontend.java.value.SparkValue.Column;
import dev.arrestor.frontend.java.value.SparkValue.Data;
import dev.arrestor.frontend.java.value.SparkValue.SqlType;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Constant;
import dev.arrestor.frontend.java.value.Value.Entries;
import dev.arrestor.frontend.java.value.Value.Items;
import dev.arrestor.frontend.java.value.Value.Lambda;
import dev.arrestor.frontend.java.value.Value.Str;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.DataType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of Spark's methods as the parts of the model that they stand for. */
final class Arguments {
  private static final int MAX_EXPRESSION = 5_000;

  private final Machine machine;
  private final IdentityHashMap<Expr, Integer> sizes = new IdentityHashMap<>();

  Arguments(Machine machine) {
    this.machine = machine;
  }

  /** The expression as a Column. One that has grown past the limit, as a tree, is unknown. */
  Column value(Expr expr) {
    return new Column(size(expr) > MAX_EXPRESSION ? Expr.Unknown.at(expr.span()) : expr);
  }

  /** A Column, or a string that names one. */
  Expr column(Value value, Span at) {
    return value instanceof Str name ? named(name.text(), null) : other(value, at);
  }

  /** A Column, or any other value as a literal. */
  Expr literal(Value value, Span at) {
    if (value instanceof Str string) {
      Text text = string.text();
      return text.isKnown()
          ? Expr.Literal.of(text.flat(), text.span())
          : new Expr.UnknownValue(DataType.Atomic.STRING, Labels.of(at), at);
    } else if (value instanceof Constant constant) {
      return Expr.Literal.of(
          constant.value() instanceof Character letter ? letter.toString() : constant.value(),
          constant.span().isWritten() ? constant.span() : at);
    } else if (value instanceof Mutable collection
        && !collection.type().isArray()
        && collection.type().name().startsWith("java.util.")
        && collection.content() instanceof Items) {
      return new Expr.HostCollection(collection.type(), at);
    }
    boolean mayBeColumn =
        Values.options(value).stream()
                .anyMatch(option -> option instanceof Column || option instanceof Items)
            || value.type().is("java.lang.Object");
    return mayBeColumn
        ? other(value, at)
        : new Expr.UnknownValue(JavaTypes.sparkType(value.type()), Labels.of(at), at);
  }

  /** Varargs, an array or a list of Columns or names. */
  List<Expr> columns(Invocation call, int from) {
    return each(call, from, this::column);
  }

  /** The same, where a dot or backtick is part of the name. */
  List<Expr> plainNames(Invocation call, int from) {
    return each(
        call,
        from,
        (value, at) ->
            value instanceof Str name
                ? new Expr.Column(List.of(name.text().toString()), null, name.text().span())
                : other(value, at));
  }

  /** Varargs, an array or a list of strings. An unknown number of them is one unknown name. */
  List<Name> names(List<Value> given, Span at) {
    return spread(given, at).stream().map(value -> name(value, at)).toList();
  }

  Name name(Value value, Span at) {
    return Name.of(
        value instanceof Str string
            ? string.text()
            : machine.values().hole(Text.Content.ANY, at).text());
  }

  Text text(Value value) {
    return machine.values().text(value);
  }

  List<Expr> each(Invocation call, int from, BiFunction<Value, Span, Expr> convert) {
    List<Expr> all = new ArrayList<>();
    for (int i = from; i < call.count(); i++) {
      Span at = call.spanOf(i);
      boolean mayBeArray =
          i == call.count() - 1
              && call.argument(i) instanceof Unknown
              && !call.argument(i).type().isKnown();
      for (Value value :
          mayBeArray
              ? List.<Value>of(Items.any(Values.NULL))
              : spread(List.of(call.argument(i)), at)) {
        all.add(value instanceof Items ? new Expr.UnknownList(at) : convert.apply(value, at));
      }
    }
    return all;
  }

  /**
   * The values with arrays and lists opened. Incomplete items stand for any number of further ones.
   */
  List<Value> spread(List<Value> given, Span at) {
    List<Value> all = new ArrayList<>();
    for (Value value : given) {
      if (Values.options(value).stream()
          .anyMatch(
              option -> option instanceof Mutable mutable && mutable.content() instanceof Items)) {
        Items items = machine.values().items(value, at);
        all.addAll(items.known());
        if (!items.complete()) {
          all.add(items);
        }
      } else {
        all.add(value);
      }
    }
    return all;
  }

  Plan plan(Value value, Plan.Api api, Span at) {
    return data(value, api, at).plan();
  }

  Data data(Value value, Plan.Api api, Span at) {
    if (value instanceof Data data) {
      return data;
    }
    machine.values().escaping().share(value, at);
    return (Data)
        machine
            .values()
            .unknown(SparkApi.type(api == Plan.Api.RDD ? Receiver.RDD : Receiver.DATASET), at);
  }

  /** A type, or its DDL. */
  DataType type(Value value, Span at) {
    if (value instanceof Str ddl) {
      return machine.sql().schema(ddl.text(), at);
    }
    return value instanceof SqlType type ? type.dataType() : DataType.Atomic.UNKNOWN;
  }

  DataType.Struct schema(Value value, Span at) {
    return type(value, at) instanceof DataType.Struct struct ? struct : DataType.Struct.UNKNOWN;
  }

  static Entries entries(Value value) {
    return value instanceof Mutable map && map.content() instanceof Entries entries
        ? entries
        : Entries.UNKNOWN;
  }

  static boolean isFunction(Value value) {
    return value instanceof Lambda
        || value instanceof Instance
        || SparkApi.isFunctionInterface(value.type().name());
  }

  /** A column's name as {@code col} reads it: dots separate parts, and backticks quote them. */
  static Expr named(Text name, @Nullable Plan boundTo) {
    String text = name.toString();
    List<String> path = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    boolean quoted = false;
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (letter == '`' && !(quoted && text.startsWith("``", i))) {
        quoted = !quoted;
      } else if (letter == '.' && !quoted) {
        path.add(part.toString());
        part.setLength(0);
      } else {
        part.append(letter);
        i += letter == '`' ? 1 : 0;
      }
    }
    if (text.equals("*") || text.endsWith(".*")) {
      return new Expr.Star(List.copyOf(path), boundTo, name.span());
    }
    path.add(part.toString());
    return new Expr.Column(List.copyOf(path), boundTo, name.span());
  }

  private Expr other(Value value, Span at) {
    List<Value> options = Values.options(value);
    if (options.size() == 1 && options.get(0) instanceof Column column) {
      return column.expr();
    }
    options.forEach(option -> machine.values().escaping().share(option, at));
    return Expr.Unknown.at(at);
  }

  private int size(Expr expr) {
    Integer known = sizes.get(expr);
    if (known != null) {
      return known;
    }
    int size = 1;
    for (Expr child : expr.children()) {
      size = Math.min(size + size(child), MAX_EXPRESSION + 1);
    }
    sizes.put(expr, size);
    return size;
  }
}
