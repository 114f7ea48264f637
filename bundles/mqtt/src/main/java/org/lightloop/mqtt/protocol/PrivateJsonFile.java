package org.lightloop.mqtt.protocol;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.lightloop.api.BadInputException;

/** A versioned JSON file that only its owner can read, and that is replaced whole. */
public record PrivateJsonFile(Path path) {
  private static final int VERSION = 1;
  private static final int MAX_BYTES = 1 << 20;

  /** Empty if there is no such file. */
  public Optional<Map<String, Object>> read() {
    byte[] text;
    try (InputStream in = Files.newInputStream(path)) {
      text = in.readNBytes(MAX_BYTES + 1);
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw new BadInputException("cannot read " + path + ": " + e, e);
    }
    if (text.length > MAX_BYTES) {
      throw new BadInputException(path + " is larger than 1 MiB");
    }
    Map<String, Object> fields = Json.readObject(text, path.toString());
    if (!(fields.getOrDefault("version", VERSION) instanceof Integer version)
        || version > VERSION) {
      throw new BadInputException(
          path + " has version " + fields.get("version") + "; this Lightloop reads " + VERSION);
    }
    return Optional.of(fields);
  }

  public void write(Map<String, ?> fields) {
    Map<String, Object> versioned = new LinkedHashMap<>(Map.of("version", VERSION));
    versioned.putAll(fields);
    try {
      Path folder = Files.createDirectories(path.toAbsolutePath().getParent());
      // A temporary file is made for its owner alone, so the secret is never readable by others.
      Path draft = Files.createTempFile(folder, ".lightloop", ".tmp");
      try {
        Files.write(draft, Json.write(versioned));
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
          channel.force(true);
        }
        Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new BadInputException("cannot write " + path + ": " + e, e);
    }
  }
}
