package dev.arrestor.frontend.java.edit;

import static dev.arrestor.frontend.edit.NotMechanical.require;

import dev.arrestor.frontend.Sources;
import dev.arrestor.frontend.edit.Draft;
import dev.arrestor.frontend.edit.Edit;
import dev.arrestor.frontend.edit.Mentions;
import dev.arrestor.model.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The Java files that fixes look at, each parsed when it is first needed. Many threads may read
 * them.
 */
public final class JavaFiles {
  private final Sources sources;
  private final Map<SourceFile, Optional<JavaSource>> parsed = new ConcurrentHashMap<>();
  private final Map<Path, Mentions> mentions = new ConcurrentHashMap<>();

  public JavaFiles(Sources sources) {
    this.sources = sources;
  }

  public static boolean isJava(SourceFile file) {
    return file.toString().endsWith(".java");
  }

  public static boolean parses(SourceFile file) {
    return JavaSource.parse(file).isPresent();
  }

  /** A draft's edits to one file, with the imports that they need and without what they orphan. */
  public List<Edit> finish(SourceFile file, Draft draft) {
    return new Tidy(source(file), draft).edits();
  }

  JavaSource source(SourceFile file) {
    return require(parsed.computeIfAbsent(file, JavaSource::parse));
  }

  Mentions mentions(Path root) {
    return mentions.computeIfAbsent(root, unused -> new Mentions(sources, root));
  }

  /** The project's files that may declare a class of this simple name. */
  List<JavaSource> declaring(String className) {
    return sources.javaFiles().stream()
        .filter(path -> path.endsWith(className + ".java"))
        .flatMap(path -> sources.read(path).stream())
        .map(this::source)
        .toList();
  }
}
