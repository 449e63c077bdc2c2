package dev.arrestor.check;

import dev.arrestor.frontend.Workers;
import dev.arrestor.frontend.outline.Outline;
import dev.arrestor.frontend.outline.Token;
import dev.arrestor.model.source.SourceFile;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Names findings so that the names survive moved lines and reformatting. The first half of one
 * stands for the rule and the code around the finding, and the second for its file and method.
 */
public final class Fingerprints {
  private static final int HALF = 16;
  private static final int CONTEXT_CHARACTERS = 40;

  /** What formatters add and remove, also when they split a long string. */
  private static final Pattern LAYOUT = Pattern.compile("[\\s\"+{}]+");

  private record Key(String rule, int offset) {
    static Key of(Finding finding) {
      return new Key(finding.ruleId(), finding.span().start());
    }
  }

  private record Context(String code, String method) {}

  private final Map<SourceFile, Map<Key, Context>> known = new WeakHashMap<>();

  private final Workers workers;

  Fingerprints(Workers workers) {
    this.workers = workers;
  }

  /** The part that stays the same when the code moves to another method or file. */
  public static String codeOf(String fingerprint) {
    return fingerprint.substring(0, Math.min(HALF, fingerprint.length()));
  }

  /**
   * {@code findings} are in order, which tells like findings in one method apart. All are named
   * when the first is asked.
   */
  List<Finding> assign(List<Finding> findings, Analysis analysis) {
    AtomicReference<List<String>> prints = new AtomicReference<>(List.of());
    UnaryOperator<List<String>> fill = done -> done.isEmpty() ? all(findings, analysis) : done;
    return IntStream.range(0, findings.size())
        .mapToObj(i -> findings.get(i).withFingerprint(() -> prints.updateAndGet(fill).get(i)))
        .toList();
  }

  private synchronized List<String> all(List<Finding> findings, Analysis analysis) {
    learn(findings);
    List<String> prints = new ArrayList<>();
    Map<String, Integer> seen = new HashMap<>();
    for (Finding finding : findings) {
      SourceFile file = finding.span().file();
      Context context =
          Objects.requireNonNull(known.getOrDefault(file, Map.of()).get(Key.of(finding)));
      String place =
          Result.relative(analysis.rootOf(file.path()), file.path()) + "#" + context.method();
      int ordinal = seen.merge(context.code() + place, 1, Integer::sum);
      prints.add(context.code() + digest(place, String.valueOf(ordinal)));
    }
    return prints;
  }

  /** Works out the contexts that are not known yet, from one outline of each file. */
  private void learn(List<Finding> findings) {
    Map<SourceFile, List<Key>> wanted =
        findings.stream()
            .filter(it -> !known.getOrDefault(it.span().file(), Map.of()).containsKey(Key.of(it)))
            .collect(
                Collectors.groupingBy(
                    it -> it.span().file(), Collectors.mapping(Key::of, Collectors.toList())));
    List<SourceFile> files = List.copyOf(wanted.keySet());
    List<Map<Key, Context>> contexts =
        workers.map(
            files,
            file -> {
              Outline outline = new Outline(file);
              return wanted.getOrDefault(file, List.of()).stream()
                  .distinct()
                  .collect(Collectors.toMap(key -> key, key -> context(key, outline)));
            });
    for (int i = 0; i < files.size(); i++) {
      known.computeIfAbsent(files.get(i), unused -> new HashMap<>()).putAll(contexts.get(i));
    }
  }

  private static Context context(Key key, Outline file) {
    int index = file.indexAt(key.offset());
    return new Context(
        digest(key.rule(), before(file, index, key.offset()), after(file, index, key.offset())),
        index < file.code().size() ? file.statementOf(index).method() : "");
  }

  private static String before(Outline file, int index, int offset) {
    StringBuilder text = new StringBuilder();
    for (int i = Math.min(index, file.code().size() - 1);
        i >= 0 && (i == index || !file.endsClause(i)) && text.length() < CONTEXT_CHARACTERS;
        i--) {
      Token token = file.code().get(i);
      text.insert(0, bare(token.text().substring(0, cut(token, offset))));
    }
    return text.substring(Math.max(0, text.length() - CONTEXT_CHARACTERS));
  }

  private static String after(Outline file, int index, int offset) {
    StringBuilder text = new StringBuilder();
    for (int i = index;
        i < file.code().size() && !file.endsClause(i) && text.length() < CONTEXT_CHARACTERS;
        i++) {
      Token token = file.code().get(i);
      text.append(bare(token.text().substring(cut(token, offset))));
    }
    return text.substring(0, Math.min(text.length(), CONTEXT_CHARACTERS));
  }

  private static int cut(Token token, int offset) {
    return Math.max(0, Math.min(token.text().length(), offset - token.start()));
  }

  private static String bare(String text) {
    return LAYOUT.matcher(text).replaceAll("");
  }

  private static String digest(String... parts) {
    try {
      byte[] hash =
          MessageDigest.getInstance("SHA-256")
              .digest(String.join("\n", parts).getBytes(StandardCharsets.UTF_8));
      return HexFormat.of().formatHex(hash, 0, HALF / 2);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
