package dev.arrestor.facts;

import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a configuration key holds at a place in a job: the job's own settings over the cluster's.
 */
public final class Settings {
  public enum State {
    KNOWN,
    /** Nothing in sight sets it. Unless {@link #isSessionInSight}, other code still may. */
    UNSET,
    /** It is, or may be, set to something that is not known. */
    UNKNOWN
  }

  /**
   * What is known of one key.
   *
   * @param text null unless it is known
   * @param origin the last call that may have set it; null if the job makes none
   */
  public record Value(State state, @Nullable String text, Event.@Nullable Setting origin) {
    public boolean isUnset() {
      return state == State.UNSET;
    }

    public Optional<String> known() {
      return Optional.ofNullable(text);
    }

    /** Whether it is known to be this word, in any letter case. */
    public boolean is(String word) {
      return text != null && text.strip().equalsIgnoreCase(word);
    }

    /** The value, or Spark's default where it is unset; empty if it is unknown. */
    public Optional<String> orDefault(String sparkDefault) {
      return isUnset() ? Optional.of(sparkDefault) : known();
    }
  }

  private final List<Event.Setting> settings;
  private final Map<String, String> cluster;
  private final boolean sessionInSight;

  private Settings(Facts facts) {
    settings =
        facts.events(Event.Setting.class).stream()
            .filter(setting -> setting.via() != Event.Via.CONF_COPY)
            .toList();
    cluster = facts.environment().settings();
    // Once there are Datasets, getOrCreate only fetches the session that made them.
    List<Plan> plans = facts.job().plans();
    sessionInSight =
        facts.events(Event.SessionStarted.class).stream()
            .anyMatch(
                start ->
                    facts.job().isMain()
                        || plans.isEmpty()
                        || start.site().order() < plans.get(0).site().order());
  }

  public static Settings of(Facts facts) {
    return facts.shared(Settings.class, Settings::new);
  }

  /** Whether the job builds its own session, so that a key that is unset here is surely unset. */
  public boolean isSessionInSight() {
    return sessionInSight;
  }

  /** Whether the job or the cluster sets any key with this prefix. */
  public boolean mentions(String prefix) {
    return cluster.keySet().stream().anyMatch(key -> key.startsWith(prefix))
        || settings.stream().anyMatch(setting -> setting.key().flat().startsWith(prefix));
  }

  public Value at(String key, Site site) {
    Value value =
        cluster.containsKey(key)
            ? new Value(State.KNOWN, cluster.get(key), null)
            : new Value(State.UNSET, null, null);
    for (Event.Setting setting : settings) {
      if (setting.site().mayPrecede(site) && maySpell(setting.key(), key)) {
        value = after(value, setting, site);
      }
    }
    return value;
  }

  /**
   * Whether the job or the cluster names the key, and may have given it another value than this.
   */
  public boolean mayChange(String key, String standard, Site site) {
    Value value = at(key, site);
    return mentions(key) && !value.isUnset() && !value.is(standard);
  }

  /** The key's value, if it is the same wherever the job may be once all its settings are made. */
  public Value atEnd(String key) {
    return at(key, new Site(Span.NONE, Flow.ROOT, Integer.MAX_VALUE));
  }

  private static Value after(Value before, Event.Setting setting, Site site) {
    if (setting.via() == Event.Via.FALLBACK && !before.isUnset()) {
      return before;
    }
    String text = setting.value().known().orElse(null);
    boolean certain = setting.key().isKnown() && setting.site().alwaysPrecedes(site);
    return text != null && (certain || text.equals(before.text()))
        ? new Value(State.KNOWN, text, setting)
        : new Value(State.UNKNOWN, null, setting);
  }

  private static boolean maySpell(Text written, String key) {
    String flat = written.flat();
    int firstHole = flat.indexOf(Text.HOLE);
    return firstHole < 0
        ? flat.equals(key)
        : key.startsWith(flat.substring(0, firstHole))
            && key.endsWith(flat.substring(flat.lastIndexOf(Text.HOLE) + 1));
  }
}
