package dev.arrestor.model.job;

import dev.arrestor.model.flow.Site;
import dev.arrestor.model.plan.Closure;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Sink;
import dev.arrestor.model.plan.Trait;
import dev.arrestor.model.plan.Udf;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.DataType;
import dev.arrestor.model.type.Encoder;
import dev.arrestor.model.type.HostType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Something that a job does, other than building a plan. */
public sealed interface Event
    permits Event.Run,
        Event.CountUse,
        Event.Cache,
        Event.Uncache,
        Event.Escape,
        Event.Feedback,
        Event.LoopLeft,
        Event.ViewCreated,
        Event.ViewDropped,
        Event.NamespaceChosen,
        Event.TableCreated,
        Event.Setting,
        Event.SessionStarted,
        Event.UdfDefined,
        Event.EncoderCreated,
        Event.Discarded,
        Event.SqlText,
        Event.Keyword,
        Event.RowRead,
        Event.RowsGiven,
        Event.WriterOpened,
        Event.SchemaInspected,
        Event.ColumnsNamed,
        ClosureEvent {
  Site site();

  /** Makes Spark compute a plan. */
  sealed interface Run extends Event {
    Plan plan();
  }

  /**
   * An action other than a write.
   *
   * @param guards what tests of counts have established on the way here
   */
  record Action(
      Site site,
      Plan plan,
      String method,
      Set<Trait> traits,
      List<Closure> closures,
      List<RowGuard> guards)
      implements Run {
    public boolean has(Trait trait) {
      return traits.contains(trait);
    }
  }

  /** A count of {@code plan} was compared with a limit, known or not, and did not exceed it. */
  record RowGuard(Plan plan, @Nullable Long atMost) {}

  /** Sits on the call that writes or starts the stream. */
  record Write(Site site, Plan plan, Sink sink, List<Closure> closures) implements Run {}

  /** {@code write()}, {@code writeTo()} or {@code writeStream()}. */
  record WriterOpened(Site site, Plan plan, boolean streaming) implements Event {}

  /** One use of the number of rows that an action found. It sits on the whole using expression. */
  record CountUse(Site site, Action count, Usage usage) implements Event {}

  enum Usage {
    /** A comparison that is true exactly when there are no rows. */
    IS_EMPTY,
    IS_NOT_EMPTY,
    /** A comparison that tells one fetched row from several. */
    IS_SINGLE,
    /** Put into a string, whose own uses follow. */
    FORMATTED,
    /** Given to a logger, as it is or in a string. */
    LOGGED,
    /** Anything else, including what is out of sight. */
    NUMBER
  }

  /**
   * {@code cache} and {@code persist} mark the plan itself. An eager {@code CACHE TABLE} is
   * followed by an action.
   *
   * @param level the {@code StorageLevel}'s name; null for the default, empty if unknown
   */
  record Cache(Site site, Plan plan, @Nullable String level) implements Event {}

  /** {@code plan} is null for {@code clearCache}. */
  record Uncache(Site site, @Nullable Plan plan) implements Event {}

  /** The plan goes out of sight: to the job's caller, a field or unknown code. */
  record Escape(Site site, Plan plan) implements Event {}

  /**
   * A round of a loop that is not unrolled turns {@code carried} into {@code result} for the next.
   */
  record Feedback(Site site, Plan carried, Plan result) implements Event {}

  /** A {@code break} or {@code return} here ends the loop with this id. */
  record LoopLeft(Site site, int loop) implements Event {}

  /** The code looks at the columns of a Dataset or row, so a later branch may depend on them. */
  record SchemaInspected(Site site, @Nullable Plan plan) implements Event {}

  /** A call that builds no step, such as {@code stat().corr}, needs these columns of the plan. */
  record ColumnsNamed(Site site, Plan plan, List<Name> names) implements Event {}

  record ViewCreated(Site site, Name name, Plan plan, boolean global, int session)
      implements Event {}

  record ViewDropped(Site site, Name name, boolean global, int session) implements Event {}

  /** The session's current catalog, or else its current database, changes. */
  record NamespaceChosen(Site site, boolean catalog) implements Event {}

  /** {@code CREATE TABLE} with a column list, in the table's order: partition columns come last. */
  record TableCreated(Site site, Name name, DataType.Struct schema, Sink layout) implements Event {}

  /**
   * A configuration key is set. {@code master} and {@code appName} set their keys too. A key that
   * is not wholly known may be any key.
   */
  record Setting(Site site, Text key, Text value, Via via) implements Event {}

  enum Via {
    BUILDER,
    SPARK_CONF,
    /** {@code setIfMissing}. */
    FALLBACK,
    /** {@code conf().set}, or SQL's {@code SET}. */
    RUNNING_SESSION,
    /** The copy that {@code getConf()} returns, unless it then configures another context. */
    CONF_COPY
  }

  /** The job builds a session or context here, so its settings are in sight. */
  record SessionStarted(Site site) implements Event {}

  record UdfDefined(Site site, Udf udf) implements Event {}

  record EncoderCreated(Site site, Encoder encoder) implements Event {}

  /**
   * A statement builds a value and drops it. Sits on the statement's last call.
   *
   * @param plan null for a Column or a window
   * @param helper whether the call is to a method of the project that does nothing else
   */
  record Discarded(Site site, String method, String type, @Nullable Plan plan, boolean helper)
      implements Event {}

  /** Text that Spark parses. {@code error} is set only for a true syntax error in known text. */
  record SqlText(Site site, Text text, Grammar grammar, @Nullable SyntaxError error)
      implements Event {}

  enum Grammar {
    STATEMENT,
    EXPRESSION,
    SCHEMA,
    TYPE
  }

  record SyntaxError(Span span, String message) {}

  /** A string that must be one of a few words. */
  record Keyword(Site site, Vocabulary vocabulary, Text word) implements Event {}

  enum Vocabulary {
    JOIN_TYPE,
    SAVE_MODE,
    OUTPUT_MODE,
    CAST_TYPE
  }

  /**
   * A getter on a {@code Row} of {@code plan}.
   *
   * @param key a literal index or name, or an unknown value
   * @param expected the type that the code gives a {@code getAs} or {@code get} result
   * @param value the id that the result has as a hole in text
   */
  record RowRead(Site site, Plan plan, String getter, Expr key, HostType expected, int value)
      implements Event {}

  /**
   * A row made by {@code RowFactory.create}, at {@code site}, is given to Spark with a schema at
   * {@code use}.
   */
  record RowsGiven(
      Site site, List<RowValue> values, DataType.Struct schema, Carrier carrier, Span use)
      implements Event {}

  /** {@code type} is exact or unknown, and is named {@code null} for a null. */
  record RowValue(HostType type, Span span) {}

  enum Carrier {
    LIST,
    RDD,
    ENCODER,
    UDF
  }
}
