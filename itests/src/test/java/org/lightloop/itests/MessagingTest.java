package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Message;
import org.lightloop.itests.harness.Child;
import org.lightloop.itests.harness.FollowedRun;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.TinyExperiment;
import org.lightloop.mqtt.bus.MqttBus;
import org.lightloop.mqtt.protocol.Credentials;
import org.lightloop.mqtt.protocol.Endpoint;
import org.lightloop.mqtt.protocol.Json;
import org.lightloop.mqtt.protocol.Topics;
import org.lightloop.testkit.Eventually;
import org.lightloop.testkit.Mosquitto;
import org.lightloop.testkit.Prerequisites;

/** Brokers, credentials and Python clients, with the whole product. */
class MessagingTest {
  private static final String PYTHON = System.getProperty("python", "/usr/bin/python3");

  @TempDir Path folder;
  private Product product;

  @BeforeEach
  void prepare() throws IOException {
    product = new Product(folder);
    Files.createDirectories(product.home());
    TinyExperiment.writeTo(folder);
  }

  @AfterEach
  void stop() {
    product.close();
  }

  @Test
  void theEmbeddedBrokerServesPythonAndViewersAndLeaksNoSecret() throws Exception {
    Child controller = product.serve();
    product.run("credentials", "add", "viewer", "wall", "--out", "wall.json").expect(0);
    Credentials wall = Credentials.read(folder.resolve("wall.json"));
    List<String> seen = new CopyOnWriteArrayList<>();
    try (MqttBus viewer = new MqttBus(() -> Optional.of(wall), Optional.empty())) {
      assertEquals(Optional.empty(), viewer.awaitFirstAttempt());
      viewer.subscribe(
          "lightloop/run/#",
          message -> seen.add(new String(message.payload(), StandardCharsets.UTF_8)));
      driveRunFromPython();
      Eventually.holds(
          "the viewer sees the end",
          () -> seen.stream().anyMatch(text -> text.contains("\"status\":\"completed\"")));
      product.call("credentials/revoke", Map.of("name", "wall"));
      Eventually.holds("the viewer is cut off", () -> !viewer.isConnected());
    }
    assertManualNamesEveryCommand();
    String admin = Credentials.read(product.home().resolve("connection.json")).password();
    controller.terminate();
    assertNowhere(admin);
    Files.delete(folder.resolve("wall.json"));
    assertNowhere(wall.password());
  }

  @Test
  void anOpenOutsideBrokerCarriesSignedCommandsOnlyAndMayRestart() throws Exception {
    try (Mosquitto mosquitto = new Mosquitto(folder, "allow_anonymous true")) {
      Files.writeString(
          product.home().resolve("controller.yaml"),
          "broker: {url: 'mqtt://127.0.0.1:" + mosquitto.port() + "'}");
      Child controller = product.serve();
      FollowedRun run = TinyExperiment.start(product);
      mosquitto.restart();
      assertFalse(product.call("status", Map.of()).at("/broker/embedded").asBoolean(true));
      run.await("completed");
      driveRunFromPython();

      Credentials nobody = new Credentials(Endpoint.loopback(mosquitto.port()), "", "");
      try (MqttBus stranger = new MqttBus(() -> Optional.of(nobody), Optional.empty())) {
        BlockingQueue<Message> received = new LinkedBlockingQueue<>();
        stranger.subscribe("lightloop/reply/x", received::add);
        stranger.publish(
            new Message(
                "lightloop/command/bundle/install",
                Json.write(Map.of()),
                Optional.of("lightloop/reply/x"),
                new byte[] {1}),
            Bus.Delivery.AT_LEAST_ONCE);
        assertTrue(next(received).path("error").asText().contains("only commands signed"));
        stranger.subscribe(Topics.CONTROLLER_STATE, received::add);
        assertTrue(next(received).path("online").asBoolean());
        controller.kill();
        assertFalse(next(received).path("online").asBoolean(true));
      }
    }
  }

  @Test
  void anUnsafeControllerFileIsOneMessage() throws IOException {
    Files.writeString(product.home().resolve("controller.yaml"), "listen: {host: lab.invalid}");
    product.run("serve").expectBadInput("lab.invalid", "needs TLS");
  }

  /** The reply to an unknown command lists the real ones. */
  private void assertManualNamesEveryCommand() throws IOException {
    String error =
        assertThrows(BadInputException.class, () -> product.call("none", Map.of())).getMessage();
    String manual = Files.readString(Prerequisites.root().resolve("docs/mqtt.md"));
    List<String> missing =
        Stream.of(error.replaceFirst(".*: ", "").split(", "))
            .filter(name -> !manual.contains("`" + name + "`"))
            .toList();
    assertEquals(List.of(), missing, "commands that docs/mqtt.md lacks");
  }

  private void driveRunFromPython() throws Exception {
    Prerequisites.require(
        Files.isExecutable(Path.of(PYTHON))
            && new ProcessBuilder(PYTHON, "-c", "import paho.mqtt").start().waitFor() == 0,
        "python3-paho-mqtt is not installed");
    Path script = Prerequisites.root().resolve("examples/python/drive_run.py");
    Path out = folder.resolve("python.out");
    Path err = folder.resolve("python.err");
    ProcessBuilder builder = new ProcessBuilder(PYTHON, script.toString(), "tiny.yaml", "seed=2");
    builder.directory(folder.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().put("LIGHTLOOP_HOME", product.home().toString());
    Process python = builder.start();
    try {
      Eventually.holds("Python ends", () -> !python.isAlive());
    } finally {
      python.destroyForcibly();
    }
    assertEquals(0, python.exitValue(), Files.readString(err));
    assertTrue(
        new ObjectMapper().readTree(out.toFile()).at("/metrics/adapted/accuracy").isNumber());
  }

  private void assertNowhere(String secret) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file :
          files
              .filter(Files::isRegularFile)
              .filter(it -> !it.startsWith(product.home().resolve("cache")))
              .toList()) {
        assertFalse(
            Files.readString(file, StandardCharsets.ISO_8859_1).contains(secret), file.toString());
      }
    }
  }

  private static JsonNode next(BlockingQueue<Message> received) throws Exception {
    Eventually.holds("a message arrives", () -> !received.isEmpty());
    return new ObjectMapper().readTree(received.take().payload());
  }
}
