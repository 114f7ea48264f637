package org.lightloop.console.live;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.lightloop.api.control.Message;
import org.lightloop.mqtt.protocol.Json;

class MirrorTest {
  private final Mirror mirror = new Mirror();
  private final Monitoring monitoring = new Monitoring(Path.of("."), mirror, () -> true);

  @Test
  void aBrowserThatDoesNotReadGetsOnlyTheLatestOfEachTopic() throws InterruptedException {
    Feed slow = mirror.join().orElseThrow();
    hear("run/a/state", Map.of("status", "running"));
    for (int done = 1; done <= 20_000; done++) {
      hear("run/a/progress", Map.of("done", done));
    }
    List<Map<String, Object>> lines = read(slow);
    assertEquals(3, lines.size());
    assertEquals(
        Map.of("topic", "run/a/progress", "data", Map.of("done", 20_000)), lines.getLast());
  }

  @Test
  void endedRunsAreForgottenAndABrowserFarBehindIsDropped() throws InterruptedException {
    Feed stalled = mirror.join().orElseThrow();
    for (int run = 0; run < Feed.MOST_WAITING; run++) {
      hear("run/" + run + "/state", Map.of("status", "running"));
      hear("run/" + run + "/twin", Map.of("stage", "one"));
      hear("run/" + run + "/state", Map.of("status", "completed"));
      hear("run/" + run + "/progress", Map.of("done", 1));
    }
    assertFalse(stalled.isOpen() || mirror.isWatched());
    List<Map<String, Object>> known = read(mirror.join().orElseThrow());
    assertEquals(
        Collections.nCopies(Timeline.LENGTH, "timeline"),
        known.stream().map(line -> line.get("topic")).toList());

    hear("run/0/state", Map.of("status", "completed"));
    assertEquals(
        Feed.MOST_WAITING,
        mirror.eventCounts().get("completed").intValue(),
        "a retained repeat is no news");
  }

  @Test
  void browsersAreLimitedAndOneThatLeavesMakesRoom() {
    List<Feed> feeds =
        Stream.generate(() -> mirror.join().orElseThrow()).limit(Mirror.MOST_BROWSERS).toList();
    assertTrue(mirror.join().isEmpty());
    feeds.getFirst().close();
    assertTrue(mirror.join().isPresent());
  }

  @Test
  void aFaultDegradesHealthUntilTheDeviceIsBackOrGone() {
    String topic = "bench/lab/device/camera/state";
    hear(topic, Map.of("state", "offline", "detail", "swapping"));
    assertEquals(Monitoring.Health.OK, monitoring.health());
    hear(topic, Map.of("state", "offline", "detail", "failed"));
    hear(topic, Map.of("state", "offline", "detail", "failed"));
    assertEquals(Monitoring.Health.DEGRADED, monitoring.health());
    assertMetrics(
        "lightloop_device_faulty{bench=\"lab\",role=\"camera\"} 1",
        "lightloop_events_total{type=\"fault\"} 1");
    mirror.accept(Message.of(Mirror.ROOT + topic, new byte[0]));
    assertEquals(Monitoring.Health.OK, monitoring.health());
    hear(topic, Map.of("state", "offline", "detail", "failed"));
    assertMetrics("lightloop_events_total{type=\"fault\"} 2");
    assertEquals(
        Monitoring.Health.UNAVAILABLE, new Monitoring(Path.of("."), mirror, () -> false).health());
  }

  @Test
  void namesStayLabelsInTheMetrics() {
    hear(
        "run/a/state",
        Map.of("status", "paused", "title", "x\"} 1\ny\\", "bench", "lab", "simulated", true));
    hear("run/a/progress", Map.of("phase", "adapt", "done", 1, "total", 4, "exposures", 12));
    mirror.accept(Message.of(Mirror.ROOT + "agent/pc/state", new byte[] {'<'}));
    assertMetrics(
        "lightloop_run_info{run=\"a\",title=\"x\\\"} 1\\n"
            + "y\\\\\",bench=\"lab\",status=\"paused\",simulated=\"true\"} 1",
        "lightloop_runs{status=\"paused\"} 1",
        "lightloop_run_phase_done_ratio{run=\"a\",phase=\"adapt\"} 0.25",
        "# TYPE lightloop_run_exposures_total counter",
        "lightloop_run_exposures_total{run=\"a\"} 12");
  }

  private void assertMetrics(String... lines) {
    String page = monitoring.metrics();
    assertTrue(page.lines().toList().containsAll(List.of(lines)), page);
  }

  private void hear(String topic, Map<String, ?> data) {
    mirror.accept(Message.of(Mirror.ROOT + topic, Json.write(data)));
  }

  private static List<Map<String, Object>> read(Feed feed) throws InterruptedException {
    return feed.take(Duration.ofMillis(1)).stream()
        .map(line -> Json.readObject(line, "a line"))
        .toList();
  }
}
