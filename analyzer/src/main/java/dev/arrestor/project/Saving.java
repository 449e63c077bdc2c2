package dev.arrestor.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Writes a user's file so that a reader sees the old one or the new one, never a part. */
public final class Saving {
  private Saving() {}

  /** The file keeps its permissions, and a link to it stays a link. */
  public static void write(Path file, byte[] content) throws IOException {
    Path real = Files.isRegularFile(file) ? file.toRealPath() : null;
    if (real == null || !Files.isWritable(real) || !Files.isWritable(real.getParent())) {
      // There is no file to lose, or none that may be replaced.
      Files.write(file, content);
      return;
    }
    Path temporary = Files.createTempFile(real.getParent(), ".arrestor", ".tmp");
    try {
      Files.copy(
          real, temporary, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
      Files.write(
          temporary, content, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.SYNC);
      Files.move(temporary, real, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }
}
