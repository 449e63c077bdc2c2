package dev.arrestor.facts.mismatch;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.schema.Schema;
import dev.arrestor.facts.schema.Schemas;
import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.type.DataType;
import dev.arrestor.model.type.Encoder;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The reads of rows that must fit their plan's schema. */
public final class RowReads {
  private RowReads() {}

  public static List<Event.RowRead> unguarded(Facts facts) {
    List<Event.RowRead> all = facts.events(Event.RowRead.class);
    return all.stream()
        .filter(read -> !holdsWholeRows(Schemas.of(facts).output(read.plan())))
        .filter(read -> all.stream().noneMatch(other -> mayDecide(other, read)))
        .toList();
  }

  public static boolean isOutOfRange(Event.RowRead read, Schema schema) {
    return key(read) instanceof Integer index
        && schema.width().isPresent()
        && (index < 0 || index >= schema.width().getAsInt());
  }

  /** Kryo keeps each row, with a schema of its own, in one column of bytes. */
  private static boolean holdsWholeRows(Schema schema) {
    return schema.columns().size() == 1
        && Beans.encoder(schema.columns().get(0).origin().plan()).orElse(null)
            instanceof Encoder.Single single
        && single.type() == DataType.Atomic.BINARY;
  }

  /** A branch after a look at the same value may test its class, as may one between getters. */
  private static boolean mayDecide(Event.RowRead look, Event.RowRead read) {
    if (look.plan() != read.plan() || !Objects.equals(key(look), key(read))) {
      return false;
    }
    Flow flow = read.site().flow();
    boolean tested =
        look.getter().equals("get")
            && look.site().mayPrecede(read.site())
            && !flow.isCertainGiven(look.site().flow());
    return tested || (!look.getter().equals(read.getter()) && flow.excludes(look.site().flow()));
  }

  private static @Nullable Object key(Event.RowRead read) {
    return read.key() instanceof Expr.Literal literal ? literal.value() : null;
  }
}
