package dev.arrestor.report.ci;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.auto.service.AutoService;
import dev.arrestor.check.Finding;
import dev.arrestor.check.Result;
import dev.arrestor.fix.Fix;
import dev.arrestor.fix.Fixes;
import dev.arrestor.frontend.edit.Edit;
import dev.arrestor.model.job.Problem;
import dev.arrestor.model.source.SourceFile;
import dev.arrestor.model.source.Span;
import dev.arrestor.report.Format;
import dev.arrestor.report.Json;
import dev.arrestor.report.Messages;
import dev.arrestor.report.Wording;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.RulePage;
import java.io.IOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** SARIF 2.1.0, within the limits of GitHub's code scanning. */
@AutoService(Format.class)
public final class SarifFormat implements Format {
  private static final int MAX_RESULTS = 25_000;
  private static final int MAX_DESCRIPTION = 1_024;

  @Override
  public String name() {
    return "sarif";
  }

  @Override
  public String fileName() {
    return "arrestor.sarif";
  }

  @Override
  public void write(Result result, Writer out) throws IOException {
    try (JsonGenerator json = Json.generator(out)) {
      json.writeStartObject();
      json.writeStringField("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
      json.writeStringField("version", "2.1.0");
      json.writeArrayFieldStart("runs");
      new RunWriter(result, new RepositoryPaths(result), Fixes.forAllOf(result), json).write();
      json.writeEndArray();
      json.writeEndObject();
    }
    out.write('\n');
  }

  private record RunWriter(Result result, RepositoryPaths paths, Fixes fixes, JsonGenerator json) {
    void write() throws IOException {
      List<Finding> findings = result.findings();
      if (findings.size() > MAX_RESULTS) {
        findings = Messages.gravestFirst(result).subList(0, MAX_RESULTS);
      }
      SortedMap<String, Rule> rules = new TreeMap<>();
      findings.forEach(finding -> rules.put(finding.ruleId(), finding.rule()));

      json.writeStartObject();
      tool(rules.values());
      json.writeStringField("columnKind", "utf16CodeUnits");
      invocation(result.findings().size() - findings.size());
      json.writeArrayFieldStart("results");
      for (Finding finding : findings) {
        finding(finding, rules.headMap(finding.ruleId()).size());
      }
      json.writeEndArray();
      json.writeEndObject();
    }

    private void tool(Collection<Rule> rules) throws IOException {
      json.writeObjectFieldStart("tool");
      json.writeObjectFieldStart("driver");
      json.writeStringField("name", "Arrestor");
      json.writeArrayFieldStart("rules");
      for (Rule rule : rules) {
        rule(rule);
      }
      json.writeEndArray();
      json.writeEndObject();
      json.writeEndObject();
    }

    private void rule(Rule rule) throws IOException {
      RulePage page = RulePage.of(rule);
      json.writeStartObject();
      json.writeStringField("id", rule.id());
      json.writeStringField("name", rule.getClass().getSimpleName());
      text("shortDescription", StringUtils.abbreviate(page.summary(), MAX_DESCRIPTION));
      text(
          "fullDescription",
          StringUtils.abbreviate(page.section("Why").orElse(page.summary()), MAX_DESCRIPTION));
      json.writeObjectFieldStart("help");
      json.writeStringField("text", page.markdown());
      json.writeStringField("markdown", page.markdown());
      json.writeEndObject();
      json.writeObjectFieldStart("defaultConfiguration");
      json.writeStringField("level", rule.severity().toString());
      json.writeEndObject();
      json.writeObjectFieldStart("properties");
      json.writeFieldName("tags");
      json.writeArray(new String[] {"spark", rule.family()}, 0, 2);
      json.writeEndObject();
      json.writeEndObject();
    }

    private void invocation(int leftOut) throws IOException {
      json.writeArrayFieldStart("invocations");
      json.writeStartObject();
      json.writeBooleanField("executionSuccessful", true);
      json.writeArrayFieldStart("toolExecutionNotifications");
      for (Problem problem : result.problems()) {
        notification("warning", paths.of(problem.path()) + ": " + problem.message());
      }
      if (leftOut > 0) {
        notification("warning", "Left out " + Wording.count(leftOut, "finding") + " for size.");
      }
      notification("note", String.join(" ", Wording.summary(result)));
      json.writeEndArray();
      json.writeEndObject();
      json.writeEndArray();
    }

    private void notification(String level, String message) throws IOException {
      json.writeStartObject();
      json.writeStringField("level", level);
      text("message", unlinked(message));
      json.writeEndObject();
    }

    private void finding(Finding finding, int ruleIndex) throws IOException {
      json.writeStartObject();
      json.writeStringField("ruleId", finding.ruleId());
      json.writeNumberField("ruleIndex", ruleIndex);
      json.writeStringField("level", finding.severity().toString());
      text("message", message(finding));
      json.writeArrayFieldStart("locations");
      json.writeStartObject();
      physicalLocation(finding.span());
      json.writeEndObject();
      json.writeEndArray();
      json.writeArrayFieldStart("relatedLocations");
      for (int i = 0; i < finding.related().size(); i++) {
        json.writeStartObject();
        json.writeNumberField("id", i + 1);
        physicalLocation(finding.related().get(i).span());
        text("message", unlinked(finding.related().get(i).label()));
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeObjectFieldStart("partialFingerprints");
      json.writeStringField("arrestor/v1", finding.fingerprint());
      json.writeEndObject();
      Optional<Fix> fix = fixes.of(finding);
      if (fix.isPresent()) {
        fix(fix.get());
      }
      if (finding.verdict() != null) {
        json.writeObjectFieldStart("properties");
        json.writeStringField("verdict", finding.verdict().status().toString());
        json.writeEndObject();
      }
      json.writeEndObject();
    }

    private void fix(Fix fix) throws IOException {
      json.writeArrayFieldStart("fixes");
      json.writeStartObject();
      text("description", unlinked(Messages.fix(fix)));
      json.writeArrayFieldStart("artifactChanges");
      for (SourceFile file : fix.files()) {
        json.writeStartObject();
        artifact(file.path());
        json.writeArrayFieldStart("replacements");
        for (Edit edit : fix.edits().stream().filter(it -> it.file().equals(file)).toList()) {
          json.writeStartObject();
          region("deletedRegion", edit.span());
          text("insertedContent", edit.text());
          json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
      json.writeEndArray();
    }

    /** GitHub shows a related place only where the message links to it. */
    private static String message(Finding finding) {
      StringBuilder message =
          new StringBuilder(unlinked(String.join("\n", Messages.lines(finding))));
      for (int i = 0; i < finding.related().size(); i++) {
        String label = Wording.printable(finding.related().get(i).label());
        message.append("\n[").append(unlinked(label)).append("](").append(i + 1).append(')');
      }
      return message.toString();
    }

    private void physicalLocation(Span span) throws IOException {
      json.writeObjectFieldStart("physicalLocation");
      artifact(span.file().path());
      region("region", span);
      json.writeEndObject();
    }

    private void artifact(Path file) throws IOException {
      json.writeObjectFieldStart("artifactLocation");
      json.writeStringField(
          "uri",
          URLEncoder.encode(paths.of(file), StandardCharsets.UTF_8)
              .replace("+", "%20")
              .replace("%2F", "/"));
      json.writeEndObject();
    }

    private void region(String field, Span span) throws IOException {
      json.writeObjectFieldStart(field);
      json.writeNumberField("startLine", span.line());
      json.writeNumberField("startColumn", span.column());
      json.writeNumberField("endLine", span.file().line(span.end()));
      json.writeNumberField("endColumn", span.file().column(span.end()));
      json.writeEndObject();
    }

    private void text(String field, String text) throws IOException {
      json.writeObjectFieldStart(field);
      json.writeStringField("text", text);
      json.writeEndObject();
    }

    /** In a message, brackets make a link and a number in braces is a placeholder. */
    private static String unlinked(String text) {
      return text.replaceAll("[\\[\\]]|\\\\(?=[\\[\\]]|$)", "\\\\$0")
          .replaceAll("\\{\\d+}", "{$0}");
    }
  }
}
