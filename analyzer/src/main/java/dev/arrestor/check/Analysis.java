package dev.arrestor.check;

import dev.arrestor.config.Configuration;
import dev.arrestor.facts.Environment;
import dev.arrestor.facts.Facts;
import dev.arrestor.model.job.Job;
import dev.arrestor.model.job.Problem;
import dev.arrestor.model.job.Program;
import dev.arrestor.model.source.Span;
import dev.arrestor.project.BuildModule;
import dev.arrestor.project.Layout;
import dev.arrestor.project.Modules;
import dev.arrestor.project.ProjectFiles;
import dev.arrestor.project.Scope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A project as the front ends understood it, before any rule has run. */
public final class Analysis {
  private final Request request;
  private final ProjectFiles files;
  private final Program program;
  private final Modules modules;
  private final List<Path> roots = new ArrayList<>();
  private final Function<Job, Facts> facts;
  private final Map<Class<?>, Object> shared = new ConcurrentHashMap<>();

  Analysis(Request request, Scope scope, ProjectFiles files, Modules modules, Program program) {
    this.request = request;
    this.files = files;
    this.program = program;
    this.modules = modules;
    this.facts = Facts.about(program, this::environment);
    Optional.ofNullable(request.configuration().folder()).ifPresent(roots::add);
    request.modules().forEach(module -> roots.add(Layout.projectOf(module.folder())));
    scope.context().stream().map(Layout::projectOf).forEach(roots::add);
    roots.add(request.workingFolder());
  }

  public Request request() {
    return request;
  }

  public ProjectFiles files() {
    return files;
  }

  public Program program() {
    return program;
  }

  /** New facts at each call, since one thread uses them at a time. */
  public Facts facts(Job job) {
    return facts.apply(job);
  }

  /** Its one instance of something that is costly to work out from it, such as its fixes. */
  public <T> T shared(Class<T> kind, Function<Analysis, T> compute) {
    return kind.cast(shared.computeIfAbsent(kind, unused -> compute.apply(this)));
  }

  public boolean isReported(Span span) {
    return span.isWritten() && files.isReported(span.file().path());
  }

  /** The top folder of the project that a file belongs to, wherever Arrestor was started. */
  public Path rootOf(Path file) {
    return roots.stream()
        .filter(file::startsWith)
        .findFirst()
        .orElseGet(() -> Layout.projectOf(file));
  }

  /** What could not be read or followed in the reported files, in no order. */
  public List<Problem> problems() {
    return Stream.concat(files.problems().stream(), program.problems().stream())
        .filter(problem -> files.isReported(problem.path()))
        .toList();
  }

  private Environment environment(Job job) {
    Path file = request.workingFolder().resolve(job.span().file().path());
    Configuration configuration = request.configuration();
    BuildModule module = modules.of(file);
    return new Environment(
        rootOf(file),
        configuration.tables(),
        configuration.settings(),
        configuration.sparkVersion() != null ? configuration.sparkVersion() : module.sparkVersion(),
        module.classPath(),
        request.confirmer().isPresent());
  }
}
