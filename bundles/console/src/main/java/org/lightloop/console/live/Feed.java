package org.lightloop.console.live;

import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.lightloop.mqtt.protocol.Json;

/**
 * What one browser has not yet been sent. A newer message replaces the waiting one of its topic, so
 * a slow browser sees fewer frames and holds up nobody.
 */
public final class Feed implements AutoCloseable {
  /** A browser this far behind is dropped, and starts afresh when it comes back. */
  static final int MOST_WAITING = 5000;

  private final Map<String, byte[]> waiting = new LinkedHashMap<>();
  private boolean closed;

  /** One line of the stream. A removed value has no {@code data}. */
  public static byte[] line(String topic, Optional<?> data) {
    byte[] json = Json.write(Map.of("topic", topic, "data", data));
    byte[] line = Arrays.copyOf(json, json.length + 1);
    line[json.length] = '\n';
    return line;
  }

  /** Never waits for the browser. */
  synchronized void offer(String key, byte[] line) {
    if (waiting.size() >= MOST_WAITING) {
      close();
    }
    if (!closed) {
      waiting.remove(key);
      waiting.put(key, line);
      notifyAll();
    }
  }

  /** All that is waiting, in order; none if nothing comes within {@code patience}. */
  public synchronized List<byte[]> take(Duration patience) throws InterruptedException {
    if (waiting.isEmpty() && !closed) {
      wait(patience.toMillis());
    }
    List<byte[]> lines = List.copyOf(waiting.values());
    waiting.clear();
    return lines;
  }

  public synchronized boolean isOpen() {
    return !closed;
  }

  @Override
  public synchronized void close() {
    closed = true;
    waiting.clear();
    notifyAll();
  }
}
