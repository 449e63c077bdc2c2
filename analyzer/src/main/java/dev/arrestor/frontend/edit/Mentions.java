package dev.arrestor.frontend.edit;

import dev.arrestor.frontend.Sources;
import dev.arrestor.model.source.SourceFile;
import dev.arrestor.model.source.Span;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that hold a word, so that nothing is changed under a user that the analysis did
 * not see: a test, a script, a query in a resource.
 */
public final class Mentions {
  private static final Pattern CODE =
      Pattern.compile(".*\\.(java|scala|kt|groovy|py|sql|hql|conf|properties|ya?ml)");
  private static final Set<String> OUTPUT = Set.of("target", "build", "node_modules");
  private static final long LARGEST_BYTES = 5L << 20;

  private final Sources sources;
  private final Path root;
  private final Map<SourceFile, String> lowered = new ConcurrentHashMap<>();
  private @Nullable List<SourceFile> files;

  public Mentions(Sources sources, Path root) {
    this.sources = sources;
    this.root = root;
  }

  public static Pattern word(String word, int flags) {
    return Pattern.compile("(?<![\\w$])" + Pattern.quote(word) + "(?![\\w$])", flags);
  }

  /** Where the pattern matches at an occurrence of the word, in any letter case. */
  public List<Span> of(String word, Pattern pattern) {
    String wanted = lower(word);
    List<Span> found = new ArrayList<>();
    for (SourceFile file : files()) {
      String text = lowered.computeIfAbsent(file, each -> lower(each.text()));
      Matcher matcher = pattern.matcher(file.text()).useTransparentBounds(true);
      // Searching for the word is far faster than trying the pattern at every place.
      for (int at = text.indexOf(wanted);
          at >= 0 && at < text.length();
          at = text.indexOf(wanted, at + 1)) {
        if (matcher.region(at, text.length()).lookingAt()) {
          found.add(new Span(file, at, matcher.end(), Span.Language.JAVA));
        }
      }
    }
    return found;
  }

  /** Keeps every position: the dotted capital I alone would become two letters. */
  private static String lower(String text) {
    return text.replace('\u0130', 'i').toLowerCase(Locale.ROOT);
  }

  /** The files that hold all the words. */
  public List<SourceFile> filesWith(String... words) {
    return files().stream()
        .filter(
            file ->
                Stream.of(words)
                    .allMatch(
                        word ->
                            file.text().contains(word)
                                && word(word, 0).matcher(file.text()).find()))
        .toList();
  }

  private synchronized List<SourceFile> files() {
    if (files == null) {
      Set<Path> analysed = new LinkedHashSet<>(sources.javaFiles());
      List<SourceFile> all = new ArrayList<>();
      analysed.forEach(path -> sources.read(path).ifPresent(all::add));
      if (Files.isDirectory(root)) {
        readOthers(analysed, all);
      }
      files = all;
    }
    return files;
  }

  private void readOthers(Set<Path> analysed, List<SourceFile> all) {
    try {
      Files.walkFileTree(
          root,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              String name = String.valueOf(folder.getFileName());
              boolean skip =
                  !folder.equals(root) && (name.startsWith(".") || OUTPUT.contains(name));
              return skip ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
                throws IOException {
              if (attributes.isRegularFile()
                  && attributes.size() <= LARGEST_BYTES
                  && !analysed.contains(file)
                  && CODE.matcher(file.toString()).matches()
                  && Files.isReadable(file)) {
                all.add(
                    new SourceFile(
                        file, new String(Files.readAllBytes(file), StandardCharsets.UTF_8)));
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
              return FileVisitResult.CONTINUE;
            }
          });
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
