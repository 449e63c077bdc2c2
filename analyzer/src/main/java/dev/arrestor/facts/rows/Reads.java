package dev.arrestor.facts.rows;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.schema.Tables;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.job.Job;
import dev.arrestor.model.job.Program;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Sink;
import dev.arrestor.model.plan.Source;
import dev.arrestor.model.plan.Storage;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.source.SourceFile;
import dev.arrestor.model.source.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a source holds, as far as its description tells. */
public final class Reads {
  /**
   * The temp views that any job creates.
   *
   * @param names in lower case
   * @param computedIn the files that create one under a name that is not known
   */
  private record Views(Set<String> names, Set<SourceFile> computedIn) {}

  private static final Pattern NARROWING_SQL =
      Pattern.compile(
          "(?i)\\b(?:limit|top|fetch|rownum|distinct|group\\s+by|count|sum|min|max|avg)\\b"
              + "|\\b(\\d)\\s*=\\s*(?!\\1)\\d\\b");

  /** The schemas in which a database describes itself. */
  private static final Pattern METADATA =
      Pattern.compile(
          "(?i)\\b(?:information_schema|pg_catalog|syscat|sysibm|sys)[`\"\\]]?\\.|\\bsqlite_master\\b");

  private Reads() {}

  /**
   * Whether its rows are stored data in bulk. They may not be in metadata, in a query that a
   * database answers, * or in a table that is really a view which other code has made.
   */
  static boolean isWholeData(Facts facts, Source source) {
    if (source.streaming()) {
      return false;
    }
    if (Tables.of(facts).match(source).isPresent()) {
      return true;
    }
    List<Text> names =
        source.options().get("query").map(List::of).orElseGet(() -> Tables.locations(source));
    if (source.storage() != Storage.FILES
        && names.stream().anyMatch(name -> METADATA.matcher(name.flat()).find())) {
      return false;
    }
    return switch (source.storage()) {
      case FILES -> true;
      case TABLE -> !mayBeView(facts, source);
      case JDBC, OTHER ->
          names.stream()
              .noneMatch(name -> mayNarrow(name, source.options().get("query").isPresent()));
    };
  }

  /**
   * Whether it names a table that may really be a view, made by code that this job does not show.
   */
  public static boolean mayBeView(Facts facts, Source source) {
    return source.storage() == Storage.TABLE
        && source.locations().stream().anyMatch(name -> mayBeView(facts, name));
  }

  /** Whether the write may change what the source holds. */
  public static boolean isTargetOf(Source source, Sink sink) {
    Text target = sink.options().get("dbtable").orElse(sink.target());
    return target != null && Tables.locations(source).stream().anyMatch(target::sameValue);
  }

  /** The job's earlier writes to what it reads here. */
  static List<Event.Write> writesBefore(Facts facts, Plan read, Source source) {
    return facts.events(Event.Write.class).stream()
        .filter(write -> write.site().mayPrecede(read.site()) && isTargetOf(source, write.sink()))
        .toList();
  }

  private static boolean mayNarrow(Text name, boolean isQuery) {
    String text = name.flat().strip();
    boolean query = isQuery || text.startsWith("(");
    return query && (NARROWING_SQL.matcher(text).find() || !text.matches("(?is).*\\bfrom\\b.*"));
  }

  private static boolean mayBeView(Facts facts, Text name) {
    String text = name.toString().toLowerCase(Locale.ROOT).replaceFirst("^global_temp\\.", "");
    if (text.contains(".")) {
      return false;
    }
    Views views = facts.sharedByAllJobs(Views.class, Reads::views);
    if (name.isKnown()) {
      return views.names().contains(text);
    }

    return facts.events(Event.ViewCreated.class).stream()
            .map(view -> view.name().value().toLowerCase(Locale.ROOT))
            .anyMatch(view -> !Name.isKnown(view) || Name.fits(view, text))
        || views.computedIn().contains(facts.job().span().file());
  }

  private static Views views(Program program) {
    Set<String> names = new HashSet<>();
    Set<SourceFile> computedIn = new HashSet<>();
    for (Job job : program.jobs()) {
      for (Event.ViewCreated view : job.events(Event.ViewCreated.class)) {
        names.add(view.name().value().toLowerCase(Locale.ROOT));
        if (!view.name().isKnown()) {
          computedIn.add(view.site().span().file());
        }
      }
      for (Event.Write write : job.events(Event.Write.class)) {
        // The memory sink makes a view that is named after its query.
        write
            .sink()
            .options()
            .get("queryName")
            .ifPresent(name -> names.add(name.flat().toLowerCase(Locale.ROOT)));
      }
    }
    return new Views(names, computedIn);
  }
}
