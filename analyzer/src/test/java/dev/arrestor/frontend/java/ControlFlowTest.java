package dev.arrestor.frontend.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.ClosureEvent;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Step;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControlFlowTest {
  @Test
  void branchesMergeAndKnownConditionsDoNot() {
    assertThat(
            Analysed.statements(
                    """
        Dataset<Row> data = spark.table("a");
        if (flag) { data = data.limit(1); }
        data.show();
        boolean never = 1 > 2;
        (never ? spark.table("b") : spark.table("c")).show();
        """)
                .runs())
        .containsExactly("Choice(Limit(a), a)", "c");
  }

  @Test
  void aVariableThatStartsAsNullHoldsWhatTheArmsAssign() {
    assertThat(
            Analysed.statements(
                    """
        Dataset<Row> data = null;
        switch (arg) {
          case "x": data = spark.table("a"); break;
          case "y": data = spark.table("b"); break;
          default: throw new IllegalStateException();
        }
        data.show();
        """)
                .runs())
        .containsExactly("Choice(a, b)");
  }

  @Test
  void anEarlyReturnAndATestedFlagExcludeWhatFollows() {
    List<Event.Run> runs =
        Analysed.statements(
                """
        Dataset<Row> data = spark.table("a");
        if (flag) { data.show(); }
        if (!flag) { data.show(); }
        if (arg.isEmpty()) { if (many.isEmpty()) { data.show(); return; } }
        data.show();
        """)
            .events(Event.Run.class);
    assertThat(runs.get(0).site().mayPrecede(runs.get(1).site())).isFalse();
    assertThat(runs.get(2).site().mayPrecede(runs.get(3).site())).isFalse();
    assertThat(runs.get(0).site().mayPrecede(runs.get(3).site())).isTrue();
  }

  @Test
  void shortLoopsAreUnrolled() {
    assertThat(
            Analysed.statements(
                    """
        for (String name : List.of("a", "b")) { spark.table(name).show(); }
        for (int i = 2; i > 0; i--) { spark.table("t" + i).show(); }
        Stream.of("x", "y").map(spark::table).reduce(Dataset::union).get().show();
        """)
                .runs())
        .containsExactly("a", "b", "t2", "t1", "SetOperation(x, y)");
  }

  @Test
  void otherLoopsRunOnceOnWhatAnyRoundMayHold() {
    Analysed job =
        Analysed.statements(
            """
        Dataset<Row> data = spark.table("a");
        String name = "t";
        for (String each : many) {
          for (String inner : many) { name += inner; }
          spark.table(name).show();
          data = data.drop(each);
        }
        data.show();
        """);
    assertThat(job.runs()).containsExactly("t${value}", "Choice(a, Drop(Carried(a)))");
    assertThat(job.events(Event.Feedback.class)).hasSize(1);
  }

  @Test
  void aHandlerSeesWhatTheBodyMayHaveDone() {
    assertThat(
            Analysed.statements(
                    """
        Dataset<Row> data = spark.table("a");
        try { data = data.limit(1); Thread.sleep(1); } catch (InterruptedException e) { data.show(); }
        """)
                .runs())
        .containsExactly("Choice(a, Limit(a))");
  }

  @Test
  void aCountThatPassedATestGuardsWhatFollows() {
    List<Event.Action> actions =
        Analysed.members(
                """
        static void requireSmall(Dataset<Row> data) { if (data.count() > 50) { throw new IllegalStateException(); } }
        void run(Dataset<Row> data) { requireSmall(data); data.collect(); }
        """)
            .events(Event.Action.class);
    assertThat(actions.get(1).guards())
        .containsExactly(new Event.RowGuard(actions.get(0).plan(), 50L));
  }

  @Test
  void combinationsOfAlternativesAreSpeculative() {
    assertThat(
            Analysed.statements("spark.table(flag ? \"a\" : \"b\").show();")
                .program()
                .jobs()
                .get(0)
                .plans())
        .filteredOn(plan -> plan.step() instanceof Step.Read)
        .hasSize(2)
        .allMatch(plan -> plan.site().flow().isIn(Frame.Speculative.class));
  }

  @Test
  void aValueEqualsOnlyOneConstant() {
    List<Event.Run> runs =
        Analysed.statements(
                """
     Dataset<Row> data = spark.table("a");
     if (arg.equals("daily")) { data.show(); }
     if ("Weekly".equalsIgnoreCase(arg)) { data.show(); }
     if (arg.equals("weekly")) { data.show(); }
     if (arg.equals("daily") && arg.equals("weekly")) { data.show(); }
     """)
            .events(Event.Run.class);

    assertThat(runs).hasSize(3);
    assertThat(runs.get(0).site().mayPrecede(runs.get(1).site())).isFalse();
    assertThat(runs.get(1).site().mayPrecede(runs.get(2).site())).isTrue();
  }

  @Test
  void aLibrarysAssertionGuardsWhatFollows() {
    List<Event.Action> actions =
        Analysed.statements(
                """
     Dataset<Row> data = spark.table("a");
     com.google.common.base.Preconditions.checkState(data.count() < 100, "too many");
     data.collectAsList();
     """)
            .events(Event.Action.class);

    assertThat(actions.get(1).guards()).extracting(Event.RowGuard::atMost).containsExactly(99L);
  }

  @Test
  void leavingWhenLoggingIsOffGuardsTheRest() {
    Analysed job =
        Analysed.statements(
            """
     spark.table("a").show();
     if (!log.isDebugEnabled()) { return; }
     spark.table("b").show();
     """);

    assertThat(job.events(Event.Run.class))
        .extracting(run -> run.site().flow().isIn(Frame.LogGuard.class))
        .containsExactly(false, true);
  }

  @Test
  void aWhileWithACounterHasItsRoundsAndABreakIsNoted() {
    Analysed job =
        Analysed.statements(
            """
     int i = 0;
     while (i < 100) { spark.table("a").show(); if (flag) { break; } i++; }
     """);

    Frame.Loop loop =
        job.events(Event.Run.class).get(0).site().flow().frames(Frame.Loop.class).get(0);
    assertThat(loop.rounds()).isEqualTo(100);
    assertThat(job.events(Event.LoopLeft.class))
        .extracting(Event.LoopLeft::loop)
        .containsExactly(loop.id());
  }

  @Test
  void aCountThatMayBeAConstantIsStillOnlyTested() {
    Analysed job =
        Analysed.statements(
            """
     long rows = flag ? 0 : Math.toIntExact(spark.table("a").count());
     if (rows == 0) { return; }
     """);

    assertThat(job.events(Event.CountUse.class))
        .extracting(Event.CountUse::usage)
        .containsExactly(Event.Usage.IS_EMPTY);
  }

  @Test
  void aVariableThatALoopSetsUpLazilyIsNullOnlyAtFirst() {
    Analysed job =
        Analysed.statements(
            """
     spark.table("a").toJavaRDD().foreachPartition(rows -> {
       Object client = null;
       while (rows.hasNext()) {
         if (client == null) { client = java.net.http.HttpClient.newHttpClient(); }
       }
     });
     """);

    assertThat(job.events(ClosureEvent.LibraryCall.class))
        .singleElement()
        .matches(call -> call.site().flow().isIn(Frame.Branch.class));
  }

  @ParameterizedTest
  @CsvSource({
    "arg.length() > 1, arg.length() <= 1",
    "arg.isEmpty(), !arg.isEmpty()",
    "arg.isEmpty(), arg.length() > 0",
    "arg.length() != 0, arg.equals(\"\")",
    "0 < args.length, args.length < 1",
    "args.length == 1, args.length == 2",
    "arg.equals(com.acme.Mode.DAILY), arg.equals(com.acme.Mode.WEEKLY)",
    "arg != null, arg == null",
    "args.length >= 2, args.length < 2"
  })
  void oppositeTestsOfOneValueExcludeEachOther(String test, String opposite) {
    List<Event.Run> runs =
        Analysed.members(
                """
     void run(Dataset<Row> data, String arg, String[] args) {
       if (%s) { data.show(); }
       if (%s) { data.show(); }
     }
     """
                    .formatted(test, opposite))
            .events(Event.Run.class);

    assertThat(runs.get(0).site().mayPrecede(runs.get(1).site())).isFalse();
  }

  @Test
  void unknownSqlMayReplaceAView() {
    assertThat(
            Analysed.statements(
                    """
     spark.table("a").createOrReplaceTempView("v");
     spark.sql(arg);
     spark.table("v").show();
     """)
                .runs())
        .containsExactly("View(Choice(a, Unknown))");
  }

  @Test
  void theFirstOutputOfACachedStreamCachesItsBatch() {
    Analysed job =
        Analysed.members(
            """
        static void store(org.apache.spark.streaming.api.java.JavaDStream<String> lines) {
          var eggs = lines.map(String::trim).cache();
          eggs.foreachRDD(batch -> batch.count());
          eggs.foreachRDD(batch -> batch.count());
        }
        """);
    assertThat(job.events(Event.Cache.class))
        .extracting(Event.Cache::plan)
        .containsExactly(job.events(Event.Action.class).get(0).plan());
  }

  @ParameterizedTest
  @CsvSource({
    "arg.equals(\"csv\"), arg.equals(com.acme.Formats.CSV)",
    "arg.equals(com.acme.Formats.CSV), arg.equals(com.acme.Names.CSV_FORMAT)",
    "flag, com.acme.Modes.DEFAULT.equals(com.acme.Modes.FULL)"
  })
  void aLibrarysConstantMayEqualAnythingElse(String outer, String inner) {
    assertThat(
            Analysed.statements(
                    "if (%s) { if (%s) { spark.table(\"a\").show(); } }".formatted(outer, inner))
                .runs())
        .containsExactly("a");
  }

  @Test
  void whatOnlyLaterRoundsDoIsAnalysed() {
    assertThat(
            Analysed.statements(
"""
List<String> seen = new ArrayList<>();
for (String each : many) {
  if (!seen.isEmpty()) { spark.table("a").show(); }
  seen.add(each);
}
""")
                .runs())
        .containsExactly("a");
  }
}
