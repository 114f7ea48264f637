package org.lightloop.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;

/** Gives each test a lab of its own. */
abstract class LabTest {
  @TempDir Path folder;
  Lab lab;

  @BeforeEach
  void open() throws IOException {
    lab = new Lab(folder);
  }

  @AfterEach
  void close() {
    lab.close();
  }

  /** Replaces the lab with a new controller on the same home. */
  void restart(boolean serving) throws IOException {
    lab.close();
    lab = new Lab(folder, serving);
  }

  void assertUndisturbed(Map<?, ?> result, String... set) throws IOException {
    try (Lab quiet = new Lab(folder.resolve("quiet"))) {
      Map<?, ?> expected = quiet.run("run", set);
      assertEquals(expected.get("parameters_sha256"), result.get("parameters_sha256"));
      assertEquals(expected.get("metrics"), result.get("metrics"));
    }
  }

  static String refusal(org.junit.jupiter.api.function.Executable action) {
    return assertThrows(BadInputException.class, action).getMessage();
  }
}
