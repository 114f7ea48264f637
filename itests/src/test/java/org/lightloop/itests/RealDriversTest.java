package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.Size;
import org.lightloop.itests.harness.Census;
import org.lightloop.itests.harness.Child;
import org.lightloop.itests.harness.FollowedRun;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.TestBundle;
import org.lightloop.itests.harness.TinyExperiment;
import org.lightloop.testkit.Prerequisites;
import org.lightloop.testkit.StandInLibrary;
import org.lightloop.testkit.Xvfb;

/**
 * Trains an encoder whose LCDs are X screens and whose DMD and cameras are behind their vendors' C
 * interfaces. The simulated table behind them is connected by {@code cables.java.txt}.
 */
class RealDriversTest {
  private static final String DIRECT =
      """
      dmd: {driver: cables}
      lcd1: {driver: sim-slm}
      lcd2: {driver: sim-slm}
      monitor1: {driver: cables}
      monitor2: {driver: cables}
      camera: {driver: cables}
      """;

  private static final String REAL =
      """
      dmd:
        driver: alp-dmd
        library: '@ALP@'
        picture_time: 100us
        region: {x: 3, y: 2, width: 36, height: 36}
      lcd1: &lcd
        {driver: monitor, display: '@DISPLAY@', screen: 0, width: 80, height: 80, settle: 0ms,
         region: {x: 3, y: 2, width: 72, height: 72}}
      lcd2: {<<: *lcd, screen: 1, region: {x: 3, y: 2, width: 60, height: 60}}
      monitor1: &camera
        {driver: pvcam-camera, library: '@PVCAM@', camera: monitor1, transfer: {surplus_wait: 0ms},
         region: {x: 3, y: 2, width: 72, height: 72}}
      monitor2:
        {<<: *camera, camera: monitor2, grid: {columns: 4, rows: 4},
         region: {x: 3, y: 2, width: 12, height: 12}}
      camera:
        {<<: *camera, camera: camera, grid: {columns: 2, rows: 2},
         region: {x: 3, y: 2, width: 6, height: 6}}
      """;

  private static final List<String> SWAPPED = List.of("monitor", "alp", "pvcam");

  @TempDir Path folder;
  private final Map<String, Object> places = new HashMap<>();

  @Test
  void aTrainingThroughRealDriversSurvivesTheirSwapsAndALostFrameToTheBit() throws Exception {
    places.put("@FOLDER@", folder);
    places.put("@ALP@", StandInLibrary.of("device-bundles/alp/src/test/c/alp_stand_in.c"));
    places.put("@PVCAM@", StandInLibrary.of("device-bundles/pvcam/src/test/c/pvcam_stand_in.c"));
    try (Xvfb screens = new Xvfb(folder, new Size(80, 80), new Size(80, 80));
        Product product = new Product(folder)) {
      places.put("@DISPLAY@", screens.display());
      Child controller = product.serve();
      String cables =
          Files.readString(
              Prerequisites.root().resolve("itests/src/test/resources/cables.java.txt"));
      Path jar =
          new TestBundle("cables", "1", filled(cables))
              .providing(Driver.class.getName())
              .writeTo(folder);
      product.call("bundle/install", Map.of("jar", jar.toString()));
      JsonNode direct = start(product, DIRECT).result();
      probeEach(product);

      Path hold = Files.createFile(folder.resolve("hold"));
      FollowedRun run = start(product, REAL);
      run.awaitThat("is in the middle of training", () -> Files.exists(folder.resolve("held")));
      int loaders = Census.of(controller, folder).bundleClassLoaders();
      for (String driver : SWAPPED) {
        product.call("bundle/update", Map.of("name", "org.lightloop.device." + driver));
      }
      Files.delete(hold);
      JsonNode real = run.result();

      assertEquals(SWAPPED.size(), real.get("swaps").asInt());
      assertEquals(direct.get("parameters_sha256"), real.get("parameters_sha256"));
      assertEquals(direct.get("metrics"), real.get("metrics"));
      assertTrue(real.at("/metrics/adapted/accuracy").asDouble() > 0.5, real.toString());
      assertTrue(real.get("simulated").asBoolean());
      String events =
          Files.readString(
              Path.of(run.state().get("report").asText()).resolveSibling("events.jsonl"));
      assertTrue(events.contains("frame 2 came in place of frame 1"), "no frame was lost");

      Census after = Census.of(controller, folder);
      assertTrue(after.bundleClassLoaders() <= loaders, "a replaced driver is still loaded");
      assertTrue(after.threads().stream().noneMatch(name -> name.startsWith("AWT")));
    }
  }

  private void probeEach(Product product) {
    JsonNode frame =
        probe(product, "pvcam-camera", "library=@PVCAM@", "camera=camera", "trigger=software");
    assertEquals(16, frame.at("/reading/bit_depth").asInt());
    assertEquals(
        "48 x 64", probe(product, "alp-dmd", "library=@ALP@").at("/reading/size").asText());
    assertRefused("install ViALUX's", () -> probe(product, "alp-dmd", "library=@FOLDER@/none"));
    assertRefused(
        "the screens are 0 (80 by 80), 1 (80 by 80)",
        () -> probe(product, "monitor", "display=@DISPLAY@", "screen=63", "width=1", "height=1"));
  }

  private JsonNode probe(Product product, String driver, String... settings) {
    List<String> set = Stream.of(settings).map(this::filled).toList();
    return product.call("device/probe", Map.of("driver", driver, "set", set));
  }

  private static void assertRefused(String words, Runnable call) {
    String message = assertThrows(RuntimeException.class, call::run).getMessage();
    assertTrue(message.contains(words), message);
  }

  private FollowedRun start(Product product, String devices) throws IOException {
    String experiment =
        """
        data: {path: '%s'}
        application: {name: classification, cases: {train: {limit: 1000}, test: {limit: 200}}}
        model: {name: incoherent-encoder, side: 12, hidden: 16}
        pretrain: {samples: 15000, batch: 50, learning_rate: 0.03, averaging: 0.1}
        strategy: {name: pat, training: {samples: 1480, batch: 37, learning_rate: 0.01}}
        bench:
          name: lab
          devices:
            table: {driver: sim-encoder-table, side: 12, neurons_across: 4, outputs_across: 2}
            light: {driver: cables}
            intensifier: {driver: sim-intensifier}
        """
                .formatted(TinyExperiment.DATA)
            + filled(devices).indent(4);
    Path file = Files.writeString(folder.resolve("digits.yaml"), experiment);
    return product.follow(product.call("run/start", Map.of("experiment", file.toString())));
  }

  private String filled(String text) {
    for (Map.Entry<String, Object> place : places.entrySet()) {
      text = text.replace(place.getKey(), place.getValue().toString());
    }
    return text;
  }
}
