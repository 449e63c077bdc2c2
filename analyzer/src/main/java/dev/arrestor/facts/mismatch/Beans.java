package dev.arrestor.facts.mismatch;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.type.Encoder;
import dev.arrestor.model.type.HostClass;
import dev.arrestor.model.type.HostType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The project's classes that a job uses as beans. */
public final class Beans {
  private final Facts facts;

  private Beans(Facts facts) {
    this.facts = facts;
  }

  public static Beans of(Facts facts) {
    return facts.shared(Beans.class, Beans::new);
  }

  public Optional<HostClass> find(Encoder encoder) {
    return encoder instanceof Encoder.Bean bean
        ? facts.program().classes().find(bean.type().name())
        : Optional.empty();
  }

  public static String name(HostClass bean) {
    return HostType.of(bean.name()).simpleName();
  }

  /** The encoder of the typed Dataset that this step makes. */
  public static Optional<Encoder> encoder(Plan plan) {
    Step step = plan.step();
    if (step instanceof Step.As as) {
      return Optional.of(as.encoder());
    } else if (step instanceof Step.Apply apply) {
      return Optional.ofNullable(apply.output());
    } else if (step instanceof Step.Local local) {
      return Optional.of(local.encoder());
    }
    return step instanceof Step.FromRdd rdd ? Optional.of(rdd.encoder()) : Optional.empty();
  }

  /** The properties that Spark fills from columns. */
  public static List<HostClass.Property> decoded(HostClass bean) {
    return bean.properties().stream().filter(HostClass.Property::writable).toList();
  }

  /** The project's class of a property, or of the elements of a list or array. */
  Optional<HostClass> held(HostType property) {
    HostType type = property.is("java.util.List") ? property.argument(0) : property;
    return facts.program().classes().find(type.name());
  }

  /**
   * The names of its properties and of its fields, which may have no accessors that Spark knows.
   */
  public List<String> members(HostClass bean) {
    Set<HostClass> classes = new LinkedHashSet<>();
    Deque<HostClass> pending = new ArrayDeque<>(List.of(bean));
    while (!pending.isEmpty()) {
      HostClass next = pending.pop();
      if (classes.add(next)) {
        next.supertypes().forEach(parent -> held(parent).ifPresent(pending::push));
      }
    }
    return Stream.concat(
            bean.properties().stream().map(HostClass.Property::name),
            classes.stream()
                .flatMap(each -> each.fields().stream())
                .filter(field -> !field.isStatic() && !field.isTransient())
                .map(HostClass.Member::name))
        .toList();
  }
}
