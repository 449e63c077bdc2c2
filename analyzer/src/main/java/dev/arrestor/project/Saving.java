package dev.arrestor.project;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Writes a user's file so that a reader sees the old one or the new one, never a part. */
public final class Saving {
  private Saving() {}

  /** The file keeps its permissions, and a link to it stays a link. */
  public static void write(Path file, byte[] content) throws IOException {
    boolean exists = Files.exists(file);
    Path real = exists ? file.toRealPath() : file;
    if (exists && !Files.isWritable(real)) {
      throw new AccessDeniedException(file.toString());
    }
    Path temporary = real.resolveSibling(".arrestor-" + UUID.randomUUID() + ".tmp");
    try {
      if (exists) {
        Files.copy(real, temporary, StandardCopyOption.COPY_ATTRIBUTES);
      }
      Files.write(temporary, content);
      Files.move(temporary, real, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }
}
