package dev.arrestor.report.html;

import dev.arrestor.check.Finding;
import dev.arrestor.check.Result;
import dev.arrestor.fix.Fixes;
import dev.arrestor.report.Wording;
import dev.arrestor.rule.Rule;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the template shows of a whole result. */
record Page(
    Inline style,
    Inline script,
    List<String> summary,
    List<Tally> tallies,
    List<Filter> filters,
    List<Card> cards,
    List<String> problems,
    List<Manual> rules) {

  /** A style sheet or script. The page's security policy admits nothing else. */
  record Inline(String text) {
    String hash() throws NoSuchAlgorithmException {
      byte[] digest =
          MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
      return "sha256-" + Base64.getEncoder().encodeToString(digest);
    }
  }

  record Tally(String name, long count) {}

  record Filter(String key, String label, List<Tally> choices) {}

  record Manual(String id, String html) {}

  static Page of(Result result, Inline style, Inline script) {
    List<Finding> findings =
        result.allFindings().stream()
            .sorted(
                Comparator.comparing(Finding::isRefuted)
                    .thenComparing(Finding::severity, Comparator.reverseOrder()))
            .toList();
    Function<Finding, String> severity = finding -> finding.severity().toString();
    Fixes fixes = Fixes.forAllOf(result);
    List<Tally> verdicts = tally(findings, Card::status);
    return new Page(
        style,
        script,
        Wording.summary(result),
        Stream.concat(
                tally(result.findings(), severity).stream(),
                verdicts.stream().filter(it -> !it.name().equals(Card.NOT_RUN)))
            .toList(),
        List.of(
            new Filter("rule", "Rule", tally(findings, Finding::ruleId)),
            new Filter("severity", "Severity", tally(findings, severity)),
            new Filter("verdict", "Verdict", verdicts)),
        IntStream.range(0, findings.size())
            .mapToObj(i -> Card.of(findings.get(i), i, result, fixes))
            .toList(),
        result.problems().stream()
            .map(it -> Wording.printable(result.path(it.path()) + ": " + it.message()))
            .toList(),
        findings.stream()
            .map(Finding::rule)
            .distinct()
            .sorted(Comparator.comparing(Rule::id))
            .map(rule -> new Manual(rule.id(), RuleHtml.of(rule)))
            .toList());
  }

  boolean hasCards() {
    return !cards.isEmpty();
  }

  private static List<Tally> tally(List<Finding> findings, Function<Finding, String> key) {
    return findings.stream()
        .collect(Collectors.groupingBy(key, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .map(each -> new Tally(each.getKey(), each.getValue()))
        .toList();
  }
}
