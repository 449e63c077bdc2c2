package dev.arrestor.facts.closure;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Settings;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.ClosureEvent;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.job.Job;
import dev.arrestor.model.job.Program;
import dev.arrestor.model.plan.Closure.Capture;
import dev.arrestor.model.source.SourceFile;
import dev.arrestor.model.type.HostClass;
import dev.arrestor.model.type.HostType;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which objects Java's serialization is certain to refuse. */
public final class Serialization {
  private static final int MAX_DEPTH = 8;

  /**
   * The JDK's classes that say nothing of an object, since so many serializable ones extend them.
   */
  private static final Pattern OPEN_BASES =
      Pattern.compile(
          "java\\.lang\\.(Object|Record|ThreadLocal)|java\\.util\\.(Abstract\\w+|Dictionary)|java\\.time\\.Clock");

  private static final Pattern COLLECTIONS = Pattern.compile("java\\.util\\.\\w*(List|Set|Map)");

  private final Facts facts;

  private Serialization(Facts facts) {
    this.facts = facts;
  }

  public static Serialization of(Facts facts) {
    return facts.shared(Serialization.class, Serialization::new);
  }

  /** Whether the {@code persist} at this site keeps bytes rather than objects, or may. */
  public static boolean storesBytes(Facts facts, Site site) {
    return facts.events(Event.Cache.class).stream()
        .filter(cache -> cache.site().span().equals(site.span()))
        .map(Event.Cache::level)
        .anyMatch(
            level ->
                level != null
                    && (level.contains("_SER")
                        || level.startsWith("DISK")
                        || level.equals("OFF_HEAP")));
  }

  /** Whether the context is built out of sight, in a code base that sets up Kryo for such code. */
  public static boolean mayUseKryo(
      Facts facts, ClosureEvent.ElementsMoved moved, HostClass element) {
    record SetUp(List<Path> files) {}
    if (moved.method().equals("saveAsObjectFile") || Settings.of(facts).isSessionInSight()) {
      return false;
    }
    Path topPackage = Path.of(element.name().split("\\.", 2)[0]);
    return facts
        .sharedByAllJobs(SetUp.class, program -> new SetUp(filesThatSetUpKryo(program)))
        .files()
        .stream()
        .anyMatch(
            file ->
                IntStream.range(0, file.getNameCount())
                    .mapToObj(file::getName)
                    .anyMatch(topPackage::equals));
  }

  /**
   * A job that builds a context in its own file, and does its own work with it, says nothing of
   * other code.
   */
  private static List<Path> filesThatSetUpKryo(Program program) {
    Set<SourceFile> files = new LinkedHashSet<>();
    for (Job job : program.jobs()) {
      for (Event.Setting setting : job.events(Event.Setting.class)) {
        SourceFile file = setting.site().span().file();
        if (file != job.span().file() || job.events(Event.Run.class).isEmpty()) {
          files.add(file);
        }
      }
    }
    return files.stream()
        .filter(file -> file.text().contains("Kryo"))
        .map(SourceFile::path)
        .toList();
  }

  /**
   * The way from a function to the first object that can't be serialized; empty if none is known.
   */
  public List<Capture> pathToFault(List<Capture> captures) {
    for (Capture capture : captures) {
      if (refuses(capture.type(), capture.exact())) {
        return List.of(capture);
      }
      boolean writesItself =
          project(capture.type())
              .filter(
                  type ->
                      type.has(HostClass.Quality.CUSTOM_SERIALIZATION)
                          || type.kind() == HostClass.Kind.ENUM)
              .isPresent();
      List<Capture> rest = writesItself ? List.of() : pathToFault(capture.holds());
      if (!rest.isEmpty()) {
        return Stream.concat(Stream.of(capture), rest.stream()).toList();
      }
    }
    return List.of();
  }

  /** The project's classes among an element type: itself, or what a tuple or collection holds. */
  public List<HostClass> projectClassesIn(HostType element) {
    return element.name().startsWith("scala.Tuple") || COLLECTIONS.matcher(element.name()).matches()
        ? element.arguments().stream().flatMap(part -> projectClassesIn(part).stream()).toList()
        : project(element).stream().toList();
  }

  /** The class itself, or that of one of its fields, which can't be serialized. */
  public Optional<HostClass> faultIn(HostClass type) {
    if (isRefused(type)) {
      return Optional.of(type);
    }
    return type.has(HostClass.Quality.CUSTOM_SERIALIZATION) || type.kind() == HostClass.Kind.ENUM
        ? Optional.empty()
        : type.fields().stream()
            .filter(field -> !field.isStatic() && !field.isTransient())
            .flatMap(field -> project(field.type()).stream())
            .filter(this::isRefused)
            .findFirst();
  }

  /** Whether objects of this type hash differently in each JVM, and which part of it does. */
  public Optional<HostType> hashedByIdentity(HostType key) {
    if (key.name().startsWith("scala.Tuple") && !key.isArray()) {
      return key.arguments().stream().flatMap(part -> hashedByIdentity(part).stream()).findFirst();
    }
    Optional<HostClass> type = project(key);
    boolean byIdentity =
        key.isArray()
            || isEnum(key)
            || type.filter(
                    found ->
                        found.seenWhole()
                            && !found.has(HostClass.Quality.ABSTRACT)
                            && !found.has(HostClass.Quality.EXTENDED)
                            && !found.has(HostClass.Quality.HASH_CODE))
                .isPresent();
    return byIdentity ? Optional.of(key) : Optional.empty();
  }

  public boolean isEnum(HostType type) {
    return project(type)
        .map(found -> found.kind() == HostClass.Kind.ENUM)
        .or(() -> LibraryClasses.find(type.name(), facts).map(LibraryClasses.Shape::isEnum))
        .orElse(false);
  }

  private boolean isRefused(HostClass type) {
    return !type.has(HostClass.Quality.ABSTRACT)
        && !type.has(HostClass.Quality.EXTENDED)
        && lacksInterface(HostType.of(type.name()), 0);
  }

  private boolean refuses(HostType type, boolean exact) {
    if (type.isArray() || !type.isKnown()) {
      return false;
    }
    if (Libraries.isNeverSerializable(type)) {
      return true;
    }
    Optional<HostClass> own = project(type);
    if (own.isPresent()) {
      return exact && lacksInterface(type, 0);
    }
    boolean inJdk = type.name().startsWith("java.");
    return LibraryClasses.find(type.name(), facts)
        .filter(
            shape ->
                !shape.serializable()
                    && (!shape.isInterface() || (exact && inJdk))
                    && (exact
                        || shape.isFinal()
                        || (inJdk && !OPEN_BASES.matcher(type.name()).matches())))
        .isPresent();
  }

  /** Whether every supertype is in sight, and none is {@code Serializable}. */
  private boolean lacksInterface(HostType type, int depth) {
    Optional<HostClass> own = project(type);
    if (own.isEmpty()) {
      return LibraryClasses.find(type.name(), facts)
          .filter(shape -> !shape.serializable())
          .isPresent();
    }
    return depth < MAX_DEPTH
        && own.get().kind() != HostClass.Kind.ENUM
        && own.get().supertypes().stream().allMatch(parent -> lacksInterface(parent, depth + 1));
  }

  private Optional<HostClass> project(HostType type) {
    return type.isKnown() && !type.name().startsWith("java.")
        ? facts.program().classes().find(type.name())
        : Optional.empty();
  }
}
