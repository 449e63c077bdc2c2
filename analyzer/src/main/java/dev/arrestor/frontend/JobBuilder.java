package dev.arrestor.frontend;

import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.job.Job;
import dev.arrestor.model.job.Problem;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Sink;
import dev.arrestor.model.plan.Source;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Storage;
import dev.arrestor.model.plan.Udf;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.source.SourceFile;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The job that the front ends are building, and the catalog that they share while they do. */
public final class JobBuilder {
  private static final Pattern TABLE_COMMENT =
      Pattern.compile("(?://|--)\\s*arrestor:table\\s+(\\S+)");

  private final List<Plan> plans = new ArrayList<>();
  private final List<Event> events = new ArrayList<>();
  private final List<Expr> looseColumns = new ArrayList<>();
  private final Set<Problem> problems = new LinkedHashSet<>();
  private final Map<String, Udf> functions = new HashMap<>();
  private final Map<Plan, Integer> sessions = new HashMap<>();

  private Flow flow = Flow.ROOT;
  private int counter;

  public Flow flow() {
    return flow;
  }

  public void moveTo(Flow place) {
    flow = place;
  }

  /** A number that is unique within the job and grows with time. */
  public int nextId() {
    return ++counter;
  }

  public Site site(Span span) {
    return new Site(span, flow, nextId());
  }

  public Plan plan(Step step, Span span, Plan... inputs) {
    return plan(step, Plan.Api.DATASET, span, List.of(inputs));
  }

  public Plan plan(Step step, Plan.Api api, Span span, List<Plan> inputs) {
    Plan plan = new Plan(step, inputs, api, site(span));
    plans.add(plan);
    return plan;
  }

  /** A read, named by the {@code arrestor:table} comment on or above its statement, if any. */
  public Plan read(Source source, Plan.Api api, Span span) {
    String label =
        Stream.concat(flow.frames(Frame.Call.class).stream().map(Frame.Call::span), Stream.of(span))
            .flatMap(place -> tableComment(place).stream())
            .reduce((outer, inner) -> inner)
            .orElse(null);
    return plan(new Step.Read(source.labelled(label)), api, span, List.of());
  }

  public <E extends Event> E emit(E event) {
    events.add(event);
    if (event instanceof Event.UdfDefined defined && defined.udf().name() != null) {
      register(defined.udf().name(), defined.udf());
    }
    return event;
  }

  /** Notes a new table of which only the name is known. */
  public void createTable(Text name, Span span) {
    Sink layout = Sink.plain(Storage.TABLE, null, name, Sink.Mode.UNKNOWN);
    emit(new Event.TableCreated(site(span), Name.of(name), DataType.Struct.UNKNOWN, layout));
  }

  public void register(Name name, Udf udf) {
    functions.put(name.value().toLowerCase(Locale.ROOT), udf);
  }

  /** Corrects an event in the light of what followed it. */
  public void replace(Event old, Event corrected) {
    events.replaceAll(event -> event == old ? corrected : event);
  }

  /** Notes that a session other than the first made this plan. */
  public void noteSession(Plan plan, int session) {
    sessions.put(plan, session);
  }

  /** The session that a Dataset belongs to, which is that of its first source. */
  public int sessionOf(Plan plan) {
    Plan first = plan;
    while (!first.inputs().isEmpty() && !sessions.containsKey(first)) {
      first = first.input();
    }
    return first.step() instanceof Step.Read read
        ? read.source().session()
        : sessions.getOrDefault(first, 0);
  }

  /** The events so far, oldest first. */
  public List<Event> events() {
    return Collections.unmodifiableList(events);
  }

  public void loose(Expr column) {
    looseColumns.add(column);
  }

  public void problem(Span span, String message) {
    problems.add(new Problem(span.file().path(), "line " + span.line() + ": " + message));
  }

  public List<Problem> problems() {
    return List.copyOf(problems);
  }

