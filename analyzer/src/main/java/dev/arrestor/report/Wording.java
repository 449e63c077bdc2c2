package dev.arrestor.report;

import dev.arrestor.check.Coverage;
import dev.arrestor.check.Finding;
import dev.arrestor.check.Result;
import dev.arrestor.model.job.Problem;
import dev.arrestor.rule.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sentences that all reports and build logs share. */
public final class Wording {
  /** Line separators, and the marks that set the direction of text. */
  private static final String STEERING =
      "\u2028\u2029\u202A\u202B\u202C\u202D\u202E\u2066\u2067\u2068\u2069";

  private Wording() {}

  /** The verdict and the help, as in "help: use row_number()", where the finding has them. */
  public static List<String> notes(Finding finding) {
    List<String> notes = new ArrayList<>();
    if (finding.verdict() != null) {
      notes.add(printable(finding.verdict().sentence()));
    }
    if (!finding.help().isEmpty()) {
      notes.add(printable("help: " + finding.help()));
    }
    return notes;
  }

  /** What was found, how much was understood, and what was left out: a sentence each. */
  public static List<String> summary(Result result) {
    List<String> lines = new ArrayList<>(List.of(totals(result), coverage(result.coverage())));
    int refuted = result.allFindings().size() - result.findings().size();
    if (refuted > 0) {
      lines.add("Spark refuted " + count(refuted, "finding") + ", shown only in JSON and HTML.");
    }
    result.notices().forEach(notice -> lines.add(printable(notice)));
    return lines;
  }

  /** As in "problem: src/Job.java: line 3: ...". */
  public static String problem(Problem problem, Result result) {
    return printable("problem: " + result.path(problem.path()) + ": " + problem.message());
  }

  /** As in "1 error" and "2 errors". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** One line of the same length that can't steer a terminal or reorder what it shows. */
  public static String printable(String text) {
    char[] letters = text.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      if (Character.isISOControl(letters[i]) || STEERING.indexOf(letters[i]) >= 0) {
        letters[i] = Character.isWhitespace(letters[i]) ? ' ' : '\uFFFD';
      }
    }
    return new String(letters);
  }

  private static String totals(Result result) {
    String found =
        Stream.of(Severity.ERROR, Severity.WARNING, Severity.NOTE)
            .filter(severity -> result.count(severity) > 0)
            .map(severity -> count(result.count(severity), severity.toString()))
            .collect(Collectors.joining(", "));
    return (found.isEmpty() ? "No findings" : "Found " + found)
        + " in "
        + count(result.coverage().files(), "Spark file")
        + (result.problems().isEmpty()
            ? ""
            : ", and met " + count(result.problems().size(), "problem"))
        + ".";
  }

  private static String coverage(Coverage coverage) {
    if (coverage.pipelines() == 0) {
      return "Found no pipeline to follow.";
    }
    String pipelines =
        "Followed "
            + count(coverage.pipelines(), "pipeline")
            + "; "
            + coverage.lostPipelines()
            + (coverage.lostPipelines() == 1 ? " stops" : " stop")
            + " at an unknown step.";
    return coverage.sources() == 0
        ? pipelines
        : pipelines
            + " Of "
            + count(coverage.sources(), "source")
            + ", "
            + have(coverage.sourcesWithoutSchema())
            + " no schema and "
            + have(coverage.sourcesWithoutSize())
            + " no size.";
  }

  private static String have(int number) {
    return number + (number == 1 ? " has" : " have");
  }
}
