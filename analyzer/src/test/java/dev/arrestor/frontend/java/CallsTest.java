package dev.arrestor.frontend.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.job.Job;
import dev.arrestor.model.source.SourceFile;
import dev.arrestor.model.source.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class CallsTest {
  @Test
  void followsConstantsEnumsAndHelpersInFilesThatNeverNameSpark() {
    assertThat(
            Analysed.statements(
                    """
        spark.table(Names.of(Kind.ORDERS.table()) + Names.SUFFIX).show();
        """,
                    "Names.java",
                    "package shop; interface Names { String SUFFIX = \"_v\" + 2; static String of(String t) { return \"db.\" + t; } }",
                    "Kind.java",
                    "package shop; enum Kind { ORDERS(\"orders\"); final String t; Kind(String t) { this.t = t; } String table() { return t; } }")
                .runs())
        .containsExactly("db.orders_v2");
  }

  @Test
  void aFileThatNothingNeedsIsNotParsed() {
    assertThat(Analysed.statements("spark.table(\"a\").show();", "Broken.java", "class {").runs())
        .containsExactly("a");
  }

  @Test
  void aFieldHasItsConstructorsValueUnlessSomethingElseAssignsIt() {
    assertThat(
            Analysed.members(
                    """
        private final Dataset<Row> fixed;
        private Dataset<Row> changing;
        Job(SparkSession spark) { fixed = spark.table("a"); changing = spark.table("b"); }
        void swap(Dataset<Row> other) { changing = other; }
        void run() { fixed.show(); changing.show(); }
        """)
                .runs())
        .containsExactly("a", "Unknown");
  }

  @Test
  void aMethodWithSeveralImplementationsIsUnknownUnlessTheObjectIsSeen() {
    assertThat(
            Analysed.members(
                    """
        static class Base { Dataset<Row> load(SparkSession s) { return s.table("base"); } }
        static class Other extends Base { @Override Dataset<Row> load(SparkSession s) { return s.table("other"); } }
        void run(SparkSession spark, Base any) { any.load(spark).show(); Base seen = new Other(); seen.load(spark).show(); }
        """)
                .runs())
        .containsExactly("Unknown", "other");
  }

  @Test
  void overloadsAreChosenByTheArguments() {
    assertThat(
            Analysed.members(
                    """
        static Dataset<Row> cut(Dataset<Row> data, int rows) { return data.limit(rows); }
        static Dataset<Row> cut(Dataset<Row> data, String... names) { return data.drop(names); }
        void run(SparkSession spark) { cut(spark.table("a"), 3).show(); cut(spark.table("a"), "x").show(); }
        """)
                .runs())
        .containsExactly("Limit(a)", "Drop(a)");
  }

  @Test
  void aHelperIsAnalysedInItsCallersAndAloneOnlyWithoutAny() {
    Analysed job =
        Analysed.members(
            """
        static void called(Dataset<Row> data) { data.show(); }
        static void alone(Dataset<Row> data) { data.first(); }
        static void ping(Dataset<Row> data) { data.isEmpty(); pong(data); }
        static void pong(Dataset<Row> data) { ping(data); }
        public static void main(String[] args) { called(SparkSession.active().table("a")); }
        """);
    assertThat(job.program().jobs())
        .extracting(Job::name)
        .containsExactly("Job.alone", "Job.ping", "Job.main");
    assertThat(job.runs()).containsExactly("Unknown", "Unknown", "a");
  }

  @Test
  void aClassWithSparksNameIsNotSparks() {
    assertThat(
            Analysed.members(
                    """
        static class Dataset { long count() { return 0; } }
        void run(Dataset data) { data.count(); }
        """)
                .runs())
        .isEmpty();
  }

  @Test
  void datasetsTravelThroughMapsRecordsAndLombokGetters() {
    assertThat(
            Analysed.members(
                    """
        record Pair(Dataset<Row> left, Dataset<Row> right) {}
        @lombok.Value static class Box { Dataset<Row> content; }
        void run(SparkSession spark) {
          Map<String, Dataset<Row>> named = new HashMap<>();
          named.put("x", new Pair(spark.table("a"), spark.table("b")).right());
          new Box(named.get("x")).getContent().show();
        }
        """)
                .runs())
        .containsExactly("b");
  }

  @Test
  void unknownCodeMayChangeAListThatItIsGiven() {
    assertThat(
            Analysed.statements(
                    """
        List<String> names = new ArrayList<>(List.of("a"));
        com.acme.Library.fill(names);
        spark.table(names.get(0)).show();
        """)
                .runs())
        .singleElement()
        .asString()
        .startsWith("${");
  }

  @Test
  void anEditRerunsOnlyTheJobsThatDependOnIt() {
    Map<Path, SourceFile> files = new TreeMap<>();
    Analysed.put(
        files,
        "Job.java",
        Analysed.job("void run(SparkSession spark) { spark.table(Names.TABLE).show(); }"));
    Analysed.put(
        files,
        "Other.java",
        Analysed.job("void go(SparkSession spark) { spark.table(\"x\").show(); }")
            .replace("class Job", "class Other"));
    Analysed.put(
        files, "Names.java", "package shop; class Names { static final String TABLE = \"old\"; }");
    JavaFrontEnd frontEnd = new JavaFrontEnd();
    Analysed before = Analysed.of(files, frontEnd);
    Analysed.put(
        files, "Names.java", "package shop; class Names { static final String TABLE = \"new\"; }");
    Analysed after = Analysed.of(files, frontEnd);
    assertThat(before.runs()).containsExactly("old", "x");
    assertThat(after.runs()).containsExactly("new", "x");
    assertThat(after.program().jobs().get(1)).isSameAs(before.program().jobs().get(1));
  }

  @Test
  void theEntriesOfMapsAreFollowed() {
    assertThat(
            Analysed.members(
                    """
     void run(SparkSession spark, Map<String, Dataset<Row>> all) {
       for (Map.Entry<String, String> each : Map.of("a", "b").entrySet()) {
         spark.table(each.getKey() + each.getValue()).show();
       }
       all.forEach((name, data) -> data.limit(1).show());
       for (var each : all.entrySet()) { each.getValue().distinct().show(); }
     }
     """)
                .runs())
        .containsExactly("ab", "Limit(Unknown)", "Distinct(Unknown)");
  }

  @Test
  void anUnknownObjectThatTakesAColumnAsADatasetDoesIsOne() {
    assertThat(
            Analysed.statements(
                    """
     Library.load(arg).where(col("a").isNull()).count();
     Library.load(arg).filter(arg).count();
     """)
                .runs())
        .containsExactly("Filter(Unknown)");
  }

  @Test
  void anArgumentOfTheProgramIsTheSameAtEachRead() {
    List<Event.Write> writes =
        Analysed.members(
                """
     void run(Dataset<Row> data, String[] args) {
       data.write().csv(args[0]);
       data.write().csv(args[0]);
       data.write().csv(args[1]);
     }
     """)
            .events(Event.Write.class);

    Text first = writes.get(0).sink().target();
    assertThat(writes)
        .extracting(write -> write.sink().target().sameValue(first))
        .containsExactly(true, true, false);
  }

  @Test
  void aHelperThatOnlyATrialRoundReachedIsStillAnalysed() {
    String padding = "arg = arg.trim();\n".repeat(300);
    assertThat(
            Analysed.members(
                    """
     void run(SparkSession spark, String arg, List<String> many) {
       for (String each : many) {
         %s
         report(spark);
       }
     }
     void report(SparkSession spark) { spark.table("a").show(); }
     """
                        .formatted(padding))
                .runs())
        .containsExactly("a");
  }

  @Test
  void collectedRowsAreFollowedThroughStreams() {
    assertThat(
            Analysed.statements(
                    """
     List<Row> rows = spark.table("a").collectAsList();
     rows.stream().mapToInt(row -> row.getInt(0)).sum();
     rows.stream().collect(Collectors.toMap(row -> row.getString(1), row -> row.getLong(2)));
     """)
                .events(Event.RowRead.class))
        .extracting(Event.RowRead::getter)
        .containsExactly("getInt", "getString", "getLong");
  }

  @Test
  void aDatasetGoesOutOfSightWithAReferenceToItsMethod() {
    assertThat(
            Analysed.members(
                    "Runnable later(SparkSession spark) { return spark.table(\"a\")::show; }")
                .events(Event.Escape.class))
        .hasSize(1);
  }

  @Test
  void whatDeadCodePassesIsOnlyAGuessAndTheHelperIsStillAnalysedAlone() {
    List<Event.Run> runs =
        Analysed.members(
"""
static void use(Dataset<Row> data) { data.show(); }
private static void unused(SparkSession spark) { use(spark.table("a")); }
""")
            .events(Event.Run.class);

    assertThat(runs)
        .extracting(run -> run.site().flow().isIn(Frame.Speculative.class))
        .containsExactly(false, true);
  }

  @Test
  void whatIsTakenOutOfACollectionIsGone() {
    assertThat(
            Analysed.statements(
"""
List<String> names = new ArrayList<>(many);
names.clear();
names.add("a");
spark.table(names.get(0)).show();
Map<String, String> tables = new HashMap<>(Map.of("k", "b"));
tables.keySet().retainAll(many);
spark.table(tables.get("k")).show();
""")
                .runs())
        .containsExactly("a", "${get(k)}");
  }

  @Test
  void valuesTravelThroughALombokBuilder() {
    assertThat(
            Analysed.members(
"""
@lombok.Builder static class Step {
  private final String table;
  private final boolean whole;
  void run(SparkSession spark) { if (whole) { spark.table(table).show(); } else { spark.table(table).limit(1).show(); } }
}
void run(SparkSession spark) {
  var builder = Step.builder().table("a").whole(true);
  Step first = builder.build();
  builder.table("b").whole(false).build().run(spark);
  first.run(spark);
}
""")
                .runs())
        .containsExactly("Limit(b)", "a");
  }

  @Test
  void aClassLiteralChoosesItsOverload() {
    assertThat(
            Analysed.members(
"""
static Dataset<Row> load(SparkSession spark, int size) { return spark.table("a"); }
static Dataset<Row> load(SparkSession spark, Class<?> type) { return spark.table("b"); }
void run(SparkSession spark) { load(spark, String.class).show(); }
""")
                .runs())
        .containsExactly("b");
  }

  @Test
  void aConstructorsHelperRunsInAFileThatNeverNamesSpark() {
    assertThat(
            Analysed.members(
"""
static class Daily extends Base { Daily() { super("a"); } }
void run(SparkSession spark) { spark.table(new Daily().table).show(); }
""",
                    "Base.java",
                    "package shop; class Base { String table; Base(String t) { set(t); } private void set(String t) { table = t; } }")
                .runs())
        .containsExactly("a");
  }

  @Test
  void anMlStageReturnsADataset() {
    assertThat(
            Analysed.members(
                    """
     void run(org.apache.spark.ml.PipelineModel model, Dataset<Row> data) { model.transform(data).limit(1).show(); }
     """)
                .runs())
        .containsExactly("Limit(Unknown)");
  }
}
