package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.itests.harness.Child;
import org.lightloop.itests.harness.FollowedRun;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.RemoteLab;
import org.lightloop.itests.harness.TinyExperiment;
import org.lightloop.testkit.Eventually;
import org.lightloop.testkit.Prerequisites;

/** Benches kept by Configuration Admin, and the Python camera, on the embedded broker. */
class ConfiguredBenchTest {
  private static final String PYTHON = System.getProperty("python", "/usr/bin/python3");

  @TempDir static Path folder;
  private static Product product;
  private static Child controller;

  @BeforeAll
  static void serve() {
    product = new Product(folder);
    controller = product.serve();
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @Test
  void aBenchIsChangedUnderARunAndKeptAcrossAKill() {
    TinyExperiment.writeTo(folder);
    product.call("bench/apply", Map.of("file", "tiny-bench.yaml"));
    assertEquals(Set.of("online"), states());
    FollowedRun run = TinyExperiment.start(product, TinyExperiment.ENDLESS);
    run.awaitExposures();
    product.call("device/remove", Map.of("bench", "tiny", "role", "slm"));
    assertTrue(run.await("suspended").path("reason").asText().contains("role 'slm'"));
    assertThrows(BadInputException.class, () -> configureSlm("driver=sim-slm", "colour=red"));
    configureSlm("driver=sim-slm", "deadline=77s");
    run.await("running");
    product.call("run/cancel", Map.of("id", run.id()));
    run.await("cancelled");

    controller.kill();
    controller = product.serve();
    Eventually.holds("the bench is open again", () -> states().equals(Set.of("online")));
    JsonNode settings = product.call("bench/list", Map.of()).path(0).path("settings");
    assertEquals("77s", settings.path("devices.slm.deadline").asText());
    product.call("bench/remove", Map.of("name", "tiny"));
    assertEquals(Set.of(), states());
  }

  @Test
  void thePythonExampleServesACamera() throws IOException, InterruptedException {
    Prerequisites.require(
        Files.isExecutable(Path.of(PYTHON))
            && new ProcessBuilder(PYTHON, "-c", "import paho.mqtt.client").start().waitFor() == 0,
        "python3-paho-mqtt is not installed");
    product.call("credentials/add", Map.of("role", "agent", "name", "cam", "out", "cam.json"));
    Path script = Prerequisites.root().resolve("examples/python/serve_camera.py");
    Process camera =
        new ProcessBuilder(PYTHON, script.toString(), "cam", "cam.json")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("camera.log").toFile())
            .start();
    try {
      RemoteLab.installBenchUser(product);
      // Eight frames are 16 MB, so they come in many parts.
      assertEquals(Collections.nCopies(8, "1000 x 1024 of 40000"), photograph("width=1024"));
      assertEquals(Collections.nCopies(8, "1000 x 3 of 40000"), photograph("width=3"));
      String refusal =
          assertThrows(BadInputException.class, () -> photograph("widht=3")).getMessage();
      assertTrue(refusal.contains("widht"), refusal);
    } finally {
      camera.destroyForcibly().waitFor();
    }
  }

  private static List<String> photograph(String setting) {
    List<String> bench =
        List.of(
            "name=photo",
            "devices.it.driver=python-camera",
            "devices.it.agent=cam",
            "devices.it.height=1000",
            "devices.it." + setting);
    return product
        .call("measure", Map.of("set", bench, "frames", 8, "exposure", 0.04))
        .valueStream()
        .map(JsonNode::asText)
        .toList();
  }

  private static void configureSlm(String... set) {
    product.call("device/configure", Map.of("bench", "tiny", "role", "slm", "set", List.of(set)));
  }

  private static Set<String> states() {
    return Set.copyOf(product.call("status", Map.of()).path("benches").findValuesAsText("state"));
  }
}
