package dev.arrestor.check;

import dev.arrestor.facts.Facts;
import dev.arrestor.model.experiment.Verdict;
import dev.arrestor.model.job.Job;
import dev.arrestor.model.repair.Remedy;
import dev.arrestor.model.source.Span;
import dev.arrestor.rule.Diagnosis;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One mistake at one place.
 *
 * @param label the few words beside the caret; may be empty, like {@code help}
 * @param identity gives the fingerprint, which most runs never need
 * @param occurrences what the rule said in each job that reaches the place, the most severe first;
 *     none for an unused suppression
 */
public record Finding(
    Rule rule,
    Severity severity,
    Span span,
    String message,
    String label,
    String help,
    List<Diagnosis.Related> related,
    Supplier<String> identity,
    @Nullable Verdict verdict,
    List<Occurrence> occurrences) {

  /** A rule's diagnosis in one job. */
  public record Occurrence(Facts facts, Diagnosis diagnosis) {
    public Job job() {
      return facts.job();
    }

    public Optional<Remedy> remedy() {
      return diagnosis.remedy();
    }
  }

  static final Comparator<Finding> ORDER =
      Comparator.comparing((Finding finding) -> finding.span().file().toString())
          .thenComparingInt(finding -> finding.span().start())
          .thenComparingInt(finding -> finding.span().end())
          .thenComparing(Finding::ruleId)
          .thenComparing(Finding::message);

  public String ruleId() {
    return rule.id();
  }

  public String fingerprint() {
    return identity.get();
  }

  public Path path() {
    return span.file().path();
  }

  public int endLine() {
    return span.file().line(span.end());
  }

  /** The column after the last character. */
  public int endColumn() {
    return span.file().column(span.end());
  }

  public boolean isRefuted() {
    return verdict != null && verdict.status() == Verdict.Status.REFUTED;
  }

  /** Whether it is a suspicion that only Spark can make a finding. */
  boolean needsConfirmation() {
    return !occurrences.isEmpty() && occurrences.get(0).diagnosis().needsConfirmation();
  }

  Finding withFingerprint(Supplier<String> print) {
    return new Finding(
        rule, severity, span, message, label, help, related, print, verdict, occurrences);
  }

  Finding withVerdict(Verdict outcome) {
    return new Finding(
        rule, severity, span, message, label, help, related, identity, outcome, occurrences);
  }
}
