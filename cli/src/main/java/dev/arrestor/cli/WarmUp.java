package dev.arrestor.cli;

import dev.arrestor.check.Checker;
import dev.arrestor.check.Request;
import dev.arrestor.config.Configuration;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Reading the arguments and listing the files leave the other processors idle, so one loads the
 * analyzer.
 */
final class WarmUp {
  private static final Set<String> COMMANDS = Set.of("check", "fix", "baseline", "lsp");
  private static final String JOB =
      """
      import org.apache.spark.sql.*;
      class Job {
        static void run(SparkSession spark, java.util.List<String> days) {
          for (String day : days) {
            Dataset<Row> orders = spark.read().parquet("/" + day).where(new Column("id").gt(0));
            if (orders.count() > 0) {
              orders.groupBy("id").count().write().save(day);
            }
          }
        }
      }
      """;

  private WarmUp() {}

  static void beside(String[] arguments) {
    if (arguments.length > 0
        && COMMANDS.contains(arguments[0])
        && Runtime.getRuntime().availableProcessors() > 1) {
      Thread thread = new Thread(WarmUp::check, "arrestor-warm-up");
      thread.setDaemon(true);
      // Only the real check speaks to the user.
      thread.setUncaughtExceptionHandler((stopped, failure) -> {});
      thread.start();
    }
  }

  static void check() {
    Path file = Path.of("WarmUp.java").toAbsolutePath();
    new Checker()
        .check(
            Request.in(Path.of(""))
                .paths(List.of(file))
                .context(List.of())
                .configuration(Configuration.DEFAULT)
                .withoutBaseline()
                .overlay(file, JOB));
  }
}
