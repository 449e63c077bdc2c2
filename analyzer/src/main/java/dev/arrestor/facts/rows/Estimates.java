package dev.arrestor.facts.rows;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Naming;
import dev.arrestor.facts.PlanMemo;
import dev.arrestor.facts.Steps;
import dev.arrestor.facts.run.Evaluations;
import dev.arrestor.facts.schema.Schemas;
import dev.arrestor.facts.schema.Side;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.JoinType;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Storage;
import dev.arrestor.model.plan.Trait;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** What Spark's planner takes each plan's size to be, before it has run any of it. */
public final class Estimates {
  /** Spark estimates at least {@code bytes}, because of the leaf {@code from}. */
  public record Estimate(long bytes, Plan from) {
    /** Whether Spark has no size for it at all, as for JDBC and RDDs. */
    public boolean isBlind() {
      return bytes == Long.MAX_VALUE;
    }
  }

  /** A projection of unknown columns is taken to keep at least this share of a row. */
  private static final double NARROWEST = 0.01;

  private final Facts facts;
  private final Site planned;
  private final PlanMemo<Estimate> estimates = new PlanMemo<>(this::findEstimate);

  private Estimates(Facts facts, Site planned) {
    this.facts = facts;
    this.planned = planned;
  }

  /** Why Spark's first plan for the join would not broadcast this side; empty if it may. */
  static Optional<String> whyNotBroadcast(Facts facts, Plan join, Side side) {
    Site planned =
        Evaluations.of(facts).computing(join).stream()
            .map(Event.Run::site)
            .findFirst()
            .orElse(join.site());
    Optional<Long> threshold = Sizes.of(facts).broadcastThreshold(planned);
    if (threshold.isEmpty()) {
      return Optional.empty();
    }
    if (threshold.get() < 0) {
      return Optional.of("automatic broadcasts are switched off");
    }
    Estimate estimate = at(facts, planned).get(side.of(join));
    if (estimate.isBlind()) {
      return Optional.of(
          "Spark can't tell the size of "
              + (estimate.from().inputs().isEmpty() ? "a JDBC table" : "an RDD"));
    }
    return estimate.bytes() > threshold.get()
        ? Optional.of("Spark goes by the size of " + Naming.rows(estimate.from()))
        : Optional.empty();
  }

  /** For a query that is planned at {@code site}, when some caches may be filled. */
  public static Estimates at(Facts facts, Site site) {
    return new Estimates(facts, site);
  }

  /** Zero bytes wherever Spark may know better than the code shows. */
  public Estimate get(Plan plan) {
    return estimates.get(plan);
  }

  private Estimate findEstimate(Plan plan) {
    Step step = plan.step();
    Estimate unknown = new Estimate(0, plan);

    if (Evaluations.of(facts).isFilled(plan, planned)) {
      return unknown;
    } else if (step instanceof Step.FromRdd
        || (step instanceof Step.Read read && read.source().storage() == Storage.JDBC)) {
      return new Estimate(Long.MAX_VALUE, plan);
    } else if (plan.inputs().isEmpty()) {
      return new Estimate(Sizes.of(facts).stored(plan).orElse(0), plan);
    } else if (step instanceof Step.Limit
        || step instanceof Step.Unknown
        || step instanceof Step.Carried
        || step instanceof Step.MicroBatch
        || Steps.aggregatesAll(step)
        || (step instanceof Step.Apply apply
            && (apply.has(Trait.SUMMARISES) || apply.method().startsWith("sample")))) {
      return unknown;
    }
    Stream<Estimate> inputs = plan.inputs().stream().map(this::get);
    Comparator<Estimate> bySize = Comparator.comparingLong(Estimate::bytes);
    if (step instanceof Step.Choice
        || (step instanceof Step.SetOperation set && set.kind() == Step.SetKind.INTERSECT)) {
      return inputs.min(bySize).orElseThrow();
    } else if (Steps.isUnionAll(step)
        || (step instanceof Step.Join join
            && join.type() != JoinType.SEMI
            && join.type() != JoinType.ANTI)) {
      return inputs.max(bySize).orElseThrow();
    }
    Estimate input = get(plan.input());
    boolean narrows =
        step instanceof Step.Project || step instanceof Step.Aggregate || step instanceof Step.Drop;
    return narrows && input.bytes() > 0 && !input.isBlind()
        ? new Estimate(
            (long) (input.bytes() * RowWidths.share(Schemas.of(facts), plan).orElse(NARROWEST)),
            input.from())
        : input;
  }
}
