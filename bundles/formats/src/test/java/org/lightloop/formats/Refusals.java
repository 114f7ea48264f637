package org.lightloop.formats;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.testkit.Mutations;

/** Checks on how damaged files are refused. */
final class Refusals {

  private Refusals() {}

  static void assertRefused(Path file, String cause) {
    String message =
        assertThrows(BadInputException.class, () -> new InstalledFormats().readAll(file))
            .getMessage();
    assertTrue(message.startsWith(file.toString()) && message.contains(cause), message);
  }

  static void assertEveryTruncationRefused(Path file) throws IOException {
    byte[] whole = Files.readAllBytes(file);
    for (int length = 0; length < whole.length; length++) {
      assertRefused(Files.write(file.resolveSibling("cut"), Arrays.copyOf(whole, length)), "");
    }
  }

  /** Changes random bytes. Each result is refused by name, or is read and returned. */
  static List<Map<String, DataArray>> survivorsOfDamage(Path file) throws IOException {
    Path damaged = file.resolveSibling("damaged");
    return Mutations.survivors(
        Files.readAllBytes(file),
        BadInputException.class,
        bytes -> {
          try {
            return new InstalledFormats().readAll(Files.write(damaged, bytes));
          } catch (BadInputException refusal) {
            assertTrue(refusal.getMessage().startsWith(damaged.toString()), refusal.getMessage());
            throw refusal;
          }
        });
  }
}
