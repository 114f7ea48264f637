package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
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

/** The encoder family through the whole product, on small versions of its examples. */
class EncoderTest {
  private static final Path EXAMPLES = Prerequisites.root().resolve("examples");

  @TempDir static Path folder;
  private static Product product;

  @BeforeAll
  static void serve() {
    product = new Product(folder);
    product.serve();
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  private static FollowedRun start(Path experiment, String... settings) {
    return product.follow(
        product.call(
            "run/start", Map.of("experiment", experiment.toString(), "set", List.of(settings))));
  }

  private static FollowedRun digits(String... settings) throws IOException {
    Path experiment =
        Files.writeString(
            folder.resolve("digits.yaml"),
            """
            data: {path: '%s'}
            application: {name: classification, cases: {train: {limit: 1000}, test: {limit: 400}}}
            model: {name: incoherent-encoder, side: 16}
            pretrain: {samples: 20000, batch: 50, learning_rate: 0.03, averaging: 0.1}
            strategy: {name: pat, training: {samples: 4000, batch: 50, learning_rate: 0.01}}
            bench: {file: '%s', devices: {table: {side: 16}}}
            """
                .formatted(TinyExperiment.DATA, EXAMPLES.resolve("benches/encoder-sim.yaml")));
    return start(experiment, settings);
  }

  private static double accuracy(JsonNode result, String variant) {
    return result.at("/metrics/" + variant + "/accuracy").asDouble(Double.NaN);
  }

  @ParameterizedTest
  @CsvSource({"layer-by-layer,false", "pat,false", "dat,false", "bat,false", "bat,true"})
  void everyStrategyRecoversWhatDeploymentLoses(String strategy, boolean whiten)
      throws IOException {
    JsonNode result = digits("strategy.name=" + strategy, "model.whiten=" + whiten).result();
    assertTrue(result.get("simulated").asBoolean());
    assertTrue(accuracy(result, "ideal") > 0.6, result.toString());
    assertTrue(
        accuracy(result, "adapted") > (accuracy(result, "ideal") + accuracy(result, "direct")) / 2,
        result.toString());
  }

  @Test
  void readsTheSignsOfTheScene() throws IOException {
    FollowedRun run =
        start(
            EXAMPLES.resolve("speed-signs.yaml"),
            "model.side=16",
            "bench.devices.table.side=16",
            "application.last_angle=20",
            "calibration.scene.last_angle=20",
            "pretrain.samples=40000",
            "strategy.training.samples=10000");
    assertTrue(accuracy(run.result(), "adapted") > 0.6, run.result().toString());
    assertTrue(
        Files.readString(Path.of(run.state().get("report").asText()))
            .contains("Accuracy by viewing angle"));
  }

  @Test
  void aReplayRepeatsTheRecordedRunAndNoOther() throws IOException {
    JsonNode recorded = digits("bench.record=digits.recording").result();
    JsonNode replayed = digits("bench.replay=digits.recording").result();
    for (String field : List.of("parameters_sha256", "metrics", "simulated")) {
      assertEquals(recorded.get(field), replayed.get(field));
    }
    String reason =
        digits("bench.replay=digits.recording", "seed=2").await("failed").get("reason").asText();
    assertTrue(reason.contains("does not hold run measurement 0"), reason);
  }

  @Test
  void computedOpticsSayThatTheyAreSimulated() {
    FollowedRun run =
        start(
            EXAMPLES.resolve("encoders/wide-mlp.yaml"),
            "data.path=" + Prerequisites.realData("quickdraw"),
            "pretrain.samples=200");
    assertTrue(run.result().get("simulated").asBoolean());
  }

  @Test
  void aDiffractiveRunReplaysToo() {
    TinyExperiment.writeTo(folder);
    JsonNode recorded =
        TinyExperiment.start(product, "strategy.name=direct", "bench.record=spikes.recording")
            .result();
    JsonNode replayed =
        TinyExperiment.start(product, "strategy.name=direct", "bench.replay=spikes.recording")
            .result();
    assertEquals(recorded.get("metrics"), replayed.get("metrics"));
  }
}
