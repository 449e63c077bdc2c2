package dev.arrestor.facts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.job.Job;
import dev.arrestor.model.job.Program;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SettingsTest {
  private static final String KEY = "spark.sql.shuffle.partitions";

  private final JobBuilder job = new JobBuilder();

  private void set(Text key, String value, Event.Via via) {
    job.emit(new Event.Setting(job.site(Span.NONE), key, Text.synthetic(value), via));
  }

  private Settings settings(Map<String, String> cluster) {
    Job built = job.build("job", Span.NONE, true);
    Environment environment =
        new Environment(Path.of(""), List.of(), cluster, null, List::of, false);
    Program program = new Program(List.of(built), name -> Optional.empty(), List.of());
    return Settings.of(Facts.about(program, each -> environment).apply(built));
  }

  @Test
  void theJobOverridesTheClusterFromWhereItSetsTheKey() {
    set(Text.synthetic(KEY), "1", Event.Via.FALLBACK);
    set(Text.synthetic(KEY), "2", Event.Via.CONF_COPY);
    Site between = job.site(Span.NONE);
    set(Text.synthetic(KEY), "3", Event.Via.RUNNING_SESSION);

    assertThat(settings(Map.of(KEY, "9")).at(KEY, between).known()).contains("9");
    assertThat(settings(Map.of()).at(KEY, between).known()).contains("1");
    assertThat(settings(Map.of(KEY, "9")).atEnd(KEY).known()).contains("3");
  }

  @Test
  void aKeySetOnOneBranchIsKnownOnlyThere() {
    job.moveTo(Flow.ROOT.enter(new Frame.Branch(1, 0, Span.NONE)));
    set(Text.synthetic(KEY), "8", Event.Via.RUNNING_SESSION);
    Site sameArm = job.site(Span.NONE);
    job.moveTo(Flow.ROOT.enter(new Frame.Branch(1, 1, Span.NONE)));
    Site otherArm = job.site(Span.NONE);
    Settings settings = settings(Map.of());

    assertThat(settings.at(KEY, sameArm).orDefault("200")).contains("8");
    assertThat(settings.at(KEY, otherArm).orDefault("200")).contains("200");
    assertThat(settings.atEnd(KEY).orDefault("200")).isEmpty();
  }

  @Test
  void aKeyWithAHoleUnsettlesOnlyTheKeysThatItMaySpell() {
    Text hole = new Text(List.of(new Text.Hole(1, "name", Text.Content.ANY, Span.NONE)));
    set(Text.synthetic("spark.hadoop.").concat(hole), "x", Event.Via.BUILDER);

    assertThat(settings(Map.of()).atEnd(KEY).state()).isEqualTo(Settings.State.UNSET);
    assertThat(settings(Map.of()).atEnd("spark.hadoop.fs").state())
        .isEqualTo(Settings.State.UNKNOWN);
  }
}
