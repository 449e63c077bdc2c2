package dev.arrestor.model.source;

import java.io.Serializable;
import java.nio.file.Path;

/**
 * A range of characters in a file; {@code end} is exclusive. A span of SQL may lie inside a Java
 * string literal.
 */
public record Span(SourceFile file, int start, int end, Language language) implements Serializable {
  /** The place of a node that no one wrote, such as part of a repair. */
  public static final Span NONE = new Span(new SourceFile(Path.of(""), ""), 0, 0, Language.JAVA);

  public enum Language {
    JAVA,
    SQL
  }

  public boolean isWritten() {
    return !file.text().isEmpty();
  }

  public boolean inSql() {
    return language == Language.SQL;
  }

  public Span as(Language other) {
    return new Span(file, start, end, other);
  }

  public Span range(int from, int to) {
    return new Span(file, from, to, language);
  }

  public boolean contains(Span other) {
    return file == other.file && start <= other.start && other.end <= end;
  }

  public String text() {
    return file.text().substring(start, end);
  }

  public int line() {
    return file.line(start);
  }

  public int column() {
    return file.column(start);
  }

  // Written out, since a record's own are slow until they are warm.
  @Override
  public boolean equals(Object other) {
    return other instanceof Span span
        && start == span.start
        && end == span.end
        && file == span.file
        && language == span.language;
  }

  @Override
  public int hashCode() {
    return 31 * (31 * file.text().length() + start) + end;
  }

  @Override
  public String toString() {
    return file + ":" + line() + ":" + column();
  }
}
