package dev.arrestor.rules.wrong;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrestor.facts.text.DatePatterns;
import dev.arrestor.rule.Severity;
import dev.arrestor.rules.testing.FixTester;
import dev.arrestor.rules.testing.RuleTester;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.apache.spark.sql.catalyst.util.TimestampFormatter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatePatternTest {
  @Test
  void findsPatternsInFunctionsAndOptions() {
    RuleTester.of(DatePattern.class)
        .check(
            """
            Dataset<Row> logs = spark.read().option("dateFormat", "mm/dd/yyyy").json("logs"); // expect: mm/dd/yyyy
            logs.select(from_unixtime(col("at"), "HH:MM:SS")).show(); // expect
            logs.selectExpr("unix_timestamp(at, 'YYYYMMDD')").show(); // expect
            logs.write().option("timestampFormat", "yyyy-MM-dd'T'hh:mm").csv("out"); // expect
            logs.write().format("com.example.excel").option("dateFormat", "yy-mm-dd").save("out.xlsx");
            """)
        .get(1)
        .message("MM is the month, not the minute", "SS is a fraction")
        .help("\"HH:mm:ss\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          3.5 | schema("due ARRAY<DATE>").json("in")    | ERROR
          3.5 | schema("due TIMESTAMP").json("in")      | WARNING
          3.5 | json("in")                              | WARNING
          3.5 | csv("in")                               | WARNING
          3.5 | option("inferSchema", true).csv("in")   | ERROR
          3.2 | option("inferSchema", true).csv("in")   | WARNING
          """)
  void anOptionThatNoColumnUsesIsAWarning(String version, String read, Severity severity) {
    RuleTester.of(DatePattern.class)
        .toml("spark-version = \"%s\"".formatted(version))
        .check(
            "spark.read().option(\"dateFormat\", \"yyyy-mm-dd\").%s.show(); // expect"
                .formatted(read))
        .only()
        .severity(severity);
  }

  @Test
  void correctsTheLetters() {
    FixTester.of(DatePattern.class)
        .fix("spark.sql(\"SELECT to_timestamp(at, 'dd.mm.yyyy hh:mm') FROM logs\").show();")
        .unsafe()
        .contains("'dd.MM.yyyy HH:mm'");
  }

  @ParameterizedTest
  @CsvSource({
    "yyyy-mm-dd, 2024-07-30, 2024-12-30",
    "yyyy-MM-DD, 2024-12-365, 2024-12-30",
    "HH:MM:ss, 15:12:09, 15:07:09",
    "HH:mm:SS, 15:07:00, 15:07:09",
    "hh:mm, 03:07, 15:07",
    "yyyy-mm-dd HH:MM:ss, 2024-07-30 15:12:09, 2024-12-30 15:07:09",
    "yyyymmddHHmmss, 20240730150709, 20241230150709",
    "yyyyMMddHHMM, 202412301512, 202412301507",
    "HH:MM dd/MM/yyyy, 15:12 30/12/2024, 15:07 30/12/2024"
  })
  void sparkPrintsTheWrongFieldUntilItIsCorrected(String pattern, String wrong, String right) {
    assertThat(onSpark(pattern)).isEqualTo(wrong);
    assertThat(onSpark(DatePatterns.corrected(pattern, DatePatterns.slips(pattern))))
        .isEqualTo(right);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mm",
        "MM",
        "HHmm",
        "HH:mm dd/MM/yyyy",
        "HH MM/dd",
        "dd mm:ss",
        "h:mm a",
        "yyyyDDD",
        "yyyy-MM-dd (DD)",
        "HH:mm:ss.SS",
        "'hh:mm' yyyy",
        "yyyy-MM-dd-HH-mm",
        "yyyy/MM/dd/HH",
        "HH:mm MM",
        "MM:dd:yyyy",
        "YYYY-ww"
      })
  void leavesCorrectUses(String pattern) {
    assertThat(DatePatterns.slips(pattern)).isEmpty();
  }

  private static String onSpark(String pattern) {
    return TimestampFormatter.apply(pattern, ZoneOffset.UTC, false)
        .format(LocalDateTime.of(2024, 12, 30, 15, 7, 9).toInstant(ZoneOffset.UTC));
  }

  @Test
  void leavesAnHourWhoseHalfOfTheDayIsFormattedApart() {
    RuleTester.of(DatePattern.class)
        .check(
            """
        Dataset<Row> shifts = spark.table("shifts");
        shifts.select(date_format(col("at"), "hh:mm"), date_format(col("at"), "a")).show();
        shifts.select(to_timestamp(col("text"), "hh:mm")).show(); // expect
        """);
  }
}
