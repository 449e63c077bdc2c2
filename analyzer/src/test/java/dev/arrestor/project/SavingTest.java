package dev.arrestor.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavingTest {
  @TempDir Path folder;

  @Test
  void aReaderThatHasBegunKeepsTheOldFileWhole() throws IOException {
    Path file = folder.resolve("baseline.json");
    Path link = Files.createSymbolicLink(folder.resolve("link.json"), file);
    Saving.write(link, "old text".getBytes(StandardCharsets.UTF_8));

    try (InputStream reader = Files.newInputStream(file)) {
      Saving.write(link, "new".getBytes(StandardCharsets.UTF_8));
      assertThat(reader).hasContent("old text");
    }
    assertThat(file).hasContent("new");
    assertThat(link).isSymbolicLink();
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("baseline.json", "link.json");
  }
}
