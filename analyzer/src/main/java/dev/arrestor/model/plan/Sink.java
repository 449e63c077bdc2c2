package dev.arrestor.model.plan;

import dev.arrestor.model.source.Name;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a write goes, and how.
 *
 * @param format in lower case; null if unknown. A stream's may be {@code foreachbatch} or {@code
 *     foreach}
 * @param target the path or the table's name
 * @param byPosition whether columns are matched by position, as {@code insertInto} and {@code
 *     INSERT} do
 * @param staticPartitions the columns that a {@code PARTITION (day = ...)} clause fixes
 * @param outputMode a stream's, in lower case; null for a batch write, empty if unknown
 */
public record Sink(
    Storage storage,
    @Nullable String format,
    @Nullable Text target,
    Mode mode,
    Options options,
    boolean byPosition,
    List<Expr> partitionBy,
    List<Name> staticPartitions,
    @Nullable Buckets buckets,
    @Nullable String outputMode)
    implements Serializable {

  /** The format of a {@code foreachBatch} that only brings rows into the driver's memory. */
  public static final String COLLECTS_BATCHES = "collecting foreachbatch";

  public enum Mode {
    ERROR_IF_EXISTS,
    APPEND,
    OVERWRITE,
    IGNORE,
    UNKNOWN;

    /** Accepts every spelling that Spark does. */
    public static Optional<Mode> parse(String spelling) {
      return Optional.ofNullable(
          switch (spelling.toLowerCase(Locale.ROOT)) {
            case "error", "errorifexists", "default" -> ERROR_IF_EXISTS;
            case "append" -> APPEND;
            case "overwrite" -> OVERWRITE;
            case "ignore" -> IGNORE;
            default -> null;
          });
    }
  }

  public record Buckets(@Nullable Long count, List<Name> columns, Span span)
      implements Serializable {}

  /** A batch write with no options, partitions or buckets. */
  public static Sink plain(
      Storage storage, @Nullable String format, @Nullable Text target, Mode mode) {
    return new Sink(
        storage, format, target, mode, Options.NONE, false, List.of(), List.of(), null, null);
  }

  public boolean streaming() {
    return outputMode != null;
  }
}
