package dev.arrestor.frontend.java.syntax;

/** A stretch of condensed code that parses on its own. Its columns count from 1. */
final class Piece {
  static final Piece NONE = new Piece("", new int[0], 0);

  private final String text;
  private final int[] places;
  private final int end;

  Piece(String text, int[] places, int end) {
    this.text = text;
    this.places = places;
    this.end = end;
  }

  String text() {
    return text;
  }

  /** Where in the condensed code the character in this column is from. */
  int place(int column) {
    return places[column - 1];
  }

  /** Where in the condensed code the next piece starts. */
  int end() {
    return end;
  }

  boolean has(int column, String wanted) {
    return text.startsWith(wanted, column - 1);
  }
}
