package dev.arrestor.facts.settings;

import dev.arrestor.model.job.SparkVersion;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Spark's configuration keys, which the build lists from the jars of each supported version. */
public final class SparkKeys {
  private static final String PREFIX = "spark.";

  /**
   * Nearly every job sets these, and Spark lists neither, so they never cause a list to be read.
   */
  private static final Set<String> UNLISTED = Set.of("spark.app.name", "spark.master");

  private static final List<SparkVersion> SUPPORTED =
      List.of(new SparkVersion(3, 5), new SparkVersion(4, 3));
  private static final Map<SparkVersion, Map<String, String>> LISTS = new ConcurrentHashMap<>();
  private static final Map<String, Optional<String>> CORRECTIONS = new ConcurrentHashMap<>();
  private static final LevenshteinDistance FEW_EDITS = new LevenshteinDistance(2);

  /**
   * What the supported versions that a job may run on say of one key.
   *
   * @param unanimous whether each of those versions knows the key
   */
  public record Definitions(List<SparkKey> all, boolean unanimous) {
    /** Whether it holds on whichever version the job runs. */
    public boolean always(Predicate<SparkKey> test) {
      return unanimous && !all.isEmpty() && all.stream().allMatch(test);
    }

    /** Whether it holds on every version that knows the key. */
    public boolean whereKnown(Predicate<SparkKey> test) {
      return !all.isEmpty() && all.stream().allMatch(test);
    }
  }

  private SparkKeys() {}

  /** A release between the supported ones is judged by both, and an older one by the oldest. */
  public static Definitions find(String key, @Nullable SparkVersion version) {
    if (UNLISTED.contains(key)) {
      // A running session ignores these, where it refuses the listed ones.
      ValueForm text = new ValueForm(ValueForm.Kind.TEXT, List.of());
      return new Definitions(
          List.of(new SparkKey(key, SparkKey.Scope.CORE, null, "", text)), false);
    } else if (!key.startsWith(PREFIX)) {
      return new Definitions(List.of(), false);
    }
    List<SparkVersion> lists = SUPPORTED;
    if (version != null && !version.isAtLeast(4, 0)) {
      lists = SUPPORTED.subList(0, 1);
    } else if (version != null && version.isAtLeast(4, 3)) {
      lists = SUPPORTED.subList(1, 2);
    }
    List<SparkKey> found =
        lists.stream()
            .flatMap(list -> Stream.ofNullable(list(list).get(key)))
            .map(SparkKeys::parse)
            .filter(each -> version == null || each.isIn(version))
            .toList();
    boolean dated = version != null && found.stream().allMatch(each -> each.since() != null);
    return new Definitions(found, found.size() == lists.size() || dated);
  }

  /** Whether it is named as Spark names its own keys, as those are that it has since dropped. */
  public static boolean isInSparksFamily(String key) {
    int end = key.indexOf('.', PREFIX.length());
    return key.startsWith(PREFIX)
        && end > 0
        && names().stream().anyMatch(real -> real.regionMatches(0, key, 0, end + 1));
  }

  /** For a key that no supported version has, the nearest real one within two edits. */
  public static Optional<String> correction(String key) {
    if (SUPPORTED.stream().anyMatch(version -> list(version).containsKey(key))) {
      return Optional.empty();
    }
    return CORRECTIONS.computeIfAbsent(key, SparkKeys::nearest);
  }

  private static Optional<String> nearest(String key) {
    Function<String, Integer> edits =
        real -> FEW_EDITS.apply(key.toLowerCase(Locale.ROOT), real.toLowerCase(Locale.ROOT));
    return names().stream().filter(real -> edits.apply(real) >= 0).min(Comparator.comparing(edits));
  }

  /** The keys of all supported versions, in order. */
  static Set<String> names() {
    Set<String> names = new TreeSet<>();
    SUPPORTED.forEach(version -> names.addAll(list(version).keySet()));
    return names;
  }

  private static Map<String, String> list(SparkVersion version) {
    return LISTS.computeIfAbsent(version, SparkKeys::read);
  }

  private static Map<String, String> read(SparkVersion version) {
    String name = "spark-" + version + ".tsv";
    try (InputStream list =
        Objects.requireNonNull(SparkKeys.class.getResourceAsStream(name), name)) {
      Map<String, String> lines = new HashMap<>();
      new String(list.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .forEach(line -> lines.put(line.substring(0, line.indexOf('\t')), line));
      return lines;
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  private static SparkKey parse(String line) {
    String[] fields = line.split("\t", -1);
    return new SparkKey(
        fields[0],
        SparkKey.Scope.valueOf(fields[1]),
        SparkVersion.parse(fields[2]).orElse(null),
        fields[3],
        new ValueForm(ValueForm.Kind.valueOf(fields[4]), List.of(fields[5].split(",", -1))));
  }
}
