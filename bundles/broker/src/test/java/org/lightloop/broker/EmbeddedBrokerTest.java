package org.lightloop.broker;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Bus.Delivery;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Message;
import org.lightloop.api.control.Request;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.mqtt.bus.MqttBus;
import org.lightloop.mqtt.protocol.Credentials;
import org.lightloop.mqtt.protocol.Endpoint;
import org.lightloop.mqtt.protocol.Json;
import org.lightloop.mqtt.protocol.Ports;
import org.lightloop.testkit.Mosquitto;
import org.lightloop.testkit.Prerequisites;

@Timeout(90)
class EmbeddedBrokerTest {
  @TempDir Path home;

  @Test
  void anAgentFindsItsWayBackAfterARestart() throws Exception {
    BlockingQueue<Message> states = new LinkedBlockingQueue<>();
    Path file = home.resolve("cam.json");
    EmbeddedBroker first = open();
    first.add(Role.AGENT, "cam", file);
    try (MqttBus agent = connected(Credentials.read(file))) {
      agent.publishJson("lightloop/agent/cam/state", Map.of("online", true), Delivery.RETAINED);
      first.close();
      try (EmbeddedBroker second = open();
          MqttBus admin = connected(second.admin())) {
        assertEquals(first.endpoint(), second.endpoint());
        assertNotEquals(first.admin().password(), second.admin().password());
        admin.subscribe("lightloop/agent/+/state", states::add);
        assertEquals(Map.of("online", true), Json.readObject(states.take().payload(), "state"));
      }
    }
  }

  @Test
  void carriesBurstsAndTheLargestPayload() throws InterruptedException {
    BlockingQueue<Message> received = new LinkedBlockingQueue<>();
    byte[] largest = new byte[MqttBus.MAX_PAYLOAD_BYTES];
    new SplittableRandom(1).nextBytes(largest);
    try (EmbeddedBroker broker = open();
        MqttBus bus = connected(broker.admin())) {
      bus.subscribe("lightloop/frames", received::add);
      bus.publish(Message.of("lightloop/frames", largest), Delivery.AT_LEAST_ONCE);
      IntStream.range(0, 2000)
          .forEach(i -> bus.publishJson("lightloop/frames", i, Delivery.AT_LEAST_ONCE));
      assertTrue(Arrays.equals(largest, received.take().payload()));
      for (int i = 0; i < 2000; i++) {
        assertArrayEquals(Json.write(i), received.take().payload());
      }
    }
  }

