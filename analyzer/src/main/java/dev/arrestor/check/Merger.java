package dev.arrestor.check;

import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.source.SourceFile;
import dev.arrestor.model.source.Span;
import dev.arrestor.rule.Diagnosis;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes one finding of all that a rule said about one place, whichever jobs reached it. */
final class Merger {
  private record Place(Class<? extends Rule> rule, SourceFile file, int start, int end) {
    static Place of(Class<? extends Rule> rule, Span span) {
      return new Place(rule, span.file(), span.start(), span.end());
    }
  }

  private static final Comparator<Finding.Occurrence> STRONGEST_FIRST =
      Comparator.comparing((Finding.Occurrence it) -> it.diagnosis().needsConfirmation())
          .thenComparing(it -> it.diagnosis().severity(), Comparator.reverseOrder());

  private Merger() {}

  static List<Finding> merge(List<JobCheck.Said> said, Map<String, Severity> levels) {
    Map<Place, List<JobCheck.Said>> byPlace = new LinkedHashMap<>();
    for (JobCheck.Said each : said) {
      Place place = Place.of(each.rule().getClass(), each.diagnosis().span());
      byPlace.computeIfAbsent(place, unused -> new ArrayList<>()).add(each);
    }
    List<Finding> findings = new ArrayList<>();
    for (List<JobCheck.Said> group : byPlace.values()) {
      Rule rule = group.get(0).rule();
      Span span = group.get(0).diagnosis().span();
      if (rule.yieldsTo().stream()
          .noneMatch(winner -> byPlace.containsKey(Place.of(winner, span)))) {
        findings.add(
            finding(
                rule,
                group.stream().map(JobCheck.Said::occurrence).sorted(STRONGEST_FIRST).toList(),
                levels));
      }
    }
    return findings;
  }

  private static Finding finding(
      Rule rule, List<Finding.Occurrence> occurrences, Map<String, Severity> levels) {
    Diagnosis first = occurrences.get(0).diagnosis();
    List<Diagnosis.Related> related = new ArrayList<>(first.related());
    caller(first)
        .filter(call -> related.stream().noneMatch(it -> it.span().equals(call.span())))
        .ifPresent(related::add);
    return new Finding(
        rule,
        levels.getOrDefault(rule.id(), first.severity()),
        first.span(),
        first.message(),
        first.label(),
        first.help(),
        related.stream().distinct().toList(),
        () -> "",
        null,
        occurrences);
  }

  /** The job's own call that leads to the place: what it passes makes the finding true. */
  private static Optional<Diagnosis.Related> caller(Diagnosis diagnosis) {
    return diagnosis.flow().frames(Frame.Call.class).stream()
        .filter(call -> call.span().isWritten() && !call.span().contains(diagnosis.span()))
        .reduce((inner, outer) -> outer)
        .map(call -> new Diagnosis.Related(call.span(), "reached through this call"));
  }
}
