package dev.arrestor.model.source;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Arrays;

/** The decoded text of one file, without its byte order mark. Compares by identity. */
public final class SourceFile implements Serializable {
  public static final String DIRECTIVE = "arrestor:";

  private final String path;
  private final String text;
  private final int[] lineStarts;
  private final boolean hasDirectives;

  public SourceFile(Path path, String text) {
    this.path = path.toString();
    this.text = text.startsWith("\uFEFF") ? text.substring(1) : text;
    this.lineStarts = lineStarts(this.text);
    this.hasDirectives = text.contains(DIRECTIVE);
  }

  public Path path() {
    return Path.of(path);
  }

  public String text() {
    return text;
  }

  /** Whether it may hold a suppression or a table's name. Few files do. */
  public boolean hasDirectives() {
    return hasDirectives;
  }

  public int lineCount() {
    return lineStarts.length;
  }

  /** The line of an offset, from 1. */
  public int line(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The column of an offset, from 1, in UTF-16 units. */
  public int column(int offset) {
    return offset - lineStarts[line(offset) - 1] + 1;
  }

  public int offset(int line, int column) {
    return Math.min(text.length(), lineStarts[Math.min(line, lineCount()) - 1] + column - 1);
  }

  /** A line without its terminator. */
  public String lineText(int line) {
    int end = line < lineCount() ? lineStarts[line] : text.length();
    return text.substring(lineStarts[line - 1], end).lines().findFirst().orElse("");
  }

  @Override
  public String toString() {
    return path;
  }

  private static int[] lineStarts(String text) {
    int[] starts = new int[64];
    int count = 1;
    // Searching is much faster than looking at each character.
    String plain = text.replace("\r\n", " \n").replace('\r', '\n');
    for (int end = plain.indexOf('\n'); end >= 0; end = plain.indexOf('\n', end + 1)) {
      starts = count < starts.length ? starts : Arrays.copyOf(starts, 2 * count);
      starts[count++] = end + 1;
    }
    return Arrays.copyOf(starts, count);
  }
}
