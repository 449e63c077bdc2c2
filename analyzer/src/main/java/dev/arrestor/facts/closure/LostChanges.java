package dev.arrestor.facts.closure;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.ClosureEvent.Access;
import dev.arrestor.model.job.ClosureEvent.StateUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The changes that executors make to their copies of state which the driver then reads. */
public final class LostChanges {
  public record Lost(StateUse change, StateUse read) {}

  private static final Set<String> STARTS_AFRESH = Set.of("clear", "set", "setLength", "reset");

  private LostChanges() {}

  public static List<Lost> in(Facts facts) {
    List<StateUse> uses = facts.events(StateUse.class);
    List<Lost> lost = new ArrayList<>();
    for (StateUse change : uses) {
      if (!Statics.writes(change)
          || Executors.running(change).isEmpty()
          || change.site().flow().isIn(Frame.Initializer.class)) {
        continue;
      }
      List<StateUse> same =
          uses.stream().filter(use -> use.state().key().equals(change.state().key())).toList();
      List<StateUse> later =
          same.stream()
              .filter(use -> Executors.onDriver(use) && change.site().mayPrecede(use.site()))
              .toList();
      if (!fillsLazily(change, same)
          && !adjustsSetting(change, same)
          && !isCache(change, same, later)) {
        firstRead(later).ifPresent(read -> lost.add(new Lost(change, read)));
      }
    }
    return lost;
  }

  private static boolean fillsLazily(StateUse change, List<StateUse> uses) {
    boolean testedFirst =
        uses.stream()
            .anyMatch(
                use ->
                    use.access() == Access.READ
                        && Executors.running(use).isPresent()
                        && use.site().order() < change.site().order());
    return (change.method().endsWith("IfAbsent") && change.state().isStatic())
        || (change.access() == Access.ASSIGN
            && testedFirst
            && !change.state().type().name().matches("[a-z]+"));
  }

  /** Executors overwrite their copy of one of the driver's settings, and then use it themselves. */
  private static boolean adjustsSetting(StateUse change, List<StateUse> uses) {
    Site at = change.site();
    List<Site> reads =
        uses.stream()
            .filter(use -> use.access() == Access.READ && Executors.running(use).isPresent())
            .map(StateUse::site)
            .toList();
    boolean overwritesDriversValue =
        change.access() == Access.ASSIGN
            && change.state().isStatic()
            && uses.stream().anyMatch(use -> Executors.onDriver(use) && use.site().mayPrecede(at))
            && reads.stream().noneMatch(read -> read.mayPrecede(at) && isSameMethod(read, at));
    return (overwritesDriversValue || change.state().type().is("java.util.Properties"))
        && reads.stream().anyMatch(at::mayPrecede);
  }

  private static boolean isSameMethod(Site one, Site other) {
    return one.flow().innermost(Frame.Call.class).equals(other.flow().innermost(Frame.Call.class));
  }

  /** The driver uses it as executors do, looking things up and putting them in. */
  private static boolean isCache(StateUse change, List<StateUse> uses, List<StateUse> later) {
    boolean isLookedUp =
        change.method().endsWith("IfAbsent")
            || uses.stream()
                .anyMatch(use -> use.access() == Access.CALL && Executors.running(use).isPresent());
    return later.stream()
        .filter(Statics::writes)
        .anyMatch(
            write ->
                change.state().isStatic()
                    || (isLookedUp && write.method().equals(change.method())));
  }

  /** Naming the object in order to change it is no read, and none counts after it starts afresh. */
  private static Optional<StateUse> firstRead(List<StateUse> uses) {
    for (int i = 0; i < uses.size(); i++) {
      StateUse use = uses.get(i);
      if (use.access() == Access.ASSIGN || STARTS_AFRESH.contains(use.method())) {
        break;
      } else if (!Statics.writes(use)
          && !(i + 1 < uses.size() && isChangeOf(use, uses.get(i + 1)))) {
        return Optional.of(use);
      }
    }
    return Optional.empty();
  }

  private static boolean isChangeOf(StateUse read, StateUse next) {
    return read.access() == Access.READ
        && (Statics.writes(next) || STARTS_AFRESH.contains(next.method()));
  }
}
