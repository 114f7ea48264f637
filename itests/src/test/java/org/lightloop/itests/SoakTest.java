package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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
  private static final int READINGS = 10;

  @Test
  void residentMemoryStaysLevel(@TempDir Path folder) throws IOException {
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
              "model.layers=4",
              "checkpoint.interval=1s",
              TinyExperiment.ENDLESS);
      List<Long> kilobytes = new ArrayList<>();
      for (int reading = 0; reading <= READINGS; reading++) {
        // The few exposures of reference frames are no part of the count.
        long due = (WARM_UP + MEASUREMENTS * reading / READINGS) / 4;
        run.awaitThat(
            "has trained on " + due,
            () ->
                run.progress().path("phase_index").asInt() > 2
                    && run.progress().path("done").asLong() >= due);
        kilobytes.add(residentKilobytes(controller));
      }
      double growth = (double) Collections.max(kilobytes) / kilobytes.getFirst() - 1;
      System.out.printf(
          "%d measurements: resident kB %s, growth %.1f%%%n",
          MEASUREMENTS, kilobytes, 100 * growth);
      assertTrue(growth < 0.05, kilobytes::toString);
    }
  }

  private static long residentKilobytes(Child child) throws IOException {
    return Files.readAllLines(Path.of("/proc/" + child.pid() + "/status")).stream()
        .filter(line -> line.startsWith("VmRSS:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .findFirst()
        .orElseThrow();
  }
}
