package org.lightloop.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Compiles a C stand-in for a vendor's library. */
public final class StandInLibrary {
  private static final Map<String, Path> BUILT = new ConcurrentHashMap<>();

  private StandInLibrary() {}

  /**
   * The shared library, which is built once for each JVM. Without a compiler, the test is skipped.
   *
   * @param source relative to {@link Prerequisites#root}
   */
  public static Path of(String source) {
    return BUILT.computeIfAbsent(source, StandInLibrary::compile);
  }

  private static Path compile(String source) {
    String gcc = Programs.find("gcc", "gcc");
    Prerequisites.require(
        Programs.failureOf(gcc, "-fsyntax-only", "-include", "pthread.h", "-xc", "/dev/null")
            .isEmpty(),
        "the C library's headers are missing; install the Debian package libc6-dev");
    try {
      Path library = Files.createTempFile("stand-in", ".so");
      library.toFile().deleteOnExit();
      String file = Prerequisites.root().resolve(source).toString();
      assertEquals(
          Optional.empty(),
          Programs.failureOf(
              gcc, "-O1", "-shared", "-fPIC", "-pthread", "-o", library.toString(), file));
      return library;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
