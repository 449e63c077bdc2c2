package dev.arrestor.frontend.java.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrestor.model.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JavaReaderTest {
  @Test
  void namesAndStringsAreReadFromWhereTheyAreWritten() {
    Unit unit =
        read(
            """
        /* licence */ package shop . jobs;
        import static org.apache.spark.sql.functions . *;
        import /* odd */ java.util.Map.Entry;
        class Job {
          Object run(int longName, String arguments[]) {
            outerLoop: for (;;) { continue outerLoop; }
            return someCall(longName - -1.E10, "a // b", '"', Job::otherCall) // "c
                .fieldName;
          }
        }
        """);

    assertThat(unit.imports().classes()).containsExactly("org.apache.spark.sql.functions");
    assertThat(unit.imports().types()).containsEntry("Entry", "java.util.Map.Entry");
    assertThat(unit.types().get(0).name()).isEqualTo("shop.jobs.Job");
    assertThat(unit.calledNames()).containsExactlyInAnyOrder("someCall", "otherCall");
    assertThat(unit.types().get(0).methods().get(0).parameters())
        .extracting(Variable::name)
        .containsExactly("longName", "arguments");
    List<String> leaves = new ArrayList<>();
    new Walk(statement -> {}, expression -> leaves.add(expression.span().text()), variable -> {})
        .visit(unit.types().get(0));
    assertThat(leaves)
        .contains("longName - -1.E10", "1.E10", "\"a // b\"", "'\"'", "Job::otherCall");
  }

  @Test
  void anErrorNamesItsLineAndToken() {
    assertThatThrownBy(() -> read("import a.B;\nclass Job {\n  int firstName secondName;\n}"))
        .hasMessageContaining("line 3")
        .hasMessageContaining("secondName");
  }

  @ParameterizedTest
  @ValueSource(strings = {"import a.", "class Job { String s = \"a; }", "class Job { /* }"})
  void aFileThatIsCutShortIsUnreadable(String text) {
    assertThatThrownBy(() -> read(text)).isInstanceOf(UnreadableCode.class);
  }

  private static Unit read(String text) {
    return new JavaReader().read(new SourceFile(Path.of("Job.java"), text));
  }

  @Test
  void codeThatIsAlikeKeepsItsOwnNamesAndPlaces() {
    JavaReader reader = new JavaReader();
    reader.read(new SourceFile(Path.of("A.java"), "class A { void a() { first.go(one(1)); } }"));
    Unit unit =
        reader.read(
            new SourceFile(Path.of("B.java"), "class B { void b() { second .stop( two(1) ); } }"));

    assertThat(calls(unit)).containsExactly("second .stop( two(1) )", "two(1)");
    assertThat(unit.calledNames()).containsExactlyInAnyOrder("stop", "two");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "void m() { if (a) b = 1; else if (c) { } else seen(); }",
        "void m() { do a++; while (seen()); }",
        "void m() { try { } catch (E _) { } finally { seen(); } }",
        "void m() { for (int i = 0; i < 1; i++) seen(); }",
        "void m() { switch (a) { case 1: a++; case 2: { seen(); } } }",
        "int m() { return switch (a) { default -> { yield seen(); } }; }",
        "void m() { a = '{'; enum Local { A } seen(); }",
        "void m() { enum E {} seen(); }",
        "record Named(@Alias({1, 2}) int a) { Named { } int b() { return seen(); } }",
        "int[][] a = {{1}, {seen()}};",
        "Object a = new Object() {{ seen(); }};",
        "boolean a = new Object() { } instanceof Job && seen();",
        "@Names({1, 2}) Job() { this(seen()); }",
        "enum Kind { first(1), second(seen()); }",
        "record Pair(int a) { Pair { } int b() { return seen(); } }",
        "@interface Marker { int[] a() default {1}; int B = seen(); }"
      })
  void nothingIsLostWhereCodeIsCut(String member) {
    assertThat(read("class Job { " + member + " }").calledNames()).containsExactly("seen");
  }

  @Test
  void aStraySemicolonDoesNotEndTheImports() {
    assertThat(read("import a.B;; import a.C; class Job {}").imports().types())
        .containsKeys("B", "C");
  }

  private static List<String> calls(Unit unit) {
    List<String> calls = new ArrayList<>();
    new Walk(
            statement -> {},
            expression -> {
              if (expression instanceof Expression.Call) {
                calls.add(expression.span().text());
              }
            },
            variable -> {})
        .visit(unit.types().get(0));
    return calls;
  }
}