  /** What a table name means here: the temp view that the job defined, or else a catalog table. */
  public Plan table(Text name, int session, Span span) {
    List<Plan> definitions = new ArrayList<>();
    boolean certain = false;
    boolean mayBeReplaced = false;
    String wanted = name.toString().replace("`", "");
    for (int i = events.size() - 1; i >= 0 && !certain; i--) {
      Event event = events.get(i);
      if (event instanceof Event.ViewCreated view
          && names(wanted, session, view.name(), view.global(), view.session())
          && !view.site().flow().excludes(flow)) {
        definitions.add(0, view.plan());
        certain = view.site().flow().isCertainGiven(flow);
      } else if (event instanceof Event.ViewDropped drop
          && names(wanted, session, drop.name(), drop.global(), drop.session())) {
        certain = drop.site().flow().isCertainGiven(flow);
      } else if (event instanceof Event.SqlText sql && sql.grammar() == Event.Grammar.STATEMENT) {
        mayBeReplaced |= sql.text().saysNothing();
      }
    }
    if (definitions.isEmpty()) {
      return read(Source.table(name, session), Plan.Api.DATASET, span);
    }
    if (mayBeReplaced) {
      definitions.add(
          plan(new Step.Unknown(Step.Gap.SQL, "unknown SQL may have replaced the view"), span));
    }
    Plan defined =
        definitions.size() == 1
            ? definitions.get(0)
            : plan(new Step.Choice(), Plan.Api.DATASET, span, definitions);
    return plan(
        new Step.View(new Name(wanted.substring(wanted.lastIndexOf('.') + 1), name.span())),
        span,
        defined);
  }

  /** A call by name: of a UDF that the job registered, or else of a built-in. */
  public Expr function(String name, List<Expr> arguments, boolean distinct, Span span) {
    String lower = name.toLowerCase(Locale.ROOT);
    Udf udf = functions.get(lower);
    return udf != null
        ? new Expr.UdfCall(udf, arguments, span)
        : new Expr.Call(lower, arguments, distinct, span);
  }

  /**
   * Takes back all that was built inside a trial run, which began when the id was {@code since}.
   */
  public void forget(Flow trial, int since) {
    forget(plans, Plan::site, trial, since);
    forget(events, Event::site, trial, since);
  }

  public boolean hasPlans() {
    return !plans.isEmpty();
  }

  public boolean isEmpty() {
    return plans.isEmpty() && events.isEmpty() && looseColumns.isEmpty();
  }

  public Job build(String name, Span span, boolean isMain) {
    List<Plan> all =
        Plan.lineage(plans).stream()
            .sorted(Comparator.comparingInt(plan -> plan.site().order()))
            .toList();
    return new Job(
        name, span, isMain, all, List.copyOf(events), looseColumns.stream().distinct().toList());
  }

  private static <T> void forget(List<T> all, Function<T, Site> site, Flow trial, int since) {
    int first = all.size();
    while (first > 0 && site.apply(all.get(first - 1)).order() > since) {
      first--;
    }
    all.subList(first, all.size()).removeIf(each -> site.apply(each).flow().isWithin(trial));
  }

  private static boolean names(String wanted, int session, Name view, boolean global, int owner) {
    return global
        ? wanted.equalsIgnoreCase("global_temp." + view.value())
        : session == owner && wanted.equalsIgnoreCase(view.value());
  }

  private Optional<String> tableComment(Span place) {
    SourceFile file = place.file();
    if (!file.hasDirectives()) {
      return Optional.empty();
    }
    int first = place.line();
    while (first > 1 && place.line() - first < 20 && !endsStatement(file.lineText(first - 1))) {
      first--;
    }
    for (int line = place.line(); line >= first; line--) {
      Matcher comment = TABLE_COMMENT.matcher(file.lineText(line));
      if (comment.find()) {
        return Optional.of(comment.group(1));
      }
    }
    return Optional.empty();
  }

  private static boolean endsStatement(String line) {
    int comment = line.indexOf(" //");
    String code = (comment < 0 ? line : line.substring(0, comment)).strip();
    return code.endsWith(";") || code.endsWith("{") || code.endsWith("}");
  }
}
