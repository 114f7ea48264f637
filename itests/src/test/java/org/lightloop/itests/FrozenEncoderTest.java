package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.itests.harness.FollowedRun;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.TinyExperiment;
import org.lightloop.testkit.Prerequisites;

/** The applications on a frozen encoder, through a real controller. */
class FrozenEncoderTest {
  private static final Path EXAMPLES = Prerequisites.root().resolve("examples");

  private static Product product;

  @BeforeAll
  static void serve(@TempDir Path folder) {
    product = new Product(folder);
    product.serve();
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @ParameterizedTest
  @CsvSource({
    "quickdraw-nonlinear, accuracy, 0.75, 1",
    "quickdraw-linear, accuracy, 0.67, 1",
    "cells-nonlinear, accuracy, 0.88, 1",
    "speed-signs-nonlinear, accuracy, 0.86, 1",
    "viewing-angle, mean_error_degrees, 0, 2.5",
    "anomalies-spectral, pooled_accuracy, 0.73, 1",
    "anomalies-surplus, detection_rate, 0.8, 1"
  })
  void reachesItsFigureOnTheRealRecordings(
      String example, String metric, double least, double greatest) {
    Path recordings = Prerequisites.realData("encoder-bench");
    JsonNode result = run("recorded/" + example, "data.path=" + recordings).result();
    double figure = result.get("metrics").get("ideal").get(metric).asDouble();
    assertTrue(figure >= least && figure <= greatest, metric + " is " + figure);
    assertFalse(result.get("simulated").asBoolean());
  }

  @Test
  void aSavedBackendScoresTheSameWithoutBeingFittedAgain() {
    Path recordings = Prerequisites.realData("encoder-bench");
    FollowedRun run =
        run("recorded/speed-signs-linear", "data.path=" + recordings, "pretrain.samples=5000");
    assertEquals(
        run.result().get("metrics"),
        product.call("run/evaluate", Map.of("id", run.id(), "data", recordings.toString())));
  }

  @Test
  void picturesAreRebuiltFromWhatASimulatedBenchMeasured() {
    FollowedRun encoder = TinyExperiment.start(product);
    encoder.result();
    JsonNode encoded =
        product.run("encode", encoder.id(), "--out", "latents.npz", "--json").expect(0).json();
    assertEquals("bench", encoded.get("answered_by").asText());

    FollowedRun untrained = run("reconstruction", "data.path=latents.npz", "pretrain.samples=0");
    FollowedRun decoder = run("reconstruction", "data.path=latents.npz", "pretrain.samples=5000");
    assertTrue(similarity(decoder) > similarity(untrained) + 0.1, decoder.result().toString());
    assertTrue(decoder.result().get("simulated").asBoolean());

    product.call(
        "run/predict",
        Map.of("id", decoder.id(), "inputs", List.of("latents.npz"), "out", "rebuilt.npy"));
    assertEquals(
        product.call("inspect", Map.of("file", "latents.npz")).at("/arrays/test_images/shape"),
        product.call("inspect", Map.of("file", "rebuilt.npy")).get("shape"));
  }

  private static double similarity(FollowedRun run) {
    return run.result().get("metrics").get("ideal").get("ssim").asDouble();
  }

  private static FollowedRun run(String example, String... settings) {
    String file = EXAMPLES.resolve(example + ".yaml").toString();
    return product.follow(
        product.call("run/start", Map.of("experiment", file, "set", List.of(settings))));
  }
}
