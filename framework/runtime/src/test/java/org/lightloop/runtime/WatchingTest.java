package org.lightloop.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.lightloop.runtime.store.RunFolder;

class WatchingTest extends LabTest {
  @Test
  void nothingIsShownWhileNobodyWatches() {
    lab.run("run", "checkpoint.interval=0s");
    assertEquals(Set.of("progress"), lab.shown.keySet());
  }

  @Test
  void aWatchedRunShowsItselfAndEndsAsAnUnwatchedOneDoes() throws IOException {
    lab.at(0, () -> lab.call("run/watch", Map.of()));
    lab.at(20, () -> lab.call("run/watch", Map.of()));
    Map<?, ?> result = lab.run("run");
    assertEquals(Set.of("stage", "twin", "bench"), lab.shown.get("twin").keySet());
    assertTrue(lab.shown.containsKey("curves"));
    assertUndisturbed(result);
    assertEquals(
        new RunFolder(folder.resolve("run")).record().exposures(),
        ((Number) result.get("exposures")).longValue());
  }

  @Test
  void aLateWatcherGetsTheCurvesAndEventsOfAWaitingRunAndOfAnEndedOne() throws IOException {
    lab.startUntilDeviceLeaves("run", 30, "checkpoint.interval=0s");
    Map<?, ?> waiting = lab.ask("run/detail", Map.of("folder", "run"));
    assertEquals(true, waiting.get("simulated"));
    assertEquals("the meter is away", last(waiting, "events").get("message"));
    int points = ((double[]) last(waiting, "curves").get("y")).length;

    lab.call("run/cancel", Map.of());
    restart(false);
    Map<?, ?> ended = lab.ask("run/detail", Map.of("folder", "run"));
    assertEquals("cancelled", ended.get("status"));
    assertEquals(points, ((List<?>) last(ended, "curves").get("y")).size());
  }

  private static Map<?, ?> last(Map<?, ?> detail, String list) {
    return (Map<?, ?>) ((List<?>) detail.get(list)).getLast();
  }
}
