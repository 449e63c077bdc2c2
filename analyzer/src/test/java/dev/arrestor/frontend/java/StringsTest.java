package dev.arrestor.frontend.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.source.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StringsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
      "a" + 1 + 'c' + true + arg                                      => a1ctrue${arg}
      String.format("%s/%d/%2$d%%", arg, 7)                           => ${arg}/7/7%
      "{t}.{t}".replace("{t}", "x").toUpperCase(Locale.ROOT)          => X.X
      new StringBuilder("a").append(arg).append(2L).toString()        => a${arg}2
      String.join("-", List.of("a", "b"))                             => a-b
      Stream.of("a", "b").map(s -> s + "!").collect(Collectors.joining(",")) => a!,b!
      " a,b ".trim().split(",")[1]                                    => b
      "d=" + new java.text.SimpleDateFormat("yy").format(new Date().getTime()) => d=${format()}
          System.getenv("DAY") + "/" + many.get(1)                        => ${getenv(DAY)}/${get(1)}
          "%s".formatted(String.valueOf(3 * 4))                           => 12
      """)
  void evaluates(String java, String expected) {
    assertThat(Analysed.statements("spark.read().load(" + java + ").show();").runs())
        .containsExactly(expected);
  }

  @Test
  void aTextBlockLosesItsIndentAndKeepsItsPlaces() {
    Text text =
        Analysed.statements(
                "spark.sql(\"\"\"\r\n    SELECT \\\r\n      a\\tFROM t  \r\n    \"\"\");")
            .events(Event.SqlText.class)
            .get(0)
            .text();
    assertThat(text.flat()).isEqualTo("SELECT   a\tFROM t\n");
    assertThat(text.slice(11, 15).span().text()).isEqualTo("FROM");
    assertThat(text.slice(10, 11).span().text()).isEqualTo("\\t");
  }

  @Test
  void sqlIsFollowedFromAResource() {
    assertThat(
            Analysed.statements(
                    """
        String query = new String(getClass().getResourceAsStream("/daily.sql").readAllBytes());
        spark.sql(query.replace("@table", "orders")).show();
        """,
                    "daily.sql",
                    "SELECT id FROM @table")
                .runs())
        .singleElement()
        .asString()
        .contains("orders");
  }

  @Test
  void oneVariableIsOneUnknownValue() {
    Event.Write write =
        Analysed.statements("spark.read().load(arg + \"/x\").write().save(arg + \"/x\");")
            .events(Event.Write.class)
            .get(0);
    Text read = ((Step.Read) write.plan().step()).source().locations().get(0);
    assertThat(read.sameValue(write.sink().target())).isTrue();
  }
}
