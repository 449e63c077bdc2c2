package dev.arrestor.baseline;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.arrestor.ArrestorException;
import dev.arrestor.project.Saving;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The form of a baseline on disk: sorted, with one entry on a line, so that branches merge. */
final class BaselineFile {
  private static final int VERSION = 1;

  private BaselineFile() {}

  static List<Entry> read(Path file) {
    try (JsonParser json = new JsonFactory().createParser(Files.readAllBytes(file))) {
      return entries(json);
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
      throw new ArrestorException(
          file + ":" + line + ": not a valid baseline: " + e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw ArrestorException.cannot("read " + file, e);
    }
  }

  static void write(Path file, List<Entry> entries) {
    String lines =
        entries.stream()
            .sorted(Entry.ORDER)
            .map(BaselineFile::line)
            .collect(Collectors.joining(","));
    try {
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      Saving.write(
          file,
          ("{\n  \"version\": " + VERSION + ",\n  \"findings\": [" + lines + "\n  ]\n}\n")
              .getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw ArrestorException.cannot("write " + file, e);
    }
  }

  private static String line(Entry entry) {
    return "\n    {\"path\": %s, \"rule\": %s, \"fingerprint\": %s, \"message\": %s}"
        .formatted(
            quoted(entry.path()),
            quoted(entry.rule()),
            quoted(entry.fingerprint()),
            quoted(entry.message()));
  }

  private static String quoted(String text) {
    return "\"" + String.valueOf(JsonStringEncoder.getInstance().quoteAsString(text)) + "\"";
  }

  private static List<Entry> entries(JsonParser json) throws IOException {
    require(json.nextToken() == JsonToken.START_OBJECT, json, "it must be a JSON object");
    List<Entry> entries = new ArrayList<>();
    boolean versioned = false;
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      JsonToken value = json.nextToken();
      if (key.equals("version")) {
        require(
            json.getValueAsInt() == VERSION,
            json,
            "it has version " + json.getText() + ", and this Arrestor reads version " + VERSION);
        versioned = true;
      } else if (key.equals("findings") && value == JsonToken.START_ARRAY) {
        while (json.nextToken() == JsonToken.START_OBJECT) {
          entries.add(entry(json));
        }
      } else {
        json.skipChildren();
      }
    }
    require(versioned, json, "it has no \"version\"");
    return entries;
  }

  private static Entry entry(JsonParser json) throws IOException {
    Map<String, String> fields = new HashMap<>();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      fields.put(key, json.getValueAsString(""));
      json.skipChildren();
    }
    Entry entry =
        new Entry(
            fields.getOrDefault("path", ""),
            fields.getOrDefault("rule", ""),
            fields.getOrDefault("fingerprint", ""),
            fields.getOrDefault("message", ""));
    require(
        !entry.path().isEmpty() && !entry.rule().isEmpty() && !entry.fingerprint().isEmpty(),
        json,
        "an entry needs a path, a rule and a fingerprint");
    return entry;
  }

  private static void require(boolean holds, JsonParser json, String otherwise)
      throws JsonParseException {
    if (!holds) {
      throw new JsonParseException(json, otherwise);
    }
  }
}
