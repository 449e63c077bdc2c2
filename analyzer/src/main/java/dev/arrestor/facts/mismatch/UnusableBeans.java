package dev.arrestor.facts.mismatch;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.Encoder;
import dev.arrestor.model.type.HostClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The classes that can't serve as the beans that a job uses them as. */
public final class UnusableBeans {
  /**
   * One such use.
   *
   * @param span where its encoder is made
   * @param decoding a plan whose rows Spark fails to turn into its objects
   * @param certain false if the failing step is built but never run
   */
  public record Unusable(Span span, Site use, String reason, Plan decoding, boolean certain) {}

  private static final String ROW = "org.apache.spark.sql.Row";

  private final Facts facts;
  private final Beans beans;

  private UnusableBeans(Facts facts) {
    this.facts = facts;
    this.beans = Beans.of(facts);
  }

  /** Every class that can be no bean at all, and every other that is decoded and can't be. */
  public static List<Unusable> all(Facts facts) {
    UnusableBeans finder = new UnusableBeans(facts);
    List<Unusable> found = new ArrayList<>();
    for (Event.EncoderCreated made : facts.events(Event.EncoderCreated.class)) {
      if (made.encoder() instanceof Encoder.Bean bean) {
        finder.noBean(bean, made.site()).ifPresent(found::add);
      }
    }
    for (Plan plan : facts.job().plans()) {
      if (Beans.encoder(plan).orElse(null) instanceof Encoder.Bean bean) {
        (yieldsRows(plan) ? finder.noBean(bean, plan.site()) : finder.undecodable(plan, bean))
            .ifPresent(found::add);
      }
    }
    return found;
  }

  /** {@code createDataFrame} takes a bean class with no encoder in sight, and yields rows. */
  private static boolean yieldsRows(Plan plan) {
    return plan.span().text().equals("createDataFrame");
  }

  private Optional<Unusable> noBean(Encoder.Bean encoder, Site site) {
    Plan rows = new Plan(new Step.Range(1L), List.of(), Plan.Api.DATASET, Site.NONE);
    return wrongKind(encoder)
        .filter(unused -> !(isInterface(encoder) && Certainty.of(facts).hasFallback(site)))
        .map(
            kind ->
                new Unusable(
                    site.span(),
                    site,
                    encoder.type().simpleName() + " is " + kind,
                    decoding(rows, encoder, site),
                    true));
  }

  private Optional<String> wrongKind(Encoder.Bean encoder) {
    if (isInterface(encoder) && facts.environment().mayBeAtLeast(3, 5)) {
      return Optional.of("an interface, for which Spark refuses to make a bean encoder");
    }
    return beans
        .find(encoder)
        .filter(bean -> bean.kind() == HostClass.Kind.RECORD && bean.properties().isEmpty())
        .map(bean -> "a record, in which a bean encoder finds no columns");
  }

  private boolean isInterface(Encoder.Bean encoder) {
    return encoder.type().is(ROW)
        || beans.find(encoder).filter(bean -> bean.kind() == HostClass.Kind.INTERFACE).isPresent();
  }

  private Optional<Unusable> undecodable(Plan typed, Encoder.Bean encoder) {
    Optional<String> obstacle =
        wrongKind(encoder).isPresent() ? Optional.empty() : obstacle(encoder);
    if (obstacle.isEmpty()) {
      return Optional.empty();
    }
    String reason = "Spark can't create objects of " + obstacle.get();
    Plan decoding = decoding(typed, encoder, typed.site());
    return Decodings.of(facts)
        .first(typed, encoder.type())
        .map(use -> new Unusable(encoder.span(), use.site(), reason, decoding, use.runs()));
  }

  private static Plan decoding(Plan rows, Encoder encoder, Site site) {
    return rows.step() instanceof Step.As
        ? rows
        : new Plan(new Step.As(encoder), List.of(rows), Plan.Api.DATASET, site);
  }

  /** Why Spark can't make objects of the class, or of one that it holds, as a sentence's end. */
  private Optional<String> obstacle(Encoder.Bean encoder) {
    if (isInterface(encoder)) {
      return Optional.of(encoder.type().simpleName() + ", since it is an interface");
    }
    return beans.find(encoder).stream()
        .flatMap(this::withHeld)
        .flatMap(
            each ->
                ownObstacle(each).map(reason -> Beans.name(each) + ", since " + reason).stream())
        .findFirst();
  }

  private Stream<HostClass> withHeld(HostClass bean) {
    return Stream.concat(
        Stream.of(bean),
        Beans.decoded(bean).stream().flatMap(property -> beans.held(property.type()).stream()));
  }

  private static Optional<String> ownObstacle(HostClass bean) {
    if (bean.kind() != HostClass.Kind.CLASS) {
      return Optional.empty();
    } else if (!bean.has(HostClass.Quality.PUBLIC)) {
      return Optional.of("it is not public");
    } else if (bean.has(HostClass.Quality.INNER)) {
      return Optional.of("it is an inner class that is not static");
    } else if (bean.has(HostClass.Quality.ABSTRACT)) {
      return Optional.of("it is abstract");
    }
    return bean.has(HostClass.Quality.NO_ARGUMENT_CONSTRUCTOR)
        ? Optional.empty()
        : Optional.of("it has no public constructor without arguments");
  }
}
