package org.lightloop.formats;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.DataArray;

/** Checks on how damaged files are refused. */
final class Refusals {
  private static final int MUTATIONS = 300;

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
    RandomGenerator random = Seeds.stream(1, "damage");
    List<Map<String, DataArray>> survivors = new ArrayList<>();
    for (int trial = 0; trial < MUTATIONS; trial++) {
      byte[] bytes = Files.readAllBytes(file);
      for (int changes = random.nextInt(1, 4); changes > 0; changes--) {
        bytes[random.nextInt(bytes.length)] ^= (byte) random.nextInt(1, 256);
      }
      Path damaged = Files.write(file.resolveSibling("damaged"), bytes);
      try {
        survivors.add(new InstalledFormats().readAll(damaged));
      } catch (BadInputException refusal) {
        assertTrue(refusal.getMessage().startsWith(damaged.toString()), refusal.getMessage());
      }
    }
    assertTrue(survivors.size() < MUTATIONS, "no damage was noticed");
    return survivors;
  }
}
