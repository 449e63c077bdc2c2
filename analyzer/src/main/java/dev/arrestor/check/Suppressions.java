package dev.arrestor.check;

import dev.arrestor.model.job.Problem;
import dev.arrestor.model.source.SourceFile;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import dev.arrestor.rule.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Applies the suppressions of the reported files, and reports those that suppress nothing. */
final class Suppressions {
  private static final String UNUSED = "unused-suppression";

  private final Analysis analysis;
  private final RuleSet rules;

  Suppressions(Analysis analysis, RuleSet rules) {
    this.analysis = analysis;
    this.rules = rules;
  }

  /** A file with a problem was not seen whole, so its suppressions may well be needed. */
  List<Finding> apply(List<Finding> findings, List<Problem> problems) {
    Map<SourceFile, List<Suppression>> byFile = new HashMap<>();
    analysis.files().reportedSources().forEach(file -> byFile.put(file, Suppression.in(file)));
    Set<Suppression> used = new HashSet<>();
    List<Finding> kept = new ArrayList<>();
    for (Finding finding : findings) {
      List<Suppression> covering =
          byFile.getOrDefault(finding.span().file(), List.of()).stream()
              .filter(it -> it.covers(finding))
              .toList();
      used.addAll(covering);
      if (covering.isEmpty()) {
        kept.add(finding);
      }
    }
    Set<Path> troubled = problems.stream().map(Problem::path).collect(Collectors.toSet());
    rules
        .reported(UNUSED)
        .ifPresent(
            rule ->
                byFile.values().stream()
                    .flatMap(List::stream)
                    .filter(it -> !used.contains(it) && !troubled.contains(it.span().file().path()))
                    .forEach(it -> unused(rule, it).ifPresent(kept::add)));
    return kept;
  }

  private Optional<Finding> unused(Rule rule, Suppression suppression) {
    String id = suppression.rule();
    if (id.isEmpty()) {
      return note(
          rule,
          suppression,
          "this comment names no rule, so it suppresses nothing",
          "write the rule's id after arrestor:ignore");
    }
    if (!rules.ids().contains(id)) {
      return note(
          rule,
          suppression,
          Spelling.unknown("rule", id, rules.ids()),
          "correct the id; `arrestor explain` lists them");
    }
    return rules
        .reported(id)
        .flatMap(
            named ->
                note(
                    rule,
                    suppression,
                    id + " reports nothing here, so this suppresses nothing",
                    "remove it, or move it to the statement that is reported"));
  }

  private Optional<Finding> note(Rule rule, Suppression suppression, String message, String help) {
    Severity severity =
        analysis.request().configuration().levels().getOrDefault(UNUSED, rule.severity());
    return Optional.of(
        new Finding(
            rule,
            severity,
            suppression.span(),
            message,
            "",
            help,
            List.of(),
            () -> "",
            null,
            List.of()));
  }
}
