package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.itests.harness.Child;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.TinyExperiment;
import org.lightloop.testkit.Eventually;
import org.lightloop.testkit.Prerequisites;

/** The commands {@code sweep} and {@code data fetch}. */
class SweepAndFetchTest {
  @TempDir Path folder;

  @Test
  void aKilledSweepContinuesWithoutRepeatingATrial() throws IOException {
    TinyExperiment.writeTo(Files.createDirectory(folder.resolve("files")));
    Files.writeString(
        folder.resolve("files/sweep.yaml"),
        """
        experiment: tiny.yaml
        set: {bench.file: tiny-bench.yaml}
        vary:
          pretrain.learning_rate: 0.0005..0.05 log in 3
        chart: {x: pretrain.learning_rate}
        """);
    try (Product product = new Product(folder)) {
      Child first = product.start("sweep", "files/sweep.yaml", "--out", "out", "--set", "seed=3");
      first.awaitOutput("Trial 1 ");
      Eventually.holds(
          "the second trial begins", () -> Files.exists(folder.resolve("out/trial-0002/run.json")));
      first.kill();
      String firstResult = Files.readString(folder.resolve("out/trial-0001/result.json"));

      product.serve();
      JsonNode result = product.run("sweep", "out", "--json").expect(0).json();
      assertEquals(
          List.of("completed", "completed", "completed"),
          result.path("trials").findValuesAsText("status"));
      assertEquals(3, product.call("run/list", Map.of()).size());
      assertEquals(firstResult, Files.readString(folder.resolve("out/trial-0001/result.json")));
      double highest =
          result.path("trials").findValues("validation").stream()
              .mapToDouble(JsonNode::asDouble)
              .max()
              .orElseThrow();
      assertEquals(highest, result.at("/best/validation").asDouble());
      assertTrue(result.path("simulated").asBoolean());
      assertTrue(
          Files.readString(folder.resolve("out/report.html"))
              .contains("accuracy against pretrain.learning_rate"));

      product
          .run("sweep", "files/sweep.yaml", "--set", "model.layres=2")
          .expectBadInput("--set", "model.layers");
    }
  }

  @Test
  void fetchesMnistFromAMirror() {
    InetSocketAddress loopback = new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);
    HttpServer mirror =
        SimpleFileServer.createFileServer(
            loopback, Prerequisites.realData("mnist"), SimpleFileServer.OutputLevel.NONE);
    mirror.start();
    try (Product product = new Product(folder)) {
      String url = "http://127.0.0.1:" + mirror.getAddress().getPort();
      JsonNode result =
          product.run("data", "fetch", "mnist", "--mirror", url, "--json").expect(0).json();
      assertEquals(4, result.path("downloaded").asInt());
      assertTrue(Files.exists(product.home().resolve("data/mnist/train-images-idx3-ubyte.gz")));
    } finally {
      mirror.stop(0);
    }
  }
}
