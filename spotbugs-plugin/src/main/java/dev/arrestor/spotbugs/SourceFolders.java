package dev.arrestor.spotbugs;

import dev.arrestor.check.Request;
import dev.arrestor.model.job.SparkVersion;
import dev.arrestor.project.BuildModule;
import dev.arrestor.project.Layout;
import dev.arrestor.project.Modules;
import dev.arrestor.project.ProjectFiles;
import edu.umd.cs.findbugs.Project;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The folders that SpotBugs was given as sources, and the resources beside them. */
record SourceFolders(List<Path> folders, List<Path> classPath) {
  private static final Set<String> GENERATED =
      Set.of("generated", "generated-sources", "generated-test-sources");

  static SourceFolders of(Project project) {
    return new SourceFolders(
        absolute(project.getSourceDirList())
            .filter(Files::exists)
            .filter(folder -> !isGenerated(folder))
            .flatMap(
                folder ->
                    folder.endsWith("java")
                        ? Stream.of(folder, folder.resolveSibling("resources"))
                        : Stream.of(folder))
            .filter(Files::exists)
            .distinct()
            .toList(),
        absolute(project.getAuxClasspathEntryList()).toList());
  }

  Request request() {
    Request request =
        Request.in(Layout.projectOf(folders.get(0))).paths(folders).encoding(encoding());
    Modules builds = new Modules(List.of());
    for (Path folder : folders) {
      SparkVersion declared = builds.of(folder).sparkVersion();
      request.module(new BuildModule(folder, sparkOnClassPath().orElse(declared), () -> classPath));
    }
    return request;
  }

  /** The name that a class would have in the file's place, by which SpotBugs finds the file. */
  String classNameFor(Path file) {
    Path inside =
        folders.stream()
            .filter(file::startsWith)
            .findFirst()
            .map(folder -> folder.relativize(file))
            .orElse(file);
    return ProjectFiles.slashed(inside)
        .replaceFirst("\\.\\w+$", "")
        .replace('.', '_')
        .replace('/', '.');
  }

  private Optional<SparkVersion> sparkOnClassPath() {
    Pattern jar = Pattern.compile("spark-core_[\\d.]+-(.+)\\.jar");
    return classPath.stream()
        .map(entry -> jar.matcher(String.valueOf(entry.getFileName())))
        .filter(Matcher::matches)
        .flatMap(name -> SparkVersion.parse(name.group(1)).stream())
        .findFirst();
  }

  /**
   * SpotBugs' Maven plugin makes the project's encoding the default. ASCII means that none is set.
   */
  private static Charset encoding() {
    Charset charset = Charset.defaultCharset();
    return charset.equals(StandardCharsets.US_ASCII) ? StandardCharsets.UTF_8 : charset;
  }

  private static boolean isGenerated(Path folder) {
    return StreamSupport.stream(Layout.projectOf(folder).relativize(folder).spliterator(), false)
        .anyMatch(name -> GENERATED.contains(name.toString()));
  }

  private static Stream<Path> absolute(List<String> names) {
    return names.stream().map(name -> Path.of(name).toAbsolutePath().normalize());
  }
}
