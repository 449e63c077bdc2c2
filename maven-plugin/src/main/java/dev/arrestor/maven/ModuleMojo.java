package dev.arrestor.maven;

import dev.arrestor.ArrestorException;
import dev.arrestor.check.Checker;
import dev.arrestor.check.Request;
import dev.arrestor.check.WarmUp;
import dev.arrestor.config.Configuration;
import dev.arrestor.config.Globs;
import dev.arrestor.confirm.Confirmer;
import java.io.File;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.SessionData;
import org.jspecify.annotations.Nullable;

/** A goal that works on one module, and reads the modules that it is connected to. */
abstract class ModuleMojo extends AbstractMojo {
  /** Does nothing. */
  @Parameter(property = "arrestor.skip", defaultValue = "false")
  private boolean skip;

  /** The configuration. By default, the arrestor.toml in or above the module's folder. */
  @Parameter(property = "arrestor.config")
  private @Nullable File config;

  /** The encoding of the module's sources. By default, the project's, or else UTF-8. */
  @Parameter(property = "arrestor.encoding")
  private @Nullable String encoding;

  /** Only these rules, by id. By default, all that the configuration leaves on. */
  @Parameter(property = "arrestor.rules")
  private List<String> rules = List.of();

  /**
   * The accepted findings. By default, the arrestor-baseline.json in or above the module's folder.
   */
  @Parameter(property = "arrestor.baseline")
  private @Nullable File baseline;

  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  MavenSession session;

  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject project;

  private final ProjectDependenciesResolver resolver;

  ModuleMojo(ProjectDependenciesResolver resolver) {
    this.resolver = resolver;
  }

  abstract void run(Request request, Libraries libraries) throws MojoFailureException;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (skip) {
      getLog().info("Skipped.");
      return;
    }
    WarmUp.start();
    try {
      Configuration configuration =
          config == null
              ? Configuration.find(Reactor.folder(project))
              : Configuration.load(config.toPath());
      // An aggregator has no Java of its own, but may hold SQL.
      if (project.getPackaging().equals("pom") && configuration.sql().equals(Globs.NONE)) {
        return;
      }
      Reactor reactor = new Reactor(session.getAllProjects());
      Libraries libraries = new Libraries(project, reactor, resolver, session, getLog());
      run(request(reactor, libraries).configuration(configuration), libraries);
    } catch (ArrestorException | Confirmer.Unavailable e) {
      throw new MojoExecutionException(e.getMessage());
    }
  }

  /** The build's modules share one checker, and so each file's syntax tree. */
  final Checker checker() {
    SessionData data = session.getRepositorySession().getData();
    data.set(Checker.class, null, new Checker());
    return (Checker) data.get(Checker.class);
  }

  private Request request(Reactor reactor, Libraries libraries) {
    Request request =
        Request.in(Path.of(session.getExecutionRootDirectory()))
            .rules(rules)
            .module(libraries.describe(Reactor.folder(project)));
    reactor.scope(project, request);
    if (encoding != null) {
      Charset charset = Request.charset(encoding);
      request.paths().forEach(folder -> request.encoding(folder, charset));
    }
    if (baseline != null) {
      request.baseline(baseline.toPath());
    }
    return request;
  }
}
