package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.TinyExperiment;
import org.lightloop.testkit.Prerequisites;

/** The photonic mesh in the whole product, on a few volumes and a coarse table. */
class MeshFamilyTest {
  private static final Path EXAMPLE = Prerequisites.root().resolve("examples/hippocampus-3d.yaml");
  private static final List<String> SMALL =
      List.of(
          "data.path=few",
          "application.resize=16,16,16",
          "application.patch=16,16,16",
          "application.window=16,16,16",
          "model.unet.widths=8,8",
          "pretrain.samples=80",
          "calibration.lookup.levels=5");

  @TempDir static Path folder;
  private static Product product;

  @BeforeAll
  static void serve() throws IOException {
    Path volumes = Prerequisites.realData("hippocampus");
    for (String part : List.of("imagesTr", "labelsTr")) {
      Path copies = Files.createDirectories(folder.resolve("few").resolve(part));
      try (Stream<Path> files = Files.list(volumes.resolve(part))) {
        for (Path file : files.sorted().limit(10).toList()) {
          Files.copy(file, copies.resolve(file.getFileName()));
        }
      }
    }
    product = new Product(folder);
    product.serve();
  }

  @AfterAll
  static void stop() {
    if (product != null) {
      product.close();
    }
  }

  @Test
  void dpeRecoversWhatDirectDeploymentLosesAndTheChipAgreesWithItsTable() {
    JsonNode metrics =
        product
            .follow(
                start(
                    "strategy.training.samples=80",
                    "strategy.measurements=256",
                    "strategy.surrogate.samples=6400"))
            .result()
            .path("metrics");
    double adapted = dice(metrics, "adapted");
    assertTrue(adapted > 0.5 && adapted > dice(metrics, "direct") + 0.05, metrics::toString);
    assertTrue(dice(metrics, "electronic") > 0.5, metrics::toString);
    assertEquals(metrics, product.call("run/evaluate", Map.of("folder", "run")));
    JsonNode onChip =
        product.call(
            "run/evaluate", Map.of("folder", "run", "set", List.of("model.on_chip=down0a,down1b")));
    assertNotEquals(metrics.path("adapted"), onChip.path("adapted"));
    assertEquals(adapted, dice(onChip, "adapted"), 0.01);
    JsonNode reply =
        product.call(
            "run/predict",
            Map.of(
                "folder",
                "run",
                "inputs",
                List.of("few/imagesTr/hippocampus_001.nii.gz"),
                "out",
                "mask.nii.gz"));
    assertEquals("lookup", reply.path("answered_by").asText());
    assertTrue(
        product
            .call("inspect", Map.of("file", "run/deployed.npz"))
            .toString()
            .contains("down0a/volts"));
  }

  @Test
  void whatCannotWorkIsRefusedBeforeTheRun() {
    for (String strategy : List.of("pat", "dat", "bat", "layer-by-layer")) {
      assertRefused("use dpe", () -> start("strategy.name=" + strategy));
    }
    assertRefused("the bound is 64 MiB", () -> start("calibration.lookup.levels=64"));
    assertRefused("the layers are down0a", () -> start("model.on_chip=down9"));
    assertRefused(
        "not made of such blocks",
        () ->
            product.call(
                "run/start",
                Map.of(
                    "experiment",
                    Prerequisites.root().resolve("itests/src/test/resources/tiny.yaml").toString(),
                    "set",
                    List.of("data.path=" + TinyExperiment.DATA, "strategy.name=dpe"))));
    assertRefused(
        "differentiable or lookup", () -> product.call("dpe/mode", Map.of("mode", "fast")));
  }

  @Test
  void theCommandLineFitsTheRealSweepAndPrintsTheBudget() {
    JsonNode fit =
        product
            .run(
                "calibrate",
                "mzi",
                Prerequisites.realData("lab/mzm-bias-sweep/sweep.csv"),
                "--set",
                "x=bias_V",
                "--set",
                "y=falling1_mW",
                "--set",
                "law=linear",
                "--json")
            .expect(0)
            .json();
    assertEquals(6.75, fit.path("v_pi").asDouble(), 0.02 * 6.75);
    assertEquals(
        3.0,
        product.run("budget", "mesh", "--json").expect(0).json().path("block_loss_db").asDouble());
  }

  private static JsonNode start(String... more) {
    return product.call(
        "run/start",
        Map.of(
            "experiment",
            EXAMPLE.toString(),
            "out",
            more.length > 1 ? "run" : "refused",
            "set",
            Stream.concat(SMALL.stream(), Stream.of(more)).toList()));
  }

  private static double dice(JsonNode metrics, String variant) {
    return metrics.required(variant).required("dice").asDouble();
  }

  private static void assertRefused(String cause, Runnable command) {
    String message = assertThrows(BadInputException.class, command::run).getMessage();
    assertTrue(message.contains(cause), message);
  }
}
