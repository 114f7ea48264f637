package org.lightloop.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.lightloop.runtime.Lab.assertSays;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class SwapTest extends LabTest {
  @Test
  void swapsWhileARunWaitsForADeviceChangeNothing() throws IOException {
    lab.startUntilDeviceLeaves("run", 6);
    lab.swap("strategy", new TuningStrategy("tune", 400));
    lab.swap("model", new ScaleModel(1));
    lab.swap("application", new Doubling());
    lab.swap("files", new PlainFiles());
    lab.swap("direct", new TuningStrategy("direct", 0));
    lab.bench.away = false;
    assertUndisturbed(lab.result("run"));
    assertEquals(5, lab.result("run").get("swaps"));
  }

  @Test
  void swapsBetweenStepsRepeatNoExposure() throws IOException {
    lab.bench.before = _ -> LockSupport.parkNanos(1_000_000);
    Object foreseen = lab.start("run").get("exposures");
    Lab.await(
        () -> {
          lab.swap("model", new ScaleModel(1));
          return lab.runs.unfinished().isEmpty();
        });
    assertUndisturbed(lab.result("run"));
    assertEquals(foreseen, ((Number) lab.result("run").get("exposures")).longValue());
  }

  @Test
  void unreadableStateOrAnotherPlanRefusesTheSwapAndAddsNothing() throws IOException {
    lab.startUntilDeviceLeaves("run", 6);
    lab.ask("run/pause", Map.of());
    lab.start("queued");
    assertSays(
        "has format 1, and this version reads format 2",
        refusal(() -> lab.swap("model", new ScaleModel(2))));
    assertSays(
        "'tune' of 400 shuffled samples",
        refusal(() -> lab.swap("strategy", new TuningStrategy("tune", 404))));
    lab.bench.away = false;
    Map<?, ?> result = lab.resume("run");
    assertUndisturbed(result);
    assertEquals(0, result.get("swaps"));
    assertEquals(result.get("parameters_sha256"), lab.result("queued").get("parameters_sha256"));
  }

  @Test
  void aRunWaitsForARemovedPluginAndKeepsNothingOfIt() throws IOException {
    Object strategy = new TuningStrategy("tune", 400);
    WeakReference<Object> old = new WeakReference<>(strategy);
    lab.install("strategy", strategy);
    strategy = null;
    lab.startUntilDeviceLeaves("run", 6);
    lab.swap("strategy", null);
    Lab.await(
        () ->
            String.valueOf(lab.runs.unfinished().getFirst().get("reason"))
                .contains("the strategy 'tune'"));
    Lab.await(
        () -> {
          System.gc();
          return old.refersTo(null);
        });
    lab.bench.away = false;
    lab.swap("strategy", new TuningStrategy("tune", 400));
    assertUndisturbed(lab.result("run"));
    assertEquals(1, lab.result("run").get("swaps"));
  }
}
