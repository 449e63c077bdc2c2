package dev.arrestor.frontend.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Window;
import dev.arrestor.model.source.SourceFile;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueriesTest {
  private final SqlSession sql = new SqlSession();

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '~',
      textBlock =
          """
      SELECT DISTINCT a, b c FROM db.t WHERE a > 1 LIMIT 5 ==> db.t > Filter(>(a, 1)) > Project(a, b as c) > Distinct > limit 5
      SELECT 1 ==> 1 of STRUCT<> > Project(1)
      SELECT * FROM a x LEFT OUTER JOIN b USING (k), c ==> {{a > as x | b} > LEFT using[k] | c} > INNER > Project(Star)
      SELECT * FROM a LEFT ANTI JOIN b ON a.k = b.k ==> {a | b} > ANTI(=(a.k, b.k)) > Project(Star)
      SELECT * FROM a NATURAL JOIN b ==> {a | b} > INNER using[${b}] > Project(Star)
      WITH w(n) AS (SELECT a FROM t) SELECT n FROM W ==> t > Project(a) > named[n] > as W > Project(n)
      SELECT * FROM (WITH t AS (TABLE u) TABLE t) JOIN t ==> {u > as t | t} > INNER > Project(Star)
      WITH RECURSIVE r AS (SELECT 1 UNION ALL TABLE r) TABLE r ==> Unknown > as r
      TABLE a UNION TABLE b INTERSECT ALL TABLE c ==> {a | {b | c} > INTERSECT ALL} > UNION
      SELECT a + 1 k, count(*) n FROM t GROUP BY k ORDER BY 2 DESC ==> t > PLAIN(+(a, 1))(+(a, 1) as k, count(1) as n) > Sort(n desc)
      SELECT lower(k) k FROM t GROUP BY k ==> t > PLAIN(k)(lower(k) as k)
      SELECT a, b, sum(c) FROM t GROUP BY ALL HAVING max(d) > 0 ==> t > PLAIN(a, b)(a, b, sum(c)) > Filter(>(max(d), 0))
      SELECT a, b FROM t GROUP BY 2, 1 WITH ROLLUP ==> t > ROLLUP(b, a)(a, b)
      SELECT a FROM t GROUP BY GROUPING SETS ((a, b), (a), ()) ==> t > SETS(a, b)(a)
      SELECT *, a FROM t ORDER BY 2 ==> t > Project(Star, a) > Sort(Unknown)
      SELECT a x, b x FROM t ORDER BY 1 ==> t > Project(a as x, b as x) > Sort(Unknown)
          SELECT a, b x FROM t ORDER BY ALL ==> t > Project(a, b as x) > Sort(a, x)
      SELECT rank() OVER w FROM t WINDOW v AS (PARTITION BY a ORDER BY b DESC), w AS v ==> t > Project(rank over (a)/(b desc))
      SELECT a FROM t QUALIFY rank() OVER (ORDER BY b) = 1 ==> t > Project(a, rank over /(b) as _qualify0) > Filter(=(_qualify0, 1)) > Drop
      SELECT /*+ BROADCAST(y), MERGE(b) */ 1 FROM a JOIN b y ==> {a | b > as y > hint broadcast} > INNER > Project(1) > hint merge(b)
      SELECT /*+ BRODCAST(b) REPARTITION(3, k) */ k FROM db.b ==> db.b > hint brodcast > Project(k) > Repartition(k)
      SELECT * FROM VALUES (1, 'a'), (2, NULL) v(n, s) ==> 2 of STRUCT<`col1`: INT, `col2`: STRING> > named[n, s] > as v > Project(Star)
      SELECT x FROM t LATERAL VIEW OUTER explode(xs) e AS x ==> t > Generate(explode(xs)) > Project(x)
      SELECT * FROM parquet.`/data/Orders` ==> parquet:/data/Orders > Project(Star)
      SELECT id FROM range(5, 9) r ==> range 4 > as r > Project(id)
      SELECT * FROM t TABLESAMPLE (5 PERCENT) CLUSTER BY a ==> t > sample > Project(Star) > Repartition(a) > Sort(a)
      SELECT * FROM t WHERE EXISTS (SELECT 1 FROM u WHERE u.k = t.k) ==> t > Filter(EXISTS[u > Filter(=(u.k, t.k)) > Project(1)]) > Project(Star)
      SELECT * FROM t PIVOT (sum(a) FOR b IN (1)) ==> t > Pivot(UnknownList, b, sum(a)) > Project(Star)
      SELECT x FROM t, LATERAL explode(xs) e(x) ==> t > Generate(explode(xs)) > Project(x)
      SELECT * FROM t UNPIVOT (a FOR n IN (a, b)) ==> t > Unknown > Project(Star)
      SELECT * FROM IDENTIFIER('db.t') ==> db.t > Project(Star)
      """)
  void aQueryBecomesItsSteps(String query, String outline) {
    assertThat(sql.outline(query)).isEqualTo(outline);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '~',
      textBlock =
          """
      a <> -1 AND NOT b == 2.50 ==> and(!=(a, -1), not(=(b, 2.50)))
      a NOT BETWEEN 1 AND 3000000000 ==> not(and(>=(a, 1), <=(a, 3000000000)))
      (a, b) NOT IN (TABLE t) ==> not(IN(a, b)[t])
      a IS NOT NULL OR a IS DISTINCT FROM b ==> or(isnotnull(a), not(<=>(a, b)))
      a || 'x' 'y' REGEXP r'\\d' ==> rlike(concat(a, 'xy'), '\\d')
      split(s, '\\.') ==> split(s, '.')
      CASE a WHEN 1 THEN b END AS `x``y` ==> Case(=(a, 1), b) as x`y
      transform(xs, (x, i) -> x.n + i + y) ==> transform(xs, Lambda(+(+(Extract(Parameter, 'n'), Parameter), y)))
      last(a) IGNORE NULLS OVER (ORDER BY b) ==> last(a, true) over /(b)
      first(a IGNORE NULLS) ==> first(a, true)
      COUNT(DISTINCT a, b) ==> count distinct(a, b)
      sum(a) FILTER (WHERE b) ==> Unknown(sum(a), b)
      substring(a FROM 1 FOR 2) ==> substring(a, 1, 2)
      extract(YEAR FROM current_date) ==> extract('YEAR', current_date)
      d - INTERVAL 1 DAY ==> -(d, ?INTERVAL 1 DAY)
      NULL ==> null
      order ==> order
      """)
  void anExpressionBecomesCallsByTheirSqlNames(String expression, String outline) {
    assertThat(Outline.of(sql.expression(expression))).isEqualTo(outline);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '~',
      textBlock =
          """
      SELECT a, <cols> FROM <db>.t_<day> ==> ${db}.t_${day} > Project(a, UnknownList)
      SELECT a FROM ${env:db}.t WHERE d = '${day}' ==> ${env:db}.t > Filter(=(d, ??{day})) > Project(a)
      SELECT sum(<c>) AS n FROM t WHERE r <= <n> LIMIT <#m> ==> t > Filter(<=(r, ?n)) > Project(sum(${c}) as n) > limit null
      SELECT a<more> FROM t ==> t > Project(UnknownList)
      SELECT a <more> FROM t ==> t > Project(Unknown(a), UnknownList)
      SELECT <cols>FROM t ==> t > Project(UnknownList)
      SELECT <hint> * FROM t ==> t > Project(Star, UnknownList) > Unknown
      SELECT <all> ==> Unknown > Project(UnknownList)
      SELECT a FROM t <rest> ==> t > Unknown > Project(a) > Unknown
      SELECT a FROM t<rest> ==> t${rest} > Project(a) > Unknown
      SELECT a FROM t WHERE b = 1<rest> ==> t > Filter(Unknown(=(b, 1))) > Project(a) > Unknown
      SELECT a FROM t WHERE b = 'x' <rest> ==> t > Filter(Unknown(=(b, 'x'))) > Project(a) > Unknown
      SELECT a FROM t WHERE b AND <test> ==> t > Filter(and(b, Unknown)) > Project(a)
      SELECT a FROM t WHERE b <op> 1 ==> t > Filter(Unknown(Unknown(b, 1))) > Project(a) > Unknown
      SELECT a FROM (SELECT * FROM t ORDER BY b <rest>) x ==> t > Project(Star) > Sort(Unknown(b)) > Unknown > as x > Project(a)
      SELECT 1 FROM a JOIN b ON <test> ==> {a | b} > INNER(Unknown) > Project(1)
      SELECT 1 FROM a x <kind> JOIN b ON x.k = <key> ==> {a > as x > Unknown | b} > UNKNOWN(=(x.k, ${key})) > Unknown > Project(1) > Unknown
      SELECT rank() OVER (<spec>) FROM t ==> t > Project(rank over ?)
      SELECT sum(a) OVER (ORDER BY b <frame>) FROM t ==> t > Project(Unknown(sum(a) over ?), UnknownList) > Unknown
      SELECT k FROM t WHERE k IN (<ks>) GROUP BY <keys> ==> t > Filter(in(k, UnknownList)) > PLAIN(UnknownList)(k)
      SELECT d - INTERVAL <n> DAYS FROM (<query>) q ==> Unknown > as q > Project(-(d, ?INTERVAL ${n} DAYS))
      WITH w AS (<query>) TABLE w ==> Unknown > as w
      <start> SELECT a FROM t ==> no plan
      SELECT a FROM t <x> AND ) ==> Unknown
      """)
  void aHoleLeavesNoFalselyCompletePicture(String query, String outline) {
    assertThat(sql.outline(query)).isEqualTo(outline.replace("??", "?$"));
    assertThat(sql.error()).isEmpty();
  }

  @Test
  void markersTakeTheirArguments() {
    Text text = SqlSession.text("SELECT * FROM t WHERE a = :a AND b = :b LIMIT :n");
    Map<String, Expr> named =
        Map.of("a", Expr.Literal.of("x", Span.NONE), "n", Expr.Literal.of(7, Span.NONE));
    assertThat(sql.frontEnd.statement(text, named, 0, Span.NONE).map(Outline::of))
        .contains("t > Filter(and(=(a, 'x'), =(b, ?:b))) > Project(Star) > limit 7");

    Map<String, Expr> second = Map.of("1", Expr.Literal.of(2, Span.NONE));
    assertThat(
            sql.frontEnd
                .statement(SqlSession.text("SELECT ?, ? FROM t"), second, 0, Span.NONE)
                .map(Outline::of))
        .contains("t > Project(??, 2)");
  }

  @Test
  void aFrameHasItsOffsets() {
    Expr.Over over =
        (Expr.Over)
            sql.expression(
                "sum(a) OVER (ORDER BY b ROWS BETWEEN 2 PRECEDING AND UNBOUNDED FOLLOWING)");
    Window.Bounds frame = over.window().frame();
    assertThat(List.of(frame.rows(), frame.lower(), frame.upper()))
        .isEqualTo(List.of(true, -2L, Window.Bounds.UNBOUNDED_FOLLOWING));
  }

  @Test
  void spansFollowEscapesAndConcatenation() {
    String java = "\"SELECT '😀',\\n o.\" + \"amount FROM t \" + \"GROUP BY k\"";
    SourceFile file = new SourceFile(Path.of("Job.java"), java);
    List<Text.Part> parts = new ArrayList<>();
    for (String written : List.of("SELECT '😀',", "\\n", " o.", "amount FROM t ", "GROUP BY k")) {
      int start = java.indexOf(written);
      parts.add(
          new Text.Known(
              written.translateEscapes(),
              new Span(file, start, start + written.length(), Span.Language.JAVA)));
    }
    Plan plan = sql.frontEnd.statement(new Text(parts), Map.of(), 0, Span.NONE).orElseThrow();

    assertThat(plan.span().text()).isEqualTo("GROUP BY");
    assertThat(plan.span().inSql()).isTrue();
    assertThat(plan.input().span().text()).isEqualTo("t");
    assertThat(plan.step().expressions())
        .map(expr -> expr.span().text())
        .containsExactly("k", "😀", "o.\" + \"amount");
  }

  @Test
  void extentsReachFromATokenToItsConstruct() {
    Plan plan = sql.run("SELECT a, rank() OVER (ORDER BY b) + 1 AS r FROM t x").orElseThrow();
    Span over = plan.step().expressions().get(1).find(Expr.Over.class).get(0).span();
    Function<SqlExtents.Construct, String> around =
        kind -> SqlExtents.around(sql.build(), over, kind).map(Text::flat).orElse("none");

    assertThat(around.apply(SqlExtents.Construct.EXPRESSION)).isEqualTo("rank() OVER (ORDER BY b)");
    assertThat(around.apply(SqlExtents.Construct.CALL)).isEqualTo("rank()");
    assertThat(around.apply(SqlExtents.Construct.WINDOW)).isEqualTo("(ORDER BY b)");
    assertThat(around.apply(SqlExtents.Construct.SELECT_LIST))
        .isEqualTo("a, rank() OVER (ORDER BY b) + 1 AS r");
    assertThat(around.apply(SqlExtents.Construct.RELATION)).isEqualTo("none");
  }

  @Test
  void aReadWhoseNameIsWrittenElsewhereSitsOnItsKeyword() {
    Text written = SqlSession.text("SELECT * FROM ");
    Text query = written.concat(SqlSession.text("<table>"));

    Plan read = sql.frontEnd.statement(query, Map.of(), 0, written.span()).orElseThrow().input();

    assertThat(read.span().text()).isEqualTo("FROM");
    assertThat(sql.run("SELECT * FROM t").orElseThrow().input().span().text()).isEqualTo("t");
  }
}
