package dev.arrestor.maven;

import dev.arrestor.model.job.SparkVersion;
import dev.arrestor.project.BuildModule;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.DependencyResolutionResult;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.DependencyFilter;
import org.jspecify.annotations.Nullable;

/**
 * What a module compiles against. Resolving that takes longer than most checks, so it waits until
 * it is needed. Unlike Maven's own resolution, it needs no sibling to have been built, since
 * siblings are read as source.
 */
final class Libraries {
  private static final Set<String> SCOPES = Set.of("compile", "provided", "system");
  private static final Pattern VERSION_RANGE = Pattern.compile("^[\\[(]|LATEST|RELEASE");

  private final MavenProject module;
  private final Reactor reactor;
  private final ProjectDependenciesResolver resolver;
  private final MavenSession session;
  private final Log log;
  private @Nullable List<Artifact> resolved;

  Libraries(
      MavenProject module,
      Reactor reactor,
      ProjectDependenciesResolver resolver,
      MavenSession session,
      Log log) {
    this.module = module;
    this.reactor = reactor;
    this.resolver = resolver;
    this.session = session;
    this.log = log;
  }

  /** The module's own, or else that of a module that uses it. */
  Optional<SparkRelease> spark() {
    return sparkAmong(declared(module).filter(it -> !VERSION_RANGE.matcher(it.getVersion()).find()))
        .or(() -> sparkAmong(artifacts().stream()))
        .or(() -> sparkAmong(reactor.withDependents(module).stream().flatMap(Libraries::declared)));
  }

  BuildModule describe(Path folder) {
    return new BuildModule(
        folder,
        spark().flatMap(it -> SparkVersion.parse(it.version())).orElse(null),
        () -> artifacts().stream().map(Artifact::getFile).map(File::toPath).toList());
  }

  private static Optional<SparkRelease> sparkAmong(Stream<Artifact> artifacts) {
    return artifacts.flatMap(it -> SparkRelease.of(it).stream()).findFirst();
  }

  private static Stream<Artifact> declared(MavenProject user) {
    return user.getDependencies().stream()
        .map(
            it ->
                new DefaultArtifact(
                    it.getGroupId(), it.getArtifactId(), it.getType(), it.getVersion()));
  }

  private synchronized List<Artifact> artifacts() {
    if (resolved == null) {
      resolved = resolve();
    }
    return resolved;
  }

  private List<Artifact> resolve() {
    DependencyFilter external =
        (node, parents) -> {
          Dependency dependency = node.getDependency();
          return dependency != null
              && SCOPES.contains(dependency.getScope())
              && reactor
                  .find(node.getArtifact().getGroupId(), node.getArtifact().getArtifactId())
                  .isEmpty();
        };
    DependencyResolutionResult result;
    try {
      result =
          resolver.resolve(
              new DefaultDependencyResolutionRequest(module, session.getRepositorySession())
                  .setResolutionFilter(external));
    } catch (DependencyResolutionException e) {
      log.warn("Going on without some libraries: " + e.getMessage());
      result = e.getResult();
    }
    return result.getResolvedDependencies().stream().map(Dependency::getArtifact).toList();
  }
}
