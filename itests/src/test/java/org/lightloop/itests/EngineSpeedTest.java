package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.TestBundle;
import org.lightloop.testkit.Prerequisites;

/** A benchmark of the engine beside Bluesky's: it prints, and asserts no time. */
@EnabledIfSystemProperty(named = "bluesky.python", matches = ".+")
class EngineSpeedTest {
  private static final Path SOURCES = Prerequisites.root().resolve("itests/benchmarks/engine");
  private static final int POINTS = 100_000;
  private static final int ROUNDS = 3;

  @Test
  void timesOneFrameForEachMeasurement(@TempDir Path folder)
      throws IOException, InterruptedException {
    try (Product product = new Product(folder)) {
      product.serve();
      install(product, "free-device", "org.lightloop.api.device.Driver");
      install(product, "free-model", "org.lightloop.api.model.Model");
      pointsPerSecond(product);
      double[] ratios = new double[ROUNDS];
      for (int round = 0; round < ROUNDS; round++) {
        double ours = pointsPerSecond(product);
        double theirs = bluesky();
        ratios[round] = ours / theirs;
        System.out.printf("Lightloop %.0f points/s, Bluesky %.0f points/s%n", ours, theirs);
      }
      Arrays.sort(ratios);
      System.out.printf("median ratio %.1f%n", ratios[ROUNDS / 2]);
    }
  }

  private static void install(Product product, String name, String service) throws IOException {
    Path jar =
        new TestBundle(name, "1", Files.readString(SOURCES.resolve(name + ".java")))
            .providing(service)
            .writeTo(product.folder());
    product.call("bundle/install", Map.of("jar", jar.toString()));
  }

  /** Over a whole run, from the command to the result, with its checkpoints, log and report. */
  private static double pointsPerSecond(Product product) {
    long start = System.nanoTime();
    JsonNode result =
        product
            .follow(
                product.call(
                    "run/start",
                    Map.of(
                        "experiment",
                        SOURCES.resolve("experiment.yaml").toString(),
                        "set",
                        List.of("strategy.training.samples=" + POINTS))))
            .result();
    assertTrue(result.path("exposures").asLong() > POINTS);
    return POINTS * 1e9 / (System.nanoTime() - start);
  }

  private static double bluesky() throws IOException, InterruptedException {
    Process peer =
        new ProcessBuilder(
                System.getProperty("bluesky.python"), SOURCES.resolve("bluesky_peer.py").toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String printed = new String(peer.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, peer.waitFor());
    return Double.parseDouble(printed);
  }
}
