package dev.arrestor.report.ci;

import com.google.auto.service.AutoService;
import dev.arrestor.check.Finding;
import dev.arrestor.check.Result;
import dev.arrestor.fix.Fix;
import dev.arrestor.fix.Fixes;
import dev.arrestor.model.experiment.Evidence;
import dev.arrestor.model.source.Span;
import dev.arrestor.report.Format;
import dev.arrestor.report.InputTable;
import dev.arrestor.report.Messages;
import dev.arrestor.report.Wording;
import dev.arrestor.rule.Diagnosis;
import java.io.IOException;
import java.io.Writer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A step summary or a comment on a pull request, with the evidence folded. */
@AutoService(Format.class)
public final class MarkdownFormat implements Format {
  // A GitHub comment holds 65,536 characters, far less than a step summary.
  private static final int MAX_LENGTH = 64_000;
  private static final int MAX_PROBLEMS = 20;
  private static final int MAX_LINE = 300;
  private static final int MAX_LISTING = 4_000;

  @Override
  public String name() {
    return "markdown";
  }

  @Override
  public String fileName() {
    return "arrestor.md";
  }

  @Override
  public void write(Result result, Writer out) throws IOException {
    StringBuilder page = new StringBuilder("## Arrestor\n\n");
    page.append(
            Markdown.text(
                StringUtils.abbreviate(String.join(" ", Wording.summary(result)), MAX_LISTING)))
        .append("\n\n")
        .append(problems(result));
    Fixes fixes = new Fixes(result.analysis());
    int left = result.findings().size();
    for (Finding finding : Messages.gravestFirst(result)) {
      String section =
          section(finding, result) + fixes.of(finding).map(it -> fix(it, result)).orElse("");
      if (page.length() + section.length() > MAX_LENGTH) {
        page.append("Left out " + Wording.count(left, "more finding") + " for size.\n");
        break;
      }
      page.append(section);
      left--;
    }
    out.write(page.toString().stripTrailing() + "\n");
  }

  private static String problems(Result result) {
    if (result.problems().isEmpty()) {
      return "";
    }
    String lines =
        result.problems().stream()
            .limit(MAX_PROBLEMS)
            .map(it -> Wording.printable(result.path(it.path()) + ": " + it.message()))
            .map(line -> StringUtils.abbreviate(line, MAX_LINE))
            .collect(Collectors.joining("\n"));
    return Markdown.folded(
        Wording.count(result.problems().size(), "problem"),
        Markdown.block("text", lines + (result.problems().size() > MAX_PROBLEMS ? "\n..." : "")));
  }

  private static String section(Finding finding, Result result) {
    Span span = finding.span();
    StringBuilder section = new StringBuilder();
    section
        .append("### " + finding.severity() + " " + Markdown.code(finding.ruleId()) + ": ")
        .append(Markdown.text(StringUtils.abbreviate(finding.message(), MAX_LISTING)) + "\n\n")
        .append(place(span, result) + "\n\n")
        .append(
            Markdown.block(
                span.inSql() ? "sql" : "java",
                StringUtils.abbreviate(span.file().lineText(span.line()).strip(), MAX_LINE)));
    for (Diagnosis.Related related : finding.related()) {
      section.append(
          "- " + place(related.span(), result) + " " + Markdown.text(related.label()) + "\n");
    }
    Wording.notes(finding).forEach(note -> section.append("- " + Markdown.text(note) + "\n"));
    section.append('\n');
    if (finding.verdict() != null) {
      section.append(evidence(finding.verdict().evidence()));
    }
    return section.toString();
  }

  private static String fix(Fix fix, Result result) {
    return Markdown.folded(
        "Fix",
        Markdown.text(Messages.fix(fix))
            + "\n\n"
            + Markdown.block("diff", StringUtils.abbreviate(fix.diff(result::path), MAX_LISTING)));
  }

  private static String place(Span span, Result result) {
    return Markdown.code(result.path(span.file().path()) + ":" + span.line());
  }

  private static String evidence(Evidence evidence) {
    StringBuilder body = new StringBuilder();
    evidence.before().forEach(exhibit -> body.append(exhibit("Before", exhibit)));
    evidence.after().forEach(exhibit -> body.append(exhibit("After", exhibit)));
    if (!evidence.inputs().isEmpty()) {
      body.append(Markdown.table(InputTable.COLUMNS, InputTable.rows(evidence)));
    }
    return body.isEmpty() ? "" : Markdown.folded("Evidence", body.toString());
  }

  private static String exhibit(String side, Evidence.Exhibit exhibit) {
    String title = "**" + side + ":** " + Markdown.text(exhibit.title());
    if (exhibit instanceof Evidence.Rows rows) {
      return title
          + " ("
          + Wording.count(rows.total(), "row")
          + ")\n\n"
          + Markdown.table(rows.columns(), rows.rows());
    } else if (exhibit instanceof Evidence.Listing listing) {
      return title
          + "\n\n"
          + Markdown.block("text", StringUtils.abbreviate(listing.text(), MAX_LISTING));
    }
    return title + ": " + ((Evidence.Figure) exhibit).value() + "\n\n";
  }
}
