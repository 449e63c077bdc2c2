package dev.arrestor.project;

import dev.arrestor.model.job.SparkVersion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Finds the module of a file: one that the build described, or else by its build files. */
public final class Modules {
  private final List<BuildModule> described;
  private final Map<Path, BuildModule> byFolder = new HashMap<>();

  public Modules(List<BuildModule> described) {
    this.described = described;
  }

  public BuildModule of(Path file) {
    return described.stream()
        .filter(module -> file.startsWith(module.folder()))
        .max(Comparator.comparingInt(module -> module.folder().getNameCount()))
        .orElseGet(() -> enclosing(Objects.requireNonNullElse(file.getParent(), file)));
  }

  private synchronized BuildModule enclosing(Path folder) {
    BuildModule module = byFolder.get(folder);
    if (module == null) {
      Path parent = folder.getParent();
      module =
          parent == null || Layout.hasBuildFile(folder) || GradleBuild.isRoot(folder)
              ? new BuildModule(folder, sparkVersion(folder).orElse(null), List::of)
              : enclosing(parent);
      byFolder.put(folder, module);
    }
    return module;
  }

  private static Optional<SparkVersion> sparkVersion(Path module) {
    if (Files.isRegularFile(module.resolve("pom.xml"))) {
      return Pom.in(module).flatMap(Pom::sparkVersion);
    }
    return GradleBuild.isModule(module) ? GradleBuild.sparkVersion(module) : Optional.empty();
  }
}
