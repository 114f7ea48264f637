package org.lightloop.console.live;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Message;
import org.lightloop.mqtt.protocol.Json;

/**
 * The latest message of each topic that still matters, and a timeline of the changes. It forgets a
 * run that has ended and a device that is gone, so it does not grow with the controller's age.
 */
public final class Mirror {
  static final String ROOT = "lightloop/";
  static final int MOST_BROWSERS = 32;

  private final SortedMap<String, Entry> latest = new TreeMap<>();
  private final List<Feed> feeds = new ArrayList<>();
  private final Timeline timeline = new Timeline(this::offer);
  private boolean closed;

  private record Entry(Map<String, Object> data, byte[] line) {}

  /** Takes one MQTT message. Its payload may be anything, since agents write some of them. */
  synchronized void accept(Message message) {
    String topic = message.topic().substring(ROOT.length());
    String[] levels = topic.split("/", -1);
    if (message.payload().length == 0) {
      forget(topic.substring(0, topic.lastIndexOf('/') + 1));
      offer(topic, Feed.line(topic, Optional.empty()));
      if (levels[0].equals("bench")) {
        timeline.deviceRemoved(levels[1] + "/" + levels[3]);
      }
      return;
    }
    Map<String, Object> data;
    try {
      data = Json.readObject(message.payload(), topic);
    } catch (BadInputException notJson) {
      return;
    }
    Map<String, Object> before = get(topic);
    switch (levels[0] + "/" + levels[levels.length - 1]) {
      case "controller/event" -> timeline.add(data, Map.of());
      case "run/event" ->
          timeline.add(data, Timeline.about(levels[1], get("run/" + levels[1] + "/state")));
      case "run/state" -> {
        timeline.runChanged(levels[1], before, data);
        keep(topic, topic, data);
        if (Timeline.hasEnded(data)) {
          forget("run/" + levels[1] + "/");
        }
      }
      case "run/progress", "run/curves" -> keepBesideState(topic, topic, data);
      case "run/twin" -> keepBesideState(topic + "/" + data.get("stage") + "/", topic, data);
      case "bench/preview" -> keepBesideState(topic, topic, data);
      case "bench/state" -> {
        timeline.deviceChanged(levels[1] + "/" + levels[3], data);
        keep(topic, topic, data);
      }
      case "agent/state" -> {
        Map<String, Object> presence = Map.of("online", Boolean.TRUE.equals(data.get("online")));
        timeline.agentChanged(levels[1], before, presence);
        keep(topic, topic, presence);
      }
      default -> {}
    }
  }

  /** A feed that begins with everything known. Empty if there are too many browsers. */
  synchronized Optional<Feed> join() {
    feeds.removeIf(feed -> !feed.isOpen());
    if (closed || feeds.size() >= MOST_BROWSERS) {
      return Optional.empty();
    }
    Feed feed = new Feed();
    latest.forEach((key, entry) -> feed.offer(key, entry.line));
    timeline.replay(feed::offer);
    feeds.add(feed);
    return Optional.of(feed);
  }

  synchronized boolean isWatched() {
    return feeds.stream().anyMatch(Feed::isOpen);
  }

  /** The state of each run, device or agent, by the levels of its topic. */
  synchronized Map<List<String>, Map<String, Object>> states(String kind) {
    Map<List<String>, Map<String, Object>> states = new LinkedHashMap<>();
    under(kind + "/")
        .forEach(
            (key, entry) -> {
              if (key.endsWith("/state")) {
                states.put(List.of(key.split("/")), entry.data);
              }
            });
    return states;
  }

  /** Empty if there is no such message. */
  synchronized Map<String, Object> get(String topic) {
    Entry entry = latest.get(topic);
    return entry == null ? Map.of() : entry.data;
  }

  synchronized Map<String, Long> eventCounts() {
    return timeline.counts();
  }

  synchronized void close() {
    closed = true;
    feeds.forEach(Feed::close);
  }

  /** A preview can arrive after the state that ended its run or removed its device. */
  private void keepBesideState(String key, String topic, Map<String, Object> data) {
    if (latest.containsKey(topic.substring(0, topic.lastIndexOf('/')) + "/state")) {
      keep(key, topic, data);
    }
  }

  private void keep(String key, String topic, Map<String, Object> data) {
    Entry entry = new Entry(data, Feed.line(topic, Optional.of(data)));
    latest.put(key, entry);
    offer(key, entry.line);
  }

  private void offer(String key, byte[] line) {
    feeds.forEach(feed -> feed.offer(key, line));
  }

  private void forget(String prefix) {
    under(prefix).clear();
  }

  private SortedMap<String, Entry> under(String prefix) {
    return latest.subMap(prefix, prefix + Character.MAX_VALUE);
  }
}
