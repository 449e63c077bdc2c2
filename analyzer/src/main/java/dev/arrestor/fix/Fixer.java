package dev.arrestor.fix;

import dev.arrestor.ArrestorException;
import dev.arrestor.check.Analysis;
import dev.arrestor.check.Checker;
import dev.arrestor.check.Finding;
import dev.arrestor.check.Request;
import dev.arrestor.check.Result;
import dev.arrestor.frontend.Workers;
import dev.arrestor.frontend.edit.Draft;
import dev.arrestor.frontend.edit.Edit;
import dev.arrestor.frontend.java.edit.JavaFiles;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.job.Job;
import dev.arrestor.model.repair.Remedy;
import dev.arrestor.model.repair.Repair;
import dev.arrestor.model.source.SourceFile;
import dev.arrestor.model.source.Span;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Works out all of a project's fixes in memory. Each round applies those that can't affect each
 * other and checks the result again, until nothing is left.
 */
public final class Fixer {
  private static final int MOST_ROUNDS = 50;

  /** Tells a finding from its neighbours after lines have moved. */
  private record Identity(String rule, Path file, String message, String line) {
    static Identity of(Finding finding) {
      Span span = finding.span();
      return new Identity(
          finding.ruleId(), finding.path(), finding.message(), span.file().lineText(span.line()));
    }
  }

  private final Checker checker;
  private final Request request;
  private final boolean unsafe;
  private final Map<Path, SavedFile> saved = new TreeMap<>();
  private final Map<Path, String> texts = new TreeMap<>();
  private final Map<Path, String> leftAlone = new TreeMap<>();
  private final Set<Identity> abandoned = new HashSet<>();
  private final List<Changes.Applied> applied = new ArrayList<>();

  private Fixer(Checker checker, Request request, boolean unsafe) {
    this.checker = checker;
    this.request = request;
    this.unsafe = unsafe;
  }

  /** Writes nothing. The request is used up: it ends with the fixed texts as its overlays. */
  public static Changes plan(Checker checker, Request request, boolean unsafe) {
    return new Workers().call(new Fixer(checker, request, unsafe)::run);
  }

  private Changes run() {
    Result result = checker.check(request);
    for (int round = 1; ; round++) {
      Result current = result;
      Fixes fixes = new Fixes(current.analysis());
      List<Fixes.Proposal> possible =
          new Workers()
                  .map(
                      current.findings().stream()
                          .filter(finding -> !abandoned.contains(Identity.of(finding)))
                          .toList(),
                      fixes::propose)
                  .stream()
                  .flatMap(Optional::stream)
                  .toList();
      List<Fixes.Proposal> chosen =
          independent(
              possible.stream()
                  .filter(this::isWanted)
                  .filter(it -> canWrite(it, current.analysis()))
                  .toList());
      if (chosen.isEmpty() || round > MOST_ROUNDS) {
        long withheld = possible.stream().filter(it -> !isWanted(it)).count();
        return new Changes(current, applied, saved, texts, leftAlone, withheld);
      }
      result = apply(chosen, fixes, current);
    }
  }

  private boolean isWanted(Fixes.Proposal proposal) {
    return unsafe || proposal.safety() == Remedy.Safety.SAFE;
  }

  private boolean canWrite(Fixes.Proposal proposal, Analysis analysis) {
    for (SourceFile file : proposal.draft().files()) {
      Path path = file.path();
      if (!saved.containsKey(path) && !leftAlone.containsKey(path)) {
        try {
          saved.put(path, SavedFile.open(file, analysis));
        } catch (IOException refusal) {
          leftAlone.put(path, ArrestorException.reason(refusal));
        }
      }
    }
    return proposal.draft().edits().stream()
        .allMatch(
            edit ->
                Optional.ofNullable(saved.get(edit.file().path()))
                    .filter(it -> it.canHold(edit.text()))
                    .isPresent());
  }

