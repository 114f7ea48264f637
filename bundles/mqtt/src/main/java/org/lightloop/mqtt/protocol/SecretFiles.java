package org.lightloop.mqtt.protocol;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.lightloop.api.BadInputException;

/** Passwords, keys and certificates that {@code controller.yaml} names. */
public final class SecretFiles {
  private SecretFiles() {}

  /** The text of a file that a setting names, without a byte order mark. */
  public static String textOf(Path file, String key) {
    try (InputStream in = Files.newInputStream(file)) {
      String text = new String(in.readNBytes(1 << 20), StandardCharsets.UTF_8);
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (NoSuchFileException e) {
      throw new BadInputException(key + ": there is no file " + file, e);
    } catch (IOException e) {
      throw new BadInputException(key + ": cannot read " + file + ": " + e, e);
    }
  }
}
