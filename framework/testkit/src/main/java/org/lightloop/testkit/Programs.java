package org.lightloop.testkit;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Programs and libraries of the system that tests need. */
public final class Programs {
  private Programs() {}

  /** The program's path. Without it, the test is skipped with the name of its Debian package. */
  public static String find(String name, String debianPackage) {
    Optional<Path> found =
        Stream.concat(
                Stream.of(Objects.toString(System.getenv("PATH"), "").split(File.pathSeparator)),
                Stream.of("/usr/sbin", "/sbin"))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    Prerequisites.require(
        found.isPresent(), name + " is missing; install the Debian package " + debianPackage);
    return found.orElseThrow().toString();
  }

  /** Whether the system can load a shared library. It stays loaded. */
  public static boolean hasLibrary(String name) {
    try {
      SymbolLookup.libraryLookup(name, Arena.global());
      return true;
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  /** Runs a command to its end, and returns what it printed if it failed. */
  public static Optional<String> failureOf(String... command) {
    try {
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      try (var output = process.inputReader()) {
        String text = output.readAllAsString().strip();
        return process.onExit().join().exitValue() == 0 ? Optional.empty() : Optional.of(text);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
