package org.lightloop.testkit;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/**
 * Things that some tests need and a machine may lack. Such a test is skipped with the reason, or
 * fails if the environment has {@code LIGHTLOOP_REQUIRE_ALL=1}.
 */
public final class Prerequisites {
  private Prerequisites() {}

  /** The checkout's top folder. */
  public static Path root() {
    return Path.of(System.getProperty("lightloop.root", "")).toAbsolutePath();
  }

  /** A file or folder of the public data that is kept beside the checkout. */
  public static Path realData(String name) {
    Path path = root().resolveSibling("shared").resolve("data").resolve(name);
    require(Files.exists(path), "the real data set '" + name + "' is not on this machine");
    return path;
  }

  public static void require(boolean present, String reasonIfNot) {
    if ("1".equals(System.getenv("LIGHTLOOP_REQUIRE_ALL"))) {
      assertTrue(present, reasonIfNot);
    } else if (!present) {
      System.err.println("Skipped: " + reasonIfNot);
      Assumptions.abort(reasonIfNot);
    }
  }
}
