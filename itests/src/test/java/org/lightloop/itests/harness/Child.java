package org.lightloop.itests.harness;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.lightloop.testkit.Eventually;

/** A {@code lightloop} process that a test started. */
public final class Child {
  private final Process process;
  private final Path out;
  private final Path err;

  /** Starts the process, with its two streams going to these files. */
  public Child(ProcessBuilder builder, Path out, Path err) throws IOException {
    this.out = out;
    this.err = err;
    this.process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Standard output so far. */
  public String out() {
    return read(out);
  }

  /** Standard error so far. */
  public String err() {
    return read(err);
  }

  /** Waits until either stream has this text, and fails if the process ends without it. */
  public Child awaitOutput(String text) {
    Eventually.holds(
        "the process prints '" + text + "'",
        () -> {
          boolean alive = isAlive();
          boolean found = out().contains(text) || err().contains(text);
          assertTrue(found || alive, () -> "ended without '" + text + "':\n" + err());
          return found;
        });
    return this;
  }

  /** Waits for the process to end by itself. */
  public Outcome finish() {
    Eventually.holds("process " + pid() + " ends", () -> !isAlive());
    return new Outcome(process.exitValue(), out(), err());
  }

  /** SIGTERM. */
  public Outcome terminate() {
    process.destroy();
    return finish();
  }

  /** SIGKILL. */
  public Outcome kill() {
    process.destroyForcibly();
    return finish();
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
