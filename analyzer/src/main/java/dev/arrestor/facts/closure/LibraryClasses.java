package dev.arrestor.facts.closure;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.type.HostType;
import java.io.IOException;
import java.io.Serializable;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The JDK's classes, and those on a module's class path. None is ever initialised, so none of their
 * code runs.
 */
final class LibraryClasses {
  private record Question(String name, List<Path> classPath) {}

  /** What a class says of itself. */
  record Shape(boolean serializable, boolean isInterface, boolean isFinal, boolean isEnum) {}

  private final Map<Question, Optional<Shape>> answers = new ConcurrentHashMap<>();

  static Optional<Shape> find(String name, Facts facts) {
    boolean inJdk = name.startsWith("java.") || name.startsWith("javax.");
    List<Path> classPath = inJdk ? List.of() : facts.environment().classPath().get();
    return inJdk || !classPath.isEmpty()
        ? facts
            .sharedByAllJobs(LibraryClasses.class, program -> new LibraryClasses())
            .answers
            .computeIfAbsent(new Question(name, classPath), LibraryClasses::load)
        : Optional.empty();
  }

  private static Optional<Shape> load(Question question) {
    try (URLClassLoader loader =
        new URLClassLoader(urls(question.classPath()), ClassLoader.getPlatformClassLoader())) {
      Class<?> type = Class.forName(HostType.of(question.name()).binaryName(), false, loader);
      return Optional.of(
          new Shape(
              Serializable.class.isAssignableFrom(type),
              type.isInterface(),
              java.lang.reflect.Modifier.isFinal(type.getModifiers()),
              type.isEnum()));
    } catch (IOException | ClassNotFoundException | LinkageError | SecurityException unavailable) {
      return Optional.empty();
    }
  }

  private static URL[] urls(List<Path> classPath) throws MalformedURLException {
    URL[] urls = new URL[classPath.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = classPath.get(i).toUri().toURL();
    }
    return urls;
  }
}
