package dev.arrestor.fix;

import dev.arrestor.check.Analysis;
import dev.arrestor.model.source.SourceFile;
import dev.arrestor.project.Saving;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;
import java.util.List;

/** A file as it was on disk when it was analysed, and how to replace it without losing anything. */
final class SavedFile {
  private static final String MARK = "\uFEFF";
  private static final String CHANGED = "it changed since it was read";

  private final Path real;
  private final byte[] bytes;
  private final Charset encoding;
  private final String mark;

  private SavedFile(Path real, byte[] bytes, Charset encoding, String mark) {
    this.real = real;
    this.bytes = bytes;
    this.encoding = encoding;
    this.mark = mark;
  }

  /** Throws, with the reason as its message, if the file must be left alone. */
  static SavedFile open(SourceFile file, Analysis analysis) throws IOException {
    Path real = file.path().toRealPath();
    Charset encoding = analysis.request().encodingOf(file.path());
    refuseUnless(
        analysis.files().isReported(file.path()) && isWithin(real, analysis.request().paths()),
        "it lies outside the checked files");
    refuseUnless(isWritable(real), "it is read-only");
    byte[] bytes = Files.readAllBytes(real);
    String text = new String(bytes, encoding);
    String mark = text.startsWith(MARK) ? MARK : "";
    refuseUnless(text.equals(mark + file.text()), CHANGED);
    refuseUnless(
        encoding.canEncode() && Arrays.equals(bytes, text.getBytes(encoding)),
        "it has bytes that are not valid " + encoding.name());
    return new SavedFile(real, bytes, encoding, mark);
  }

  byte[] bytes() {
    return bytes.clone();
  }

  boolean canHold(String text) {
    return encoding.newEncoder().canEncode(text);
  }

  byte[] encode(String text) {
    return (mark + text).getBytes(encoding);
  }

  void requireUnchanged() throws IOException {
    refuseUnless(Arrays.equals(bytes, Files.readAllBytes(real)), CHANGED);
    refuseUnless(isWritable(real), "it is read-only");
  }

  void write(String text) throws IOException {
    Saving.write(real, encode(text));
  }

  private static boolean isWithin(Path real, List<Path> folders) throws IOException {
    for (Path folder : folders) {
      if (real.startsWith(folder.toRealPath())) {
        return true;
      }
    }
    return false;
  }

  /** The superuser may write anything, so the permission itself is asked too. */
  private static boolean isWritable(Path file) throws IOException {
    PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    return Files.isWritable(file)
        && Files.isWritable(file.getParent())
        && (posix == null
            || posix.readAttributes().permissions().contains(PosixFilePermission.OWNER_WRITE));
  }

  private static void refuseUnless(boolean condition, String reason) throws IOException {
    if (!condition) {
      throw new IOException(reason);
    }
  }
}
