package dev.arrestor.facts;

import dev.arrestor.config.Table;
import dev.arrestor.model.job.SparkVersion;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a job from outside its code.
 *
 * @param root the project's folder; no data outside it is ever read
 * @param settings the {@code [spark]} table: what the cluster adds
 * @param sparkVersion null if unknown
 * @param classPath the module's compile class path, where a build supplies one
 * @param confirming whether experiments will run
 */
public record Environment(
    Path root,
    List<Table> tables,
    Map<String, String> settings,
    @Nullable SparkVersion sparkVersion,
    Supplier<List<Path>> classPath,
    boolean confirming) {

  /** False only if the job is known to run on an older Spark. */
  public boolean mayBeAtLeast(int major, int minor) {
    return sparkVersion == null || sparkVersion.isAtLeast(major, minor);
  }
}
