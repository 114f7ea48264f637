package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LongSummaryStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.itests.harness.Child;
import org.lightloop.itests.harness.FollowedRun;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.TinyExperiment;

/** Watches a controller's memory. docs/controller.md has the command for a million measurements. */
class SoakTest {
  private static final long MEASUREMENTS = Long.getLong("soak.measurements", 40_000);
  private static final long WARM_UP = Long.getLong("soak.warmup", 60_000);
  private static final int LAYERS = 4;
  private static final long STRETCH = 20_000;
  private static final int WATCHED_SECONDS = 13;

  @Test
  void residentMemoryStaysLevel(@TempDir Path folder) throws IOException, InterruptedException {
    assumeTrue(
        Files.exists(Path.of("/proc/self/status")), "resident memory is read from Linux's /proc");
    try (Product product = new Product(folder)) {
      Child controller = product.serve();
      // In batches of one, each exposure is a measurement.
      FollowedRun run =
          TinyExperiment.start(
              product,
              "strategy.name=pat",
              "strategy.training.batch=1",
              "model.layers=" + LAYERS,
              "checkpoint.interval=1s",
              TinyExperiment.ENDLESS);
      awaitMeasurements(run, WARM_UP);
      LongSummaryStatistics before = watch(controller);
      awaitMeasurements(run, measurements(run) + MEASUREMENTS);
      LongSummaryStatistics after = watch(controller);
      double growth = (double) after.getMin() / before.getMin() - 1;
      String figures =
          "%d measurements: resident kB from %d (peak %d) to %d (peak %d), growth %.1f%%"
              .formatted(
                  MEASUREMENTS,
                  before.getMin(),
                  before.getMax(),
                  after.getMin(),
                  after.getMax(),
                  100 * growth);
      System.out.println(figures);
      assertTrue(growth < 0.05, figures);
    }
  }

  /** The few exposures of reference frames are no part of the count. */
  private static long measurements(FollowedRun run) {
    return run.progress().path("phase_index").asInt() > 2
        ? LAYERS * run.progress().path("done").asLong()
        : 0;
  }

  private static void awaitMeasurements(FollowedRun run, long due) {
    while (measurements(run) < due) {
      long next = Math.min(due, measurements(run) + STRETCH);
      run.awaitThat("has made " + next + " measurements", () -> measurements(run) >= next);
    }
  }

  /**
   * Resident memory over a while. A late JIT compilation borrows some 10 MB for up to 10 s, so the
   * least value is what the process keeps.
   */
  private static LongSummaryStatistics watch(Child controller)
      throws IOException, InterruptedException {
    LongSummaryStatistics kilobytes = new LongSummaryStatistics();
    for (int second = 0; second < WATCHED_SECONDS; second++) {
      kilobytes.accept(residentKilobytes(controller));
      Thread.sleep(1000);
    }
    return kilobytes;
  }

  private static long residentKilobytes(Child child) throws IOException {
    return Files.readAllLines(Path.of("/proc/" + child.pid() + "/status")).stream()
        .filter(line -> line.startsWith("VmRSS:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .findFirst()
        .orElseThrow();
  }
}
