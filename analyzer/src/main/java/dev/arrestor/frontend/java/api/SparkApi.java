package dev.arrestor.frontend.java.api;

import dev.arrestor.model.plan.Trait;
import dev.arrestor.model.type.HostType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The table of Spark's Java API, read from {@code spark-api.txt}. */
public final class SparkApi {
  private static final String PACKAGE = "org.apache.spark.";
  private static final Pattern FUNCTION_INTERFACE =
      Pattern.compile(
          "org\\.apache\\.spark\\.(?:api\\.java\\.function\\.\\w*Function\\d?|sql\\.api\\.java\\.UDF\\d+)");
  private static final Set<String> OTHER_TYPES =
      Set.of(
          PACKAGE + "sql.SaveMode",
          PACKAGE + "storage.StorageLevel",
          PACKAGE + "sql.streaming.OutputMode",
          PACKAGE + "sql.ForeachWriter",
          "scala.Tuple2");

  private static final Set<Receiver> ONLY_DESCRIBE =
      EnumSet.of(Receiver.DATA_TYPES, Receiver.DATA_TYPE, Receiver.STRUCT_FIELD);

  /** {@code detail} is what the table gives after {@code =}, or else the method's own name. */
  public record Method(Operation operation, Set<Trait> traits, String detail) {
    public boolean has(Trait trait) {
      return traits.contains(trait);
    }
  }

  private static final Map<String, Receiver> RECEIVERS = new HashMap<>();
  private static final Map<Receiver, HostType> TYPES = new EnumMap<>(Receiver.class);
  private static final Map<Receiver, List<String>> CLASSES = new EnumMap<>(Receiver.class);
  private static final Map<Receiver, Map<String, Method>> METHODS = new EnumMap<>(Receiver.class);

  static {
    Receiver section = Receiver.DATASET;
    for (String row : table().replace("\r", "").replace("\n    ", " ").lines().toList()) {
      if (row.startsWith("[")) {
        section = readSection(List.of(row.substring(1, row.length() - 1).split(" ")));
      } else if (!row.isEmpty() && !row.startsWith("#")) {
        readRow(row, METHODS.computeIfAbsent(section, unused -> new HashMap<>()));
      }
    }
  }

  private SparkApi() {}

  public static @Nullable Receiver receiver(String className) {
    return RECEIVERS.get(className);
  }

  public static List<String> classes(Receiver receiver) {
    return CLASSES.getOrDefault(receiver, List.of());
  }

  public static HostType type(Receiver receiver) {
    return Objects.requireNonNull(TYPES.get(receiver));
  }

  public static Map<String, Method> methods(Receiver receiver) {
    return Collections.unmodifiableMap(METHODS.getOrDefault(receiver, Map.of()));
  }

  public static @Nullable Method method(Receiver receiver, String name) {
    return METHODS.getOrDefault(receiver, Map.of()).get(name);
  }

  public static boolean isFunctionInterface(String className) {
    return className.startsWith(PACKAGE) && FUNCTION_INTERFACE.matcher(className).matches();
  }

  /**
   * Whether the source names a class with which a job can be built. Types alone, or a connector's
   * classes, can't.
   */
  public static boolean isUsedIn(String source) {
    for (int start = source.indexOf(PACKAGE);
        start >= 0;
        start = source.indexOf(PACKAGE, start + 1)) {
      int end = start;
      boolean inClass = false;
      while (end < source.length()
          && (Character.isJavaIdentifierPart(source.charAt(end))
              || (source.charAt(end) == '.' && !inClass))) {
        inClass |=
            source.charAt(end) == '.'
                && (source.startsWith("functions", end + 1)
                    || (end + 1 < source.length()
                        && Character.isUpperCase(source.charAt(end + 1))));
        end++;
      }
      String name = source.substring(start, end);
      Receiver receiver = receiver(name);
      if (receiver == null
          ? name.endsWith(".") || isFunctionInterface(name)
          : !ONLY_DESCRIBE.contains(receiver)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a wildcard import of its package brings this class. */
  public static boolean knows(String className) {
    return RECEIVERS.containsKey(className)
        || OTHER_TYPES.contains(className)
        || isFunctionInterface(className);
  }

  private static Receiver readSection(List<String> words) {
    Receiver receiver = Receiver.valueOf(words.get(0));
    List<String> classes = words.stream().skip(1).map(PACKAGE::concat).toList();
    CLASSES.put(receiver, classes);
    TYPES.put(receiver, HostType.of(classes.get(0)));
    classes.forEach(name -> RECEIVERS.put(name, receiver));
    return receiver;
  }

  private static void readRow(String row, Map<String, Method> methods) {
    int colon = row.indexOf(": ");
    List<String> head = List.of(row.substring(0, colon).split(" "));
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    head.subList(1, head.size()).forEach(trait -> traits.add(Trait.valueOf(trait)));
    Operation operation = Operation.valueOf(head.get(0));
    for (String entry : row.substring(colon + 2).split(" ", -1)) {
      int equals = entry.indexOf('=');
      methods.put(
          equals < 0 ? entry : entry.substring(0, equals),
          new Method(operation, Collections.unmodifiableSet(traits), entry.substring(equals + 1)));
    }
  }

  private static String table() {
    try (InputStream in =
        Objects.requireNonNull(SparkApi.class.getResourceAsStream("spark-api.txt"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
