package dev.arrestor.model.source;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A string that may be partly known, in which every character remembers where it was written. */
public record Text(List<Part> parts) implements Serializable {
  /** Stands for each hole in {@link #flat()}. */
  public static final char HOLE = '\uFFFC';

  public sealed interface Part extends Serializable {
    Span span();

    /** Its length in {@link #flat()}. */
    int length();
  }

  /** Either a verbatim run of source, or what the whole span yields: an escape, a number. */
  public record Known(String value, Span span) implements Part {
    @Override
    public int length() {
      return value.length();
    }

    public boolean isVerbatim() {
      return span.end() - span.start() == value.length()
          && span.file().text().startsWith(value, span.start());
    }

    Known slice(int from, int to) {
      return new Known(
          value.substring(from, to),
          isVerbatim() ? span.range(span.start() + from, span.start() + to) : span);
    }
  }

  /** An unknown part. Within a job, holes with one id hold one value. */
  public record Hole(int id, String label, Content content, Span span) implements Part {
    @Override
    public int length() {
      return 1;
    }

    /** Whether it is a variable in SQL text, whose value the session holds. */
    public boolean isFilledBySpark() {
      return id < 0;
    }

    public boolean isFromRow() {
      return content == Content.ROW_TEXT || content == Content.ROW_TEXT_QUOTES_DOUBLED;
    }
  }

  public enum Content {
    ANY,
    NUMBER,
    /** A string taken unchanged from a row of data. */
    ROW_TEXT,
    /** The same, after each apostrophe was doubled. */
    ROW_TEXT_QUOTES_DOUBLED
  }

  public Text {
    parts = List.copyOf(parts);
  }

  public static Text of(String value, Span span) {
    return new Text(List.of(new Known(value, span)));
  }

  public static Text synthetic(String value) {
    return of(value, Span.NONE);
  }

  public Optional<String> known() {
    return isKnown() ? Optional.of(flat()) : Optional.empty();
  }

  public boolean isKnown() {
    for (Part part : parts) {
      if (part instanceof Hole) {
        return false;
      }
    }
    return true;
  }

  /** Whether it holds only holes and blanks. */
  public boolean saysNothing() {
    return flat().replace(HOLE, ' ').isBlank();
  }

  public List<Hole> holes() {
    List<Hole> holes = new ArrayList<>();
    for (Part part : parts) {
      if (part instanceof Hole hole) {
        holes.add(hole);
      }
    }
    return holes;
  }

  /** The text with one {@link #HOLE} for each hole. Positions in a text refer to this form. */
  public String flat() {
    return parts.size() == 1 && parts.get(0) instanceof Known only
        ? only.value()
        : render(hole -> String.valueOf(HOLE));
  }

  public String render(Function<Hole, String> fill) {
    StringBuilder result = new StringBuilder();
    for (Part part : parts) {
      result.append(part instanceof Known known ? known.value() : fill.apply((Hole) part));
    }
    return result.toString();
  }

  public int length() {
    int length = 0;
    for (Part part : parts) {
      length += part.length();
    }
    return length;
  }

  /** Whether both certainly hold the same string at run time. */
  public boolean sameValue(Text other) {
    if (length() != other.length()) {
      return false;
    }
    Function<Hole, String> byId = hole -> HOLE + Integer.toString(hole.id()) + HOLE;
    return render(byId).equals(other.render(byId));
  }

  public Text concat(Text other) {
    List<Part> all = new ArrayList<>(parts);
    all.addAll(other.parts);
    return new Text(all);
  }

  public Text slice(int from, int to) {
    List<Part> kept = new ArrayList<>();
    int position = 0;
    for (Part part : parts) {
      int start = Math.max(from - position, 0);
      int end = Math.min(to - position, part.length());
      if (start < end) {
        kept.add(part instanceof Known known ? known.slice(start, end) : part);
      }
      position += part.length();
    }
    return new Text(kept);
  }

  /** Where the text is written: from its first part to the last one that follows it closely. */
  public Span span() {
    if (parts.isEmpty()) {
      return Span.NONE;
    }
    Span result = parts.get(0).span();
    for (Part part : parts.subList(1, parts.size())) {
      Span next = part.span();
      if (next.file() != result.file()
          || next.start() < result.end()
          || next.line() > result.file().line(result.end()) + 1) {
        break;
      }
      result = result.range(result.start(), next.end());
    }
    return result;
  }

  /** The text for people to read, with each hole as {@code ${label}}. */
  @Override
  public String toString() {
    return render(hole -> "${" + hole.label() + "}");
  }
}
