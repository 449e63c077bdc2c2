package dev.arrestor.facts;

import dev.arrestor.facts.run.Caching;
import dev.arrestor.facts.schema.Tables;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Source;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.print.StepSummary;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How messages refer to the user's data. */
public final class Naming {
  private static final Pattern RECEIVER =
      Pattern.compile("(?<![\\w$])([a-z_][\\w$]*)\\s*\\.\\s*\\z");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?:\\A|[{}\\n])[\\w<>,.?\\t ]*?\\b(\\w+)\\s*=(?!=)[^{}]*\\z");
  private static final Pattern LAST_ARGUMENTS = Pattern.compile("\\([\\w.]*(?:\\(\\))?\\)\\s*;");
  private static final int LOOK_BACK = 120;
  private static final int LONGEST_STATEMENT = 600;

  private Naming() {}

  /**
   * The variable on which the method at {@code call} is called, or else where its rows are from.
   */
  public static String rows(Span call, Plan plan) {
    return receiver(call).orElseGet(() -> rows(plan));
  }

  /**
   * What a call caches: a view by its name, else the variable that it is called on or assigned to.
   */
  public static String cached(Facts facts, Event.Cache cache) {
    Span call = cache.site().span();
    Optional<String> name =
        Caching.isByName(cache)
            ? Caching.of(facts).views(cache).stream().map(view -> view.name().value()).findFirst()
            : receiver(call).or(() -> assignee(call));
    return name.orElseGet(() -> rows(cache.plan()));
  }

  /** The view or source that the plan's first input comes from. */
  public static String rows(Plan plan) {
    for (Plan at = plan; ; at = at.input()) {
      if (at.step() instanceof Step.View view) {
        return view.name().value();
      } else if (at.step() instanceof Step.Read read) {
        return at == plan ? source(read.source()) : "the data from " + source(read.source());
      } else if (at.inputs().isEmpty()) {
        return plan.isRdd() ? "the RDD" : "the Dataset";
      }
    }
  }

  /** What a step does, as a noun: {@code the join}. */
  public static String work(Plan plan) {
    Step step = plan.step();
    if (step instanceof Step.Join) {
      return "the join";
    } else if (step instanceof Step.Apply apply) {
      return "the " + apply.method();
    } else if (step instanceof Step.Read read) {
      return "the read of " + source(read.source());
    } else if (step instanceof Step.MicroBatch) {
      return "the read of each micro-batch";
    } else if (step instanceof Step.Distinct) {
      return "the removal of duplicates";
    } else if (step instanceof Step.Aggregate || step instanceof Step.Pivot) {
      return "the aggregation";
    } else if (!Steps.windows(step).isEmpty()) {
      return "the window function";
    }
    return Steps.runsUserCode(step) ? "the UDF" : "the " + StepSummary.of(plan).name();
  }

  private static Optional<String> receiver(Span call) {
    Matcher receiver = RECEIVER.matcher(before(call, LOOK_BACK));
    return !call.inSql() && receiver.find() ? Optional.of(receiver.group(1)) : Optional.empty();
  }

  /** The variable that takes the call's result, if the call ends an assignment. */
  private static Optional<String> assignee(Span call) {
    String text = call.file().text();
    String before = before(call, LONGEST_STATEMENT);
    Matcher target =
        ASSIGNMENT.matcher(before).region(before.lastIndexOf(';') + 1, before.length());
    return LAST_ARGUMENTS.matcher(text).region(call.end(), text.length()).lookingAt()
            && target.find()
            && !before.substring(target.regionStart(), target.start(1)).contains("\"")
        ? Optional.of(target.group(1))
        : Optional.empty();
  }

  private static String before(Span call, int length) {
    return call.file().text().substring(Math.max(0, call.start() - length), call.start());
  }

  private static String source(Source source) {
    Optional<Text> location = Tables.locations(source).stream().findFirst();
    if (source.label() != null || location.isEmpty()) {
      return source.describe();
    }
    if (location.get().flat().codePoints().anyMatch(Character::isLetterOrDigit)) {
      return location.get().toString();
    }
    return switch (source.storage()) {
      case JDBC -> "the JDBC table";
      case TABLE -> "the table";
      case FILES, OTHER ->
          "the " + Objects.requireNonNullElse(source.format(), "stored") + " input";
    };
  }
}
