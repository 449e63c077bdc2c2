package dev.arrestor.report;

import dev.arrestor.check.Checker;
import dev.arrestor.check.Finding;
import dev.arrestor.check.Request;
import dev.arrestor.check.Result;
import dev.arrestor.model.experiment.Verdict;
import dev.arrestor.model.job.Problem;
import dev.arrestor.model.source.SourceFile;
import dev.arrestor.model.source.Span;
import dev.arrestor.rule.Diagnosis;
import dev.arrestor.rule.Severity;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A result made by hand, so that a test chooses every character that a report must carry. */
public final class SampleResult {
  /** Markup of every consumer. */
  public static final String MARKUP =
      "50% <b a=\"1\">&amp; `x` *y* [z](1) {0} a|b @team #7 ##[error]::é";

  private static final String CODE = "class A {\n\tvoid f() { g(\"<i>```\"); }\n}\n";

  private final Path folder;
  private final SourceFile file;
  private final List<Finding> findings = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();

  public SampleResult(Path folder, String fileName) {
    this.folder = folder;
    this.file = new SourceFile(folder.resolve(fileName), CODE);
  }

  public SampleResult finding(Severity severity, String message) {
    return finding(severity, message, null);
  }

  /** It sits on {@code g}, at 2:13, and its related place is the class's name. */
  public SampleResult finding(Severity severity, String message, @Nullable Verdict verdict) {
    findings.add(
        new Finding(
            new SampleRule(),
            severity,
            span("g"),
            message,
            "here",
            "do better",
            List.of(new Diagnosis.Related(span("A"), "in this class")),
            ("print-" + findings.size())::toString,
            verdict,
            List.of()));
    return this;
  }

  public SampleResult findings(int count, Severity severity) {
    IntStream.range(0, count).forEach(i -> finding(severity, "mistake " + i));
    return this;
  }

  public SampleResult problem(String message) {
    problems.add(new Problem(file.path(), message));
    return this;
  }

  public Result result() {
    Result empty = new Checker().check(Request.in(folder));
    return new Result(empty.analysis(), findings, problems, empty.coverage(), List.of());
  }

  public String as(String format) throws IOException {
    StringWriter out = new StringWriter();
    Format.named(format).write(result(), out);
    return out.toString();
  }

  private Span span(String text) {
    int start = CODE.indexOf(text);
    return new Span(file, start, start + text.length(), Span.Language.JAVA);
  }
}
