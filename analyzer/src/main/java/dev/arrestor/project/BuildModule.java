package dev.arrestor.project;

import dev.arrestor.model.job.SparkVersion;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a build tool knows of the code below a folder.
 *
 * @param sparkVersion null if unknown
 * @param classPath asked for only when a rule needs a library's class, since a build is slow to
 *     work it out
 */
public record BuildModule(
    Path folder, @Nullable SparkVersion sparkVersion, Supplier<List<Path>> classPath) {}
