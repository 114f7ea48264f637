package org.lightloop.runtime.store;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** One JSON object a line, only ever appended. Each line carries the run's totals so far. */
public final class EventLog {
  private static final int TAIL_BYTES = 1 << 16;

  /** Measurements take about a line a second, so this is some hours of a run. */
  private static final int STORY_BYTES = 8 << 20;

  private final Path file;
  private boolean mayBeTorn = true;

  /** What no rewind or kill takes back. */
  public record Totals(long exposures, long swaps) {}

  public EventLog(Path file) {
    this.file = file;
  }

  /** The totals on the last whole line. */
  public Totals totals() {
    for (String line : tail(TAIL_BYTES).lines().toList().reversed()) {
      try {
        JsonNode event = Documents.JSON.readTree(line);
        if (event.has("exposures") && event.has("swaps")) {
          return new Totals(event.get("exposures").asLong(), event.get("swaps").asLong());
        }
      } catch (JacksonException _) {
        continue;
      }
    }
    return new Totals(0, 0);
  }

  /** The latest events near the log's end that are not measurements, oldest first. */
  public List<Map<?, ?>> lastTold(int most) {
    List<Map<?, ?>> told = new ArrayList<>();
    for (String line : tail(STORY_BYTES).lines().toList().reversed()) {
      try {
        if (told.size() < most
            && line.startsWith("{\"version\"")
            && !line.contains("\"type\":\"measured\"")) {
          told.add(Documents.JSON.readValue(line.getBytes(StandardCharsets.ISO_8859_1), Map.class));
        }
      } catch (IOException torn) {
        continue;
      }
    }
    return told.reversed();
  }

  /** A line that cannot be written is lost; the next checkpoint reports the full disk. */
  public synchronized void append(Map<String, ?> event, Totals totals) {
    Map<String, Object> line = new LinkedHashMap<>();
    line.put("version", Documents.VERSION);
    line.put("time", Instant.now().toString());
    line.putAll(event);
    line.put("exposures", totals.exposures);
    line.put("swaps", totals.swaps);
    try {
      if (mayBeTorn) {
        dropTornLine();
      }
      mayBeTorn = true;
      Files.writeString(
          file,
          Documents.JSON.writeValueAsString(line) + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
      mayBeTorn = false;
    } catch (IOException e) {
      LoggerFactory.getLogger(EventLog.class).debug("cannot write {}", file, e);
    }
  }

  private void dropTornLine() throws IOException {
    String tail = tail(TAIL_BYTES);
    try (RandomAccessFile log = new RandomAccessFile(file.toFile(), "rw")) {
      log.setLength(log.length() - (tail.length() - 1 - tail.lastIndexOf('\n')));
    }
  }

  /** One character for each byte. */
  private String tail(int bytes) {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(Math.max(0, Files.size(file) - bytes));
      return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
    } catch (IOException _) {
      return "";
    }
  }
}