  /**
   * One rule's fixes can change what another rule says of the same job, so a job gets one rule a
   * round. Dropped results come first: keeping one brings whole steps into the pipeline.
   */
  private static List<Fixes.Proposal> independent(List<Fixes.Proposal> proposals) {
    IdentityHashMap<Job, String> ruleOfJob = new IdentityHashMap<>();
    List<Fixes.Proposal> chosen = new ArrayList<>();
    for (Fixes.Proposal next :
        proposals.stream().sorted(Comparator.comparing(it -> !keepsResult(it))).toList()) {
      String rule = next.finding().ruleId();
      List<Job> jobs = next.finding().occurrences().stream().map(Finding.Occurrence::job).toList();
      if (jobs.stream().allMatch(job -> ruleOfJob.getOrDefault(job, rule).equals(rule))
          && chosen.stream().noneMatch(other -> other.draft().touches(next.draft()))) {
        jobs.forEach(job -> ruleOfJob.put(job, rule));
        chosen.add(next);
      }
    }
    return chosen;
  }

  private static boolean keepsResult(Fixes.Proposal proposal) {
    return proposal.finding().occurrences().get(0).remedy().stream()
        .flatMap(remedy -> remedy.repairs().stream())
        .anyMatch(Repair.KeepResult.class::isInstance);
  }

  /**
   * A round in which a fix breaks the syntax or misses its finding is undone, and redone without
   * it.
   */
  private Result apply(List<Fixes.Proposal> chosen, Fixes fixes, Result before) {
    Draft all = new Draft();
    chosen.forEach(proposal -> all.addAll(proposal.draft()));
    List<Edit> edits = fixes.finish(all);
    Map<Path, String> fixed = new TreeMap<>();
    all.files().forEach(file -> fixed.put(file.path(), Edit.apply(file, edits)));
    fixed.forEach(request::overlay);
    Result after = checker.check(request);

    Set<Path> broken = new TreeSet<>(fixed.keySet());
    broken.removeIf(path -> isWellFormed(path, before, after));
    List<Fixes.Proposal> suspects =
        chosen.stream()
            .filter(
                it -> it.draft().files().stream().anyMatch(file -> broken.contains(file.path())))
            .toList();
    List<Fixes.Proposal> failed =
        suspects.isEmpty()
            ? chosen.stream().filter(it -> remains(it.finding(), edits, after)).toList()
            : suspects;
    if (!failed.isEmpty()) {
      all.files().forEach(file -> request.overlay(file.path(), file.text()));
      if (suspects.size() > 1) {
        // Halving finds the one at fault. Later rounds take up the others again.
        return apply(suspects.subList(0, suspects.size() / 2), fixes, before);
      }
      broken.forEach(
          path -> leftAlone.put(path, "one of its fixes would not parse, and was left out"));
      failed.forEach(proposal -> abandoned.add(Identity.of(proposal.finding())));
      return before;
    }
    texts.putAll(fixed);
    chosen.forEach(proposal -> applied.add(Changes.Applied.of(proposal)));
    return after;
  }

  private static boolean isWellFormed(Path path, Result before, Result after) {
    SourceFile file = after.analysis().files().read(path).orElseThrow();
    return (!JavaFiles.isJava(file) || JavaFiles.parses(file))
        && sqlErrors(path, after) <= sqlErrors(path, before);
  }

  private static long sqlErrors(Path path, Result result) {
    return result.analysis().program().jobs().stream()
        .flatMap(job -> job.events(Event.SqlText.class).stream())
        .flatMap(sql -> Stream.ofNullable(sql.error()))
        .filter(error -> error.span().file().path().equals(path))
        .count();
  }

  private static boolean remains(Finding finding, List<Edit> edits, Result after) {
    Span place = finding.span();
    List<Edit> own = edits.stream().filter(edit -> edit.file() == place.file()).toList();
    if (own.stream().anyMatch(edit -> edit.text().isEmpty() && edit.span().contains(place))) {
      return false;
    }
    int start =
        place.start()
            + own.stream()
                .filter(edit -> edit.end() <= place.start())
                .mapToInt(edit -> edit.text().length() - (edit.end() - edit.start()))
                .sum();
    return after.findings().stream()
        .anyMatch(
            it ->
                it.span().start() == start
                    && it.path().equals(finding.path())
                    && it.message().equals(finding.message()));
  }
}
