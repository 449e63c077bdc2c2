package dev.arrestor.frontend.java.index;

import dev.arrestor.frontend.Sources;
import dev.arrestor.frontend.Workers;
import dev.arrestor.frontend.java.syntax.JavaReader;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.frontend.java.syntax.Unit;
import dev.arrestor.frontend.java.syntax.UnreadableCode;
import dev.arrestor.model.job.Problem;
import dev.arrestor.model.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The project's parsed files. Those that can hold a job are parsed at once; any other only when a
 * name leads to it.
 */
public final class Units {
  /** A file's parse, kept between runs for as long as the file is unchanged. */
  public record Parsed(SourceFile file, @Nullable Unit unit, @Nullable String problem) {}

  private final JavaReader reader = new JavaReader();
  private final Sources sources;
  private final Map<Path, Parsed> cache;
  private final Map<String, List<Path>> filesByClass = new HashMap<>();
  private final Map<String, List<TypeDecl>> sparkTypes = new HashMap<>();
  private final Map<Path, Optional<Unit>> seen = new ConcurrentHashMap<>();
  private final List<Unit> sparkUnits;

  public Units(
      Sources sources,
      Workers workers,
      Map<Path, Parsed> cache,
      Predicate<SourceFile> parsesAtOnce) {
    this.sources = sources;
    this.cache = cache;
    for (Path file : sources.javaFiles()) {
      String name = file.getFileName().toString();
      filesByClass
          .computeIfAbsent(
              name.substring(0, Math.max(0, name.lastIndexOf('.'))), unused -> new ArrayList<>())
          .add(file);
    }
    List<Optional<SourceFile>> candidates =
        workers.map(
            sources.javaFiles(),
            file ->
                sources.mentionsSpark(file)
                    ? sources.read(file).filter(parsesAtOnce)
                    : Optional.empty());
    List<SourceFile> sparkFiles = candidates.stream().flatMap(Optional::stream).toList();
    sparkUnits =
        workers.map(sparkFiles, file -> unit(file.path())).stream()
            .flatMap(Optional::stream)
            .toList();
    for (Unit unit : sparkUnits) {
      unit.types()
          .forEach(
              type ->
                  sparkTypes.computeIfAbsent(type.name(), unused -> new ArrayList<>()).add(type));
    }
  }

  public List<Unit> sparkUnits() {
    return sparkUnits;
  }

  public List<Problem> problems() {
    List<Problem> problems = new ArrayList<>();
    for (Path path : new TreeSet<>(seen.keySet())) {
      Parsed parsed = cache.get(path);
      if (parsed != null && parsed.problem() != null) {
        problems.add(new Problem(path, parsed.problem()));
      }
    }
    return problems;
  }

  /** Whether the project has a top-level class, or a class in a Spark file, of this name. */
  boolean declares(String qualifiedName) {
    return sparkTypes.containsKey(qualifiedName) || !files(qualifiedName).isEmpty();
  }

  boolean isSparkType(String qualifiedName) {
    return sparkTypes.containsKey(qualifiedName)
        || files(qualifiedName).stream().anyMatch(sources::mentionsSpark);
  }

  /** The files that this run has asked for. */
  public List<SourceFile> files() {
    return seen.keySet().stream()
        .map(cache::get)
        .filter(Objects::nonNull)
        .map(Parsed::file)
        .toList();
  }

  /** Where modules declare one name twice, the declaration nearest to {@code from} wins. */
  Optional<TypeDecl> find(String qualifiedName, Path from) {
    List<TypeDecl> parsed = sparkTypes.get(qualifiedName);
    if (parsed != null) {
      return nearest(parsed, type -> type.unit().file().path(), from);
    }
    for (String outer = qualifiedName;
        !outer.isEmpty();
        outer = outer.substring(0, Math.max(0, outer.lastIndexOf('.')))) {
      Optional<Path> file = nearest(files(outer), path -> path, from);
      if (file.isPresent()) {
        return unit(file.get())
            .flatMap(
                unit ->
                    unit.types().stream()
                        .filter(type -> type.name().equals(qualifiedName))
                        .findFirst());
      }
    }
    return Optional.empty();
  }

  private List<Path> files(String qualifiedName) {
    List<Path> named =
        filesByClass.get(qualifiedName.substring(qualifiedName.lastIndexOf('.') + 1));
    return named == null
        ? List.of()
        : named.stream()
            .filter(file -> file.endsWith(qualifiedName.replace('.', '/') + ".java"))
            .toList();
  }

  private Optional<Unit> unit(Path path) {
    return seen.computeIfAbsent(
        path,
        unused ->
            sources
                .read(path)
                .map(
                    file -> {
                      Parsed parsed = cache.get(path);
                      if (parsed == null || parsed.file() != file) {
                        parsed = parse(file);
                        cache.put(path, parsed);
                      }
                      return parsed.unit();
                    }));
  }

  private Parsed parse(SourceFile file) {
    try {
      return new Parsed(file, reader.read(file), null);
    } catch (UnreadableCode unreadable) {
      return new Parsed(file, null, unreadable.getMessage());
    } catch (RuntimeException fault) {
      return new Parsed(file, null, "Arrestor failed to read it: " + fault);
    }
  }

  private static <T> Optional<T> nearest(List<T> candidates, Function<T, Path> path, Path from) {
    String wanted = from.toString();
    return candidates.size() < 2
        ? candidates.stream().findFirst()
        : candidates.stream()
            .max(
                Comparator.comparingInt(each -> sharedPrefix(path.apply(each).toString(), wanted)));
  }

  private static int sharedPrefix(String first, String second) {
    int mismatch = Arrays.mismatch(first.toCharArray(), second.toCharArray());
    return mismatch < 0 ? first.length() : mismatch;
  }
}
