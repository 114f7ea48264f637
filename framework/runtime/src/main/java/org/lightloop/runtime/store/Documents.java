package org.lightloop.runtime.store;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.tensor.IncompatibleStateException;

/** Small files that are replaced in one step. Those in JSON carry a version. */
public final class Documents {
  /** The version of every JSON file and of the checkpoints. */
  static final int VERSION = 1;

  static final ObjectMapper JSON =
      new ObjectMapper()
          .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private Documents() {}

  /** Writes a record or a map. */
  public static void writeJson(Path file, Object content) {
    ObjectNode tree = JSON.createObjectNode().put("version", VERSION);
    tree.setAll(JSON.<ObjectNode>valueToTree(content));
    writeText(file, tree.toPrettyString() + "\n");
  }

  public static <T> T readJson(Path file, Class<T> type) {
    try {
      JsonNode tree = JSON.readTree(Files.readAllBytes(file));
      if (!tree.path("version").isInt()) {
        throw new BadInputException(file + " is damaged: it has no version");
      }
      requireReadable(file, tree.path("version").asInt());
      return JSON.treeToValue(tree, type);
    } catch (JacksonException e) {
      throw new BadInputException(file + " is damaged: " + e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ": " + StorageException.cause(e), e);
    }
  }

  public static void writeText(Path file, String text) {
    Path partial = file.resolveSibling("." + file.getFileName() + ".partial");
    StorageException.guard(
        file,
        () -> {
          Files.createDirectories(file.getParent());
          try {
            Files.writeString(partial, text, StandardCharsets.UTF_8);
            try (FileChannel written = FileChannel.open(partial, StandardOpenOption.WRITE)) {
              written.force(true);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
          } finally {
            Files.deleteIfExists(partial);
          }
        });
  }

  /** The entries of a folder in order of name; none if it does not exist. */
  public static List<Path> list(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException e) {
      throw new BadInputException("cannot read " + folder + ": " + StorageException.cause(e), e);
    }
  }

  static void requireReadable(Path file, long version) {
    if (version > VERSION) {
      throw new IncompatibleStateException(
          "%s has version %d, and this Lightloop reads version %d"
              .formatted(file, version, VERSION));
    }
  }
}
