package dev.arrestor.frontend.java.syntax;

import com.github.javaparser.ast.Node;
import dev.arrestor.model.source.SourceFile;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Reads Java files, and gets faster with each. Safe for use by many threads. */
public final class JavaReader {
  private final Map<String, Node> trees = new ConcurrentHashMap<>();

  /** Throws {@link UnreadableCode} if the file does not parse. */
  public Unit read(SourceFile file) {
    try {
      Condensed condensed = new Condensed(file.text());
      return new DeclarationReader(
              Unit.of(file, condensed.header()), new Pieces(file, condensed, trees))
          .read();
    } catch (StackOverflowError tooDeep) {
      throw Parser.tooDeep();
    } catch (UnreadableCode withoutLines) {
      // Parsing the text as it is written gives a message that names the line.
      Parser.parseFile(file.text());
      throw withoutLines;
    }
  }
}
