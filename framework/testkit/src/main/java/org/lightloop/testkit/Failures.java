package org.lightloop.testkit;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.function.Executable;

/** Checks what a failure tells the user. */
public final class Failures {
  private Failures() {}

  /** Fails unless the code throws that type, with these words in its message. */
  public static void assertSays(Class<? extends Exception> type, String words, Executable code) {
    String message = String.valueOf(assertThrows(type, code).getMessage());
    assertTrue(message.contains(words), message);
  }
}
