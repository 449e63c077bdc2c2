package dev.arrestor.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.auto.service.AutoService;
import dev.arrestor.check.Coverage;
import dev.arrestor.check.Finding;
import dev.arrestor.check.Result;
import dev.arrestor.fix.Fix;
import dev.arrestor.fix.Fixes;
import dev.arrestor.frontend.edit.Edit;
import dev.arrestor.model.job.Problem;
import dev.arrestor.model.source.Span;
import dev.arrestor.rule.Diagnosis;
import java.io.IOException;
import java.io.Writer;
import java.util.Optional;

/** The whole result, for programs. */
@AutoService(Format.class)
public final class JsonFormat implements Format {
  private static final int VERSION = 1;

  @Override
  public String name() {
    return "json";
  }

  @Override
  public String fileName() {
    return "arrestor.json";
  }

  @Override
  public void write(Result result, Writer out) throws IOException {
    try (JsonGenerator json = Json.generator(out)) {
      json.writeStartObject();
      json.writeNumberField("version", VERSION);
      json.writeArrayFieldStart("findings");
      Fixes fixes = Fixes.forAllOf(result);
      for (Finding finding : result.allFindings()) {
        finding(finding, fixes.of(finding), result, json);
      }
      json.writeEndArray();
      json.writeArrayFieldStart("problems");
      for (Problem problem : result.problems()) {
        json.writeStartObject();
        json.writeStringField("path", result.path(problem.path()));
        json.writeStringField("message", problem.message());
        json.writeEndObject();
      }
      json.writeEndArray();
      coverage(result.coverage(), json);
      json.writeArrayFieldStart("notices");
      for (String notice : result.notices()) {
        json.writeString(notice);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    out.write('\n');
  }

  private static void finding(Finding finding, Optional<Fix> fix, Result result, JsonGenerator json)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("rule", finding.ruleId());
    json.writeStringField("severity", finding.severity().toString());
    place(finding.span(), result, json);
    json.writeStringField("message", finding.message());
    json.writeStringField("label", finding.label());
    json.writeStringField("help", finding.help());
    json.writeArrayFieldStart("related");
    for (Diagnosis.Related related : finding.related()) {
      json.writeStartObject();
      place(related.span(), result, json);
      json.writeStringField("message", related.label());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeStringField("fingerprint", finding.fingerprint());
    if (finding.verdict() != null) {
      json.writeObjectFieldStart("verdict");
      json.writeStringField("status", finding.verdict().status().toString());
      json.writeStringField("summary", finding.verdict().summary());
      json.writeFieldName("evidence");
      Json.write(finding.verdict().evidence(), json);
      json.writeEndObject();
    }
    if (fix.isPresent()) {
      fix(fix.get(), result, json);
    }
    json.writeEndObject();
  }

  private static void fix(Fix fix, Result result, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("fix");
    json.writeStringField("safety", fix.isSafe() ? "safe" : "unsafe");
    json.writeStringField("description", fix.description());
    json.writeArrayFieldStart("edits");
    for (Edit edit : fix.edits()) {
      json.writeStartObject();
      place(edit.span(), result, json);
      json.writeStringField("text", edit.text());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void place(Span span, Result result, JsonGenerator json) throws IOException {
    json.writeStringField("path", result.path(span.file().path()));
    json.writeNumberField("line", span.line());
    json.writeNumberField("column", span.column());
    json.writeNumberField("endLine", span.file().line(span.end()));
    json.writeNumberField("endColumn", span.file().column(span.end()));
  }

  private static void coverage(Coverage coverage, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("coverage");
    json.writeNumberField("files", coverage.files());
    json.writeNumberField("pipelines", coverage.pipelines());
    json.writeNumberField("lostPipelines", coverage.lostPipelines());
    json.writeNumberField("sources", coverage.sources());
    json.writeNumberField("sourcesWithoutSchema", coverage.sourcesWithoutSchema());
    json.writeNumberField("sourcesWithoutSize", coverage.sourcesWithoutSize());
    json.writeEndObject();
  }
}
