package dev.arrestor.fix;

import static dev.arrestor.frontend.edit.NotMechanical.require;

import dev.arrestor.check.Analysis;
import dev.arrestor.check.Finding;
import dev.arrestor.check.Result;
import dev.arrestor.frontend.Workers;
import dev.arrestor.frontend.edit.Draft;
import dev.arrestor.frontend.edit.Edit;
import dev.arrestor.frontend.edit.NotMechanical;
import dev.arrestor.frontend.java.edit.JavaFiles;
import dev.arrestor.model.job.Job;
import dev.arrestor.model.repair.Remedy;
import dev.arrestor.model.repair.Repair;
import dev.arrestor.model.source.SourceFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Renders the remedies of one analysis's findings, each once. */
public final class Fixes {
  /** A fix whose imports and orphans are still open, since other fixes may share them. */
  record Proposal(Finding finding, Remedy.Safety safety, String description, Draft draft) {}

  private final Analysis analysis;
  private final JavaFiles files;
  private final Map<Finding, Optional<Fix>> rendered =
      Collections.synchronizedMap(new IdentityHashMap<>());

  public Fixes(Analysis analysis) {
    this.analysis = analysis;
    this.files = new JavaFiles(analysis.files());
  }

  /** With all of a result's fixes rendered, side by side and once for all its reports. */
  public static Fixes forAllOf(Result result) {
    Fixes fixes = result.analysis().shared(Fixes.class, Fixes::new);
    new Workers().map(result.findings(), fixes::of);
    return fixes;
  }

  /** Empty if the repair is not mechanical, or does not suit every job that runs the code. */
  public Optional<Fix> of(Finding finding) {
    Optional<Fix> fix = rendered.get(finding);
    if (fix == null) {
      fix = propose(finding).map(it -> new Fix(it.safety(), it.description(), finish(it.draft())));
      rendered.put(finding, fix);
    }
    return fix;
  }

  Optional<Proposal> propose(Finding finding) {
    if (finding.isRefuted()
        || !finding.occurrences().stream().allMatch(it -> it.remedy().isPresent())) {
      return Optional.empty();
    }
    try {
      return Optional.of(agreed(finding));
    } catch (NotMechanical | StackOverflowError beyondUs) {
      return Optional.empty();
    }
  }

  List<Edit> finish(Draft draft) {
    List<Edit> edits = new ArrayList<>();
    for (SourceFile file : draft.files()) {
      edits.addAll(
          JavaFiles.isJava(file)
              ? files.finish(file, draft)
              : draft.edits().stream().filter(edit -> edit.file() == file).toList());
    }
    return edits;
  }

  private Proposal agreed(Finding finding) {
    List<Remedy> remedies =
        finding.occurrences().stream().flatMap(it -> it.remedy().stream()).toList();
    require(!remedies.isEmpty());
    Draft draft = render(finding, finding.occurrences().get(0));
    IdentityHashMap<Job, Integer> reported = new IdentityHashMap<>();
    for (int i = 0; i < remedies.size(); i++) {
      Finding.Occurrence occurrence = finding.occurrences().get(i);
      reported.merge(occurrence.job(), 1, Integer::sum);
      require(i == 0 || render(finding, occurrence).edits().equals(draft.edits()));
    }
    for (Repair repair : remedies.get(0).repairs()) {
      // Inlining looks at every job itself.
      require(
          repair instanceof Repair.InlineUdf
              || visits().areAllReported(Renderer.place(repair), reported));
    }
    Remedy worst = Collections.max(remedies, Comparator.comparing(Remedy::safety));
    return draft.caveats().isEmpty()
        ? new Proposal(finding, worst.safety(), worst.description(), draft)
        : new Proposal(
            finding,
            Remedy.Safety.UNSAFE,
            worst.description() + "; " + String.join("; ", draft.caveats()),
            draft);
  }

  /** An editor's finding may be older than the analysis, so its own facts may be of other files. */
  private Draft render(Finding finding, Finding.Occurrence occurrence) {
    return Renderer.render(
        files, finding, analysis.facts(occurrence.job()), require(occurrence.remedy()));
  }

  private Visits visits() {
    return analysis.shared(Visits.class, same -> new Visits(same.program()));
  }
}
