package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.formats.InstalledFormats;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.TinyExperiment;

/** The diffractive unit in time, and on devices that are not the model's window. */
class SpikingBenchTest {
  private static final List<String> TRAINED =
      List.of(
          "application.cases.train.limit=2000",
          "application.cases.test.limit=200",
          "model.region=0.15",
          "pretrain.samples=4000",
          "strategy.name=pat",
          "strategy.training.samples=1500",
          "strategy.training.learning_rate=0.05");

  private static final String UNEQUAL =
      """
      name: unequal
      devices:
        table:
          driver: sim-diffractive-table
          window: 56
          distance: 2.4cm
          dmd: {size: [256, 160], pitch: 7.6um, offset: [21, -9], angle: 1}
          slm: {size: [128, 104], offset: [-14, 8], turns: 1.2}
          sensor: {size: [128, 96], pitch: 9um, offset: [11, -4], angle: 90, mirrored: true}
        laser: {driver: sim-laser}
        dmd: {driver: sim-timed-dmd, frame_rate: 2000}
        slm: {driver: sim-slm}
        threshold: {driver: sim-threshold-light}
        sensor: {driver: sim-event-sensor}
      """;

  @TempDir static Path folder;
  private static Product product;
  private static JsonNode standard;

  @BeforeAll
  static void train() {
    product = new Product(folder);
    product.serve();
    standard = run();
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  private static JsonNode run(String... settings) {
    return TinyExperiment.start(
            product, Stream.concat(TRAINED.stream(), Stream.of(settings)).toArray(String[]::new))
        .result();
  }

  private static Path folderOf(JsonNode result) {
    return product.home().resolve("runs").resolve(result.path("id").asText());
  }

  private static double adapted(JsonNode result) {
    return result.path("metrics").path("adapted").path("accuracy").asDouble();
  }

  private static JsonNode stream(JsonNode result, String... settings) {
    return product.call(
        "run/stream", Map.of("id", result.path("id").asText(), "set", List.of(settings)));
  }

  private static double accuracy(JsonNode reply, int row) {
    return reply.path("rows").path(row).path("accuracy").asDouble(Double.NaN);
  }

  @Test
  void thePipelineAnswersAsTheRunDidAndTheSameEachTime() {
    JsonNode first = stream(standard, "batch=30");
    assertTrue(first.path("simulated").asBoolean());
    assertEquals(200, first.path("cases").asInt());
    assertEquals(adapted(standard), accuracy(first, 0), 0.06);
    assertEquals(accuracy(first, 0), accuracy(stream(standard, "batch=30"), 0));
    assertTrue(first.path("rows").path(0).path("frames_per_second").asDouble() > 0);
    assertTrue(first.path("rows").path(0).path("latency_ms").asDouble() > 0);
    // With the run's own batches and one lane, these are the very measurements that it made.
    assertEquals(adapted(standard), accuracy(stream(standard, "batch=10", "lanes=1"), 0));
  }

  @Test
  void adaptiveThresholdsHoldTheAccuracyThatFixedOnesLose() throws IOException {
    JsonNode reply =
        product
            .run(
                "stream",
                folderOf(standard),
                "--set",
                "rates=250,2500",
                "--set",
                "fixed=250",
                "--report",
                "rates.html",
                "--json")
            .expect(0)
            .json();
    assertEquals(adapted(standard), accuracy(reply, 1), 0.06, reply.toString());
    assertEquals(accuracy(reply, 0), accuracy(reply, 2));
    assertTrue(accuracy(reply, 3) < accuracy(reply, 1) - 0.15, reply.toString());
    assertTrue(Files.readString(folder.resolve("rates.html")).contains("fixed for 250"));
    String message =
        assertThrows(BadInputException.class, () -> stream(standard, "rates=5000")).getMessage();
    assertTrue(message.contains("higher 'rates'"), message);
    // The table that this left behind changes no later run on a bench that keeps no rate.
    assertEquals(standard.get("parameters_sha256"), run().get("parameters_sha256"));
  }

  @Test
  void anotherBenchFileIsAllThatUnequalDevicesTake() throws IOException {
    String bench = "bench.file=" + Files.writeString(folder.resolve("unequal.yaml"), UNEQUAL);
    JsonNode result = run(bench);
    assertTrue(adapted(result) > adapted(standard) - 0.08, result + " against " + standard);
    Path run = folderOf(result);
    for (String kind :
        List.of("slm-phase", "spike-registration", "spike-distance", "spike-threshold")) {
      assertTrue(Files.exists(run.resolve("calibrations/" + kind + "/plot.html")), kind);
    }
    assertEquals(
        result.get("metrics"), product.call("run/evaluate", Map.of("folder", run.toString())));

    // At another rate the same calibrations serve, and the light is set from their table.
    JsonNode slower = run(bench, "bench.devices.dmd.frame_rate=400");
    assertEquals(standard.get("exposures"), slower.get("exposures"));
    assertEquals(adapted(result), adapted(slower), 0.1);

    product.call("masks", Map.of("folder", run.toString(), "out", "sent"));
    BufferedImage sent = ImageIO.read(folder.resolve("sent/layer2.bmp").toFile());
    assertEquals(
        List.of(128, 104, 8),
        List.of(sent.getWidth(), sent.getHeight(), sent.getColorModel().getPixelSize()));

    // A newer look-up table makes obsolete what was measured through the old one.
    product.call("calibrate", Map.of("kind", "slm-phase", "bench", "unequal.yaml"));
    product.call(
        "calibrate",
        Map.of(
            "kind",
            "spike-distance",
            "bench",
            "unequal.yaml",
            "set",
            List.of("window=32", "distance=24mm")));
    assertTrue(Files.exists(product.home().resolve("calibrations/spike-registration/000002")));
  }

  @Test
  void aRecordingOfUnequalDevicesReplaysTheirCalibrationsAndTheLaser() throws IOException {
    String bench = "bench.file=" + Files.writeString(folder.resolve("recorded.yaml"), UNEQUAL);
    Function<String, JsonNode> direct =
        mode ->
            TinyExperiment.start(
                    product,
                    bench,
                    "strategy.name=direct",
                    "calibration.spike-threshold.rates=250",
                    mode)
                .result();
    JsonNode recorded = direct.apply("bench.record=unequal.recording");
    JsonNode replayed = direct.apply("bench.replay=unequal.recording");
    assertEquals(recorded.get("metrics"), replayed.get("metrics"));
    assertTrue(Files.exists(folderOf(replayed).resolve("calibrations/spike-registration")));
  }

  @Test
  void masksAreCentredOnAPanelAndSentThroughItsTable() throws IOException {
    Path table =
        Files.write(
            folder.resolve("halved.lut"),
            IntStream.range(0, 256).mapToObj(n -> n + " " + n / 2).toList());
    Map<String, Object> request =
        Map.of(
            "folder",
            folderOf(standard).toString(),
            "out",
            "panel",
            "set",
            List.of("size=100,60", "look_up=" + table));
    assertEquals(2, product.call("masks", request).path("files").size());
    InstalledFormats files = new InstalledFormats();
    DataArray phase =
        files.readAll(folderOf(standard).resolve("parameters.npz")).get("layer1/phase");
    DataArray picture = files.read(folder.resolve("panel/layer1.bmp"));
    assertEquals(List.of(60, 100), picture.shape());
    for (int i = 0; i < 32 * 32; i++) {
      int level = Math.floorMod(Math.round(phase.real(i) / Math.TAU * 256), 256);
      assertEquals(level / 2, picture.real((14 + i / 32) * 100 + 34 + i % 32), 0);
    }
    String message =
        assertThrows(BadInputException.class, () -> product.call("masks", request)).getMessage();
    assertTrue(message.contains("exists already"), message);
  }

  @Test
  void theBudgetListsEveryFamily() {
    JsonNode all = product.call("budget", Map.of());
    assertEquals(417.96, all.path("spiking").path("tops").asDouble());
    assertTrue(all.path("mesh").has("block_loss_db"));
    assertEquals(
        104.49,
        product
            .call("budget", Map.of("family", "spiking", "set", List.of("frame_time=1960us")))
            .path("tops")
            .asDouble());
  }
}
