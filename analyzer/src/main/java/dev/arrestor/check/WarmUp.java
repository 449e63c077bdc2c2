package dev.arrestor.check;

import dev.arrestor.config.Configuration;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Reading options and listing files leave the other processors idle, so one loads the analyzer by
 * checking a small job.
 */
public final class WarmUp {
  private static final AtomicBoolean STARTED = new AtomicBoolean();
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

  public static void start() {
    if (!STARTED.getAndSet(true) && Runtime.getRuntime().availableProcessors() > 1) {
      Thread thread = new Thread(WarmUp::check, "arrestor-warm-up");
      thread.setDaemon(true);
      // Only the real check speaks to the user.
      thread.setUncaughtExceptionHandler((stopped, failure) -> {});
      thread.start();
    }
  }

  public static void check() {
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