  @Test
  void movesFromAKeptPortThatIsTakenButNotFromOneThatWasSet() throws IOException {
    int port =
        new Ports(home.resolve("broker/ports.json"), "the broker").kept("plain", "127.0.0.1");
    try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.ofLiteral("127.0.0.1"));
        EmbeddedBroker broker = open()) {
      assertNotEquals(taken.getLocalPort(), broker.endpoint().port());
      assertEquals("127.0.0.1", broker.endpoint().host());
      assertTrue(refusal(() -> open("listen.port=" + port)).startsWith("cannot listen on"));
    }
  }

  @Test
  void credentialsArePrivateAndNeverInAReply() throws IOException {
    try (EmbeddedBroker broker = open()) {
      Map<String, Command> commands =
          new CredentialCommands(() -> broker)
              .all().stream().collect(Collectors.toMap(Command::name, c -> c));
      Function<List<String>, Object> add =
          words ->
              commands
                  .get("credentials/add")
                  .execute(
                      new Request(
                          Map.of(
                              "role",
                              words.get(0),
                              "name",
                              words.get(1),
                              "out",
                              words.get(2),
                              "cwd",
                              home.toString())));
      Object reply = add.apply(List.of("viewer", "wall", "wall.json"));
      Path file = home.resolve("wall.json");
      String password = Credentials.read(file).password();
      assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
      assertFalse(reply.toString().contains(password));
      assertFalse(Files.readString(home.resolve("broker/accounts.json")).contains(password));

      assertTrue(
          refusal(() -> add.apply(List.of("admin", "x", "x.json"))).contains("agent or viewer"));
      assertTrue(refusal(() -> add.apply(List.of("agent", "wall", "x.json"))).contains("taken"));
      assertTrue(refusal(() -> add.apply(List.of("agent", "admin", "x.json"))).contains("taken"));
      assertTrue(refusal(() -> add.apply(List.of("agent", "x", "wall.json"))).contains("exists"));
      assertTrue(
          refusal(() -> add.apply(List.of("agent", "x", "wall.json/x"))).contains("cannot write"));
      for (String name : List.of("+", "#", "a/b", "..", "", "a@b")) {
        assertTrue(
            refusal(() -> add.apply(List.of("agent", name, "x.json")))
                .contains("cannot be a name"));
      }
      assertEquals(password, Credentials.read(file).password());
      assertTrue(refusal(() -> Credentials.readForAgent(file, "wall")).contains("for the viewer"));
      assertEquals(
          List.of(Map.of("name", "wall", "role", "viewer")),
          commands.get("credentials/list").execute(new Request(Map.of())));
    }
  }

  @Test
  void servesTlsToThoseWhoTrustItsCertificateUnderItsName() throws Exception {
    makeCertificate("lab");
    makeCertificate("other");
    // A key that shares the certificate's file must not travel in credentials.
    Path both = home.resolve("both.pem");
    String pem =
        Files.readString(home.resolve("lab.key")) + Files.readString(home.resolve("lab.crt"));
    Files.writeString(both, "\uFEFF" + pem.replace("\n", "\r\n"));
    Path file = home.resolve("cam.json");
    try (EmbeddedBroker broker =
            open(
                "listen.certificate=both.pem",
                "listen.key=both.pem",
                "listen.ca=both.pem",
                "listen.name=localhost");
        MqttBus admin = connected(broker.admin())) {
      broker.add(Role.AGENT, "cam", file);
      assertFalse(Files.readString(file).contains("PRIVATE"));
      Credentials cam = Credentials.read(file);
      Endpoint tls = cam.endpoint();
      BlockingQueue<Message> received = new LinkedBlockingQueue<>();
      admin.subscribe("lightloop/agent/#", received::add);
      try (MqttBus agent = connected(cam)) {
        agent.publish(
            Message.of("lightloop/agent/cam/frame", new byte[200_000]), Delivery.BEST_EFFORT);
        assertEquals(200_000, received.take().payload().length);
      }
      for (Endpoint wrong :
          List.of(
              new Endpoint("127.0.0.1", tls.port(), true, tls.ca()),
              new Endpoint(
                  "localhost",
                  tls.port(),
                  true,
                  Optional.of(Files.readString(home.resolve("other.crt")))),
              Endpoint.loopback(tls.port()))) {
        try (MqttBus bus = bus(new Credentials(wrong, "cam", cam.password()))) {
          assertTrue(bus.awaitFirstAttempt().isPresent(), wrong.toString());
        }
      }
    }
    assertTrue(
        refusal(() -> open("listen.certificate=lab.crt", "listen.key=other.key"))
            .contains("is not the key"));
    assertTrue(
        refusal(() -> open("listen.certificate=lab.crt", "listen.key=lab.crt"))
            .contains("no unencrypted"));
    assertTrue(
        refusal(() -> open("listen.certificate=lab.key", "listen.key=lab.key"))
            .contains("no PEM certificate"));
  }

  /** Each is refused from its text, before any socket is opened. */
  @ParameterizedTest
  @CsvSource({
    "listen.host=lab.invalid, needs TLS",
    "listen.key=a.pem, needs both",
    "listen.certificate=a.pem listen.key=a.pem, there is no file",
    "listen.prot=1, nearest known key is 'listen.port'",
    "version=2, version",
    "listen.port=1883 broker.url=mqtt://lab.invalid, keep one",
    "broker.url=mqtt://lab.invalid, needs TLS and credentials",
    "broker.url=mqtts://lab.invalid, needs TLS and credentials",
    "broker.url=mqtts://me:hunter2@lab.invalid, must hold no credentials",
    "broker.url=http://lab.invalid, must be mqtt://",
    "broker.username=me, must be mqtt://"
  })
  void refusesWrongOrUnsafeSettings(String settings, String cause) {
    String message = refusal(() -> Broker.open(home, tree(settings.split(" "))));
    assertTrue(message.contains(cause) && !message.contains("hunter2"), message);
  }

  @Test
  void anOutsideBrokerIsTriedAtTheStartAndNeedsSignedCommands() throws Exception {
    makeCertificate("lab");
    try (Mosquitto mosquitto =
        new Mosquitto(
            home,
            Mosquitto.passwords(home, Map.of("lightloop", "hunter2")),
            "certfile " + home.resolve("lab.crt"),
            "keyfile " + home.resolve("lab.key"))) {
      SettingTree settings =
          tree(
              "broker.url=mqtts://localhost:" + mosquitto.port(),
              "broker.ca=lab.crt",
              "broker.username=lightloop",
              "broker.password_file=secret");
      Files.writeString(home.resolve("secret"), "\uFEFFhunter2\r\n");
      assertTrue(Broker.open(home, settings).signingKey().isPresent());
      Files.writeString(home.resolve("secret"), "hunter3");
      String message = refusal(() -> Broker.open(home, settings));
      assertTrue(message.contains("refuses the user name or password"), message);
    }
  }

  private void makeCertificate(String name) throws Exception {
    Process openssl;
    try {
      openssl =
          new ProcessBuilder(
                  ("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj"
                          + " /CN=%1$s -addext subjectAltName=DNS:localhost -keyout %1$s.key -out"
                          + " %1$s.crt")
                      .formatted(name)
                      .split(" "))
              .directory(home.toFile())
              .start();
    } catch (IOException e) {
      Prerequisites.require(false, "openssl is not installed");
      throw e;
    }
    assertEquals(0, openssl.waitFor());
  }

  private EmbeddedBroker open(String... settings) {
    return (EmbeddedBroker) Broker.open(home, tree(settings));
  }

  private SettingTree tree(String... settings) {
    return SettingTree.parse(List.of(settings), "controller.yaml", home);
  }

  private static MqttBus bus(Credentials credentials) {
    return new MqttBus(() -> Optional.of(credentials), Optional.empty());
  }

  private static MqttBus connected(Credentials credentials) {
    MqttBus bus = bus(credentials);
    assertEquals(Optional.empty(), bus.awaitFirstAttempt());
    return bus;
  }

  private static String refusal(Runnable action) {
    return assertThrows(BadInputException.class, action::run).getMessage();
  }
}
