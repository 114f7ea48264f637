package org.lightloop.console.live;

import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The latest swaps, faults and changes of status, and how many of each type there have been. */
final class Timeline {
  static final int LENGTH = 500;

  private static final int LONGEST_MESSAGE = 2000;
  private static final Set<String> ENDS = Set.of("completed", "failed", "cancelled");

  /** A device is offline for these reasons in the ordinary course of things. */
  private static final Set<String> HARMLESS = Set.of("closed", "swapping", "cancelled");

  private final BiConsumer<String, byte[]> listener;
  private final LinkedHashMap<String, byte[]> lines = new LinkedHashMap<>();
  private final Map<String, Long> counts = new TreeMap<>();
  private final Map<String, Object> faults = new HashMap<>();
  private long number;

  /** The {@code listener} gets each new entry's key and line. */
  Timeline(BiConsumer<String, byte[]> listener) {
    this.listener = listener;
    // A counter must exist at zero, or monitoring misses its first rise.
    Stream.concat(
            ENDS.stream(), Stream.of("swap", "swap-refused", "fault", "discarded", "suspended"))
        .forEach(type -> counts.put(type, 0L));
  }

  static boolean hasEnded(Map<String, Object> run) {
    return ENDS.contains(String.valueOf(run.get("status")));
  }

  static boolean isFaulty(Map<String, Object> device) {
    return "offline".equals(device.get("state"))
        && !HARMLESS.contains(String.valueOf(device.get("detail")));
  }

  static Map<String, Object> about(String id, Map<String, Object> run) {
    return Map.of("run", id, "title", String.valueOf(run.getOrDefault("title", id)));
  }

  /** An ended run that was not seen under way is old news that the broker has kept. */
  void runChanged(String id, Map<String, Object> before, Map<String, Object> now) {
    Map<String, Object> event = statusOf(now);
    if (before.isEmpty() ? !hasEnded(now) : !statusOf(before).equals(event)) {
      add(event, about(id, now));
    }
  }

  /** A device that is tried again and again is told of once for each kind of fault. */
  void deviceChanged(String device, Map<String, Object> now) {
    String detail = String.valueOf(now.get("detail"));
    if (isFaulty(now) && !detail.equals(faults.put(device, detail))) {
      add(event("fault", now.get("message")), Map.of("device", device));
    } else if ("online".equals(now.get("state")) && faults.remove(device) != null) {
      add(event("recovered", now.get("message")), Map.of("device", device));
    }
  }

  void deviceRemoved(String device) {
    faults.remove(device);
  }

  void agentChanged(String agent, Map<String, Object> before, Map<String, Object> now) {
    boolean online = Boolean.TRUE.equals(now.get("online"));
    if (!before.equals(now)) {
      add(
          event(
              online ? "agent-online" : "agent-offline",
              "the agent '" + agent + "' " + (online ? "is connected" : "is not connected")),
          Map.of());
    }
  }

  void add(Map<String, Object> event, Map<String, Object> subject) {
    String type = String.valueOf(event.get("type"));
    String message = String.valueOf(event.get("message"));
    Map<String, Object> entry = new HashMap<>(subject);
    entry.put("number", ++number);
    entry.put("time", Instant.now().toString());
    entry.put("type", type);
    entry.put("message", message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)));
    // Each run that a swap touches tells of it too.
    counts.merge(type.equals("swap") && !subject.isEmpty() ? "run-swap" : type, 1L, Long::sum);
    String key = "timeline/" + number;
    byte[] line = Feed.line("timeline", Optional.of(entry));
    lines.put(key, line);
    if (lines.size() > LENGTH) {
      lines.pollFirstEntry();
    }
    listener.accept(key, line);
  }

  void replay(BiConsumer<String, byte[]> to) {
    lines.forEach(to);
  }

  Map<String, Long> counts() {
    return new TreeMap<>(counts);
  }

  private static Map<String, Object> statusOf(Map<String, Object> run) {
    return event(String.valueOf(run.get("status")), run.get("reason"));
  }

  private static Map<String, Object> event(String type, @Nullable Object message) {
    return Map.of("type", type, "message", Objects.toString(message, ""));
  }
}
