package dev.arrestor.facts.mismatch;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.rule.Severity;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Whether code that doesn't fit a schema is a fault, or is kept from running, or expects to fail.
 */
public final class Certainty {
  /** The defaults of settings under which names or positions mean something else. */
  private static final Map<String, String> NAME_SETTINGS =
      Map.of(
          "spark.sql.caseSensitive",
          "false",
          "spark.sql.parser.quotedRegexColumnNames",
          "false",
          "spark.sql.retainGroupColumns",
          "true");

  private final Facts facts;

  private Certainty(Facts facts) {
    this.facts = facts;
  }

  public static Certainty of(Facts facts) {
    return facts.shared(Certainty.class, Certainty::new);
  }

  /** How grave it is that Spark rejects the plan; empty if the code has provided for that. */
  public Optional<Severity> of(Plan plan) {
    return of(plan, plan.site());
  }

  /** The same for something that is done with the plan at {@code site}, such as a write. */
  public Optional<Severity> of(Plan plan, Site site) {
    if (isGuarded(site)) {
      return Optional.empty();
    }
    Optional<Frame.Try> attempt = site.flow().innermost(Frame.Try.class);
    if (attempt.isEmpty()) {
      return Optional.of(changesNameRules() ? Severity.WARNING : Severity.ERROR);
    }
    if (hasFallback(attempt.get()) || !runsWithin(attempt.get(), plan)) {
      return Optional.empty();
    }
    // A try around the whole pipeline only reports failure. A narrower one may expect it.
    boolean whole = plan.lineage().stream().allMatch(each -> isWithin(each.site(), attempt.get()));
    return Optional.of(whole ? Severity.ERROR : Severity.WARNING);
  }

  /** Whether a test of some schema, or another value's alternative, may keep this from running. */
  public boolean isGuarded(Site site) {
    Flow flow = site.flow();
    if (flow.isIn(Frame.Speculative.class)) {
      return true;
    }
    boolean decided =
        flow.isIn(Frame.Branch.class) || flow.isIn(Frame.Past.class) || flow.isConditional();
    return decided
        && facts.job().events().stream()
            .filter(
                event -> event instanceof Event.SchemaInspected || event instanceof Event.Escape)
            .anyMatch(event -> event.site().mayPrecede(site) && event.site().flow() != flow);
  }

  private boolean changesNameRules() {
    return facts.events(Event.Setting.class).stream()
        .anyMatch(
            set ->
                NAME_SETTINGS.containsKey(set.key().flat())
                    && !set.value().flat().equalsIgnoreCase(NAME_SETTINGS.get(set.key().flat())));
  }

  /** Whether a handler around this place does the work in another way. */
  boolean hasFallback(Site site) {
    return site.flow().frames(Frame.Try.class).stream().anyMatch(this::hasFallback);
  }

  private boolean hasFallback(Frame.Try attempt) {
    Frame.Catch handler = new Frame.Catch(attempt.id());
    return Stream.concat(
            facts.job().plans().stream().map(Plan::site),
            facts.job().events().stream()
                .filter(
                    event -> event instanceof Event.Run || event instanceof Event.EncoderCreated)
                .map(Event::site))
        .anyMatch(site -> site.flow().frames(Frame.Catch.class).contains(handler));
  }

  private boolean runsWithin(Frame.Try attempt, Plan plan) {
    List<Plan> run =
        facts.events(Event.Run.class).stream()
            .filter(each -> isWithin(each.site(), attempt))
            .map(Event.Run::plan)
            .toList();
    return Plan.lineage(run).contains(plan);
  }

  private static boolean isWithin(Site site, Frame.Try attempt) {
    return site.flow().frames(Frame.Try.class).contains(attempt);
  }
}
