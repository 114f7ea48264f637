package org.lightloop.broker;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lightloop.broker.WireClient.HUNG_UP;
import static org.lightloop.broker.WireClient.NOT_AUTHORIZED;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.mqtt.bus.MqttBus;
import org.lightloop.mqtt.protocol.Credentials;
import org.lightloop.mqtt.protocol.Secrets;

/** What the embedded broker lets each kind of user do. */
@Timeout(90)
class RolesTest {
  private static final int BAD_CREDENTIALS = 0x86;

  @TempDir static Path home;
  private static EmbeddedBroker broker;

  private final List<WireClient> clients = new ArrayList<>();

  @BeforeAll
  static void start() {
    broker = (EmbeddedBroker) Broker.open(home, SettingTree.EMPTY);
    broker.add(Role.AGENT, "cam", home.resolve("cam"));
    broker.add(Role.VIEWER, "wall", home.resolve("wall"));
  }

  @AfterAll
  static void stop() {
    broker.close();
  }

  @AfterEach
  void hangUp() throws IOException {
    for (WireClient client : clients) {
      client.close();
    }
  }

  @ParameterizedTest
  @CsvSource({"'', ''", "admin, ''", "admin, admin", "cam, wrong", "nobody, x"})
  void nobodyGetsInWithoutCredentials(String user, String password) throws IOException {
    assertEquals(BAD_CREDENTIALS, client().connect("id", user, password, ""));
  }

  @Test
  void nothingIsTakenBeforeConnecting() throws IOException {
    assertEquals(HUNG_UP, client().publish("lightloop/command/status", "{}", false));
  }

  @ParameterizedTest
  @CsvSource({
    "cam, lightloop/agent/cam/state, true",
    "cam, lightloop/agent/cam/a.b/c, true",
    "cam, lightloop/agent/camera/state, false",
    "cam, lightloop/agent/cam.x/state, false",
    "cam, lightloop/to-agent/cam/call, false",
    "cam, lightloop/to-agent/laser/call, false",
    "cam, lightloop/command/bundle/install, false",
    "cam, lightloop/reply/1, false",
    "cam, lightloop/controller/state, false",
    "cam, lightloop/agent/cam/x::lightloop/command/stop, false",
    "cam, activemq.management, false",
    "cam, $sys.mqtt.retain.lightloop/controller/state, false",
    "wall, lightloop/command/status, false",
    "wall, lightloop/run/1/state, false",
    "wall, lightloop/agent/wall/state, false",
    "wall, activemq.management, false",
    "admin, activemq.management, false",
    "admin, lightloop/command/status, true"
  })
  void publishing(String user, String topic, boolean allowed) throws IOException {
    WireClient watcher = as("admin");
    watcher.subscribe("lightloop/#");
    watcher.publish("lightloop/marker", "start", false);
    skipTo(watcher, "lightloop/marker start");
    int code = as(user).publish(topic, "x", false);
    watcher.publish("lightloop/marker", "end", false);
    assertEquals(allowed ? topic + " x" : "lightloop/marker end", watcher.next());
    assertEquals(allowed, code == 0, "reason code " + code);
  }

  @ParameterizedTest
  @CsvSource({
    "cam, lightloop/to-agent/cam/#, true",
    "cam, lightloop/to-agent/cam/+/call, true",
    "cam, lightloop/controller/state, true",
    "cam, lightloop/to-agent/+/#, false",
    "cam, lightloop/to-agent/laser/#, false",
    "cam, lightloop/agent/cam/#, false",
    "cam, lightloop/run/#, false",
    "cam, lightloop/#, false",
    "cam, '#', false",
    "wall, lightloop/run/+/progress, true",
    "wall, lightloop/agent/+/state, true",
    "wall, lightloop/bench/#, true",
    "wall, lightloop/agent/#, false",
    "wall, lightloop/+/status, false",
    "wall, lightloop/command/#, false",
    "wall, lightloop/reply/#, false",
    "wall, lightloop/to-agent/wall/#, false",
    "wall, lightloop.command.#, false",
    "wall, '#', false",
    "wall, activemq.notifications, false",
    "wall, $share/group/lightloop/run/#, false",
    "wall, lightloop/run/x::queue, false",
    "admin, '#', true"
  })
  void subscribing(String user, String filter, boolean allowed) throws IOException {
    // Others already listen, so the refusal cannot rest on the address being new.
    as("admin").subscribe(filter);
    int code = as(user).subscribe(filter);
    assertTrue(allowed ? code == 0 : code == NOT_AUTHORIZED || code == HUNG_UP, "code " + code);
  }

  @Test
  void unsubscribingSparesOthersAndRetainedValues() throws IOException {
    String topic = "lightloop/sweep/1/state";
    WireClient leaving = as("wall");
    WireClient staying = as("admin");
    staying.publish(topic, "kept", true);
    leaving.subscribe(topic);
    assertEquals(0, leaving.unsubscribe(topic));
    leaving.subscribe(topic);
    staying.subscribe(topic);
    assertEquals(topic + " kept", staying.next());
    assertEquals(0, leaving.unsubscribe(topic));
    staying.publish(topic, "", true);
    assertEquals(topic + " ", staying.next());
  }

  @Test
  void aRefusedValueIsNotRetained() throws IOException {
    assertEquals(NOT_AUTHORIZED, as("wall").publish("lightloop/run/kept/state", "forged", true));
    WireClient watcher = as("admin");
    watcher.subscribe("lightloop/run/kept/#");
    watcher.publish("lightloop/run/kept/marker", "end", false);
    assertEquals("lightloop/run/kept/marker end", watcher.next());
  }

  @Test
  void aWillMustBeOnATopicThatItsOwnerMayPublish() throws IOException {
    assertEquals(HUNG_UP, client().connect("a", "cam", password("cam"), "lightloop/command/stop"));
    assertEquals(HUNG_UP, client().connect("b", "wall", password("wall"), "lightloop/run/1/state"));
    WireClient viewer = as("wall");
    viewer.subscribe("lightloop/agent/+/state");
    WireClient agent = client();
    assertEquals(0, agent.connect("c", "cam", password("cam"), "lightloop/agent/cam/state"));
    agent.close();
    assertEquals("lightloop/agent/cam/state will", viewer.next());
    viewer = as("wall");
    viewer.subscribe("lightloop/agent/cam/state");
    assertEquals("lightloop/agent/cam/state will", viewer.next());
    as("admin").publish("lightloop/agent/cam/state", "", true);
  }

  @ParameterizedTest
  @ValueSource(strings = {"controller", "admin@controller"})
  void aClientIdCannotBeTakenOverByAnotherUser(String id) throws IOException {
    WireClient controller = client();
    controller.connect("controller", "admin", password("admin"), "");
    controller.subscribe("lightloop/command/#");
    assertEquals(0, client().connect(id, "cam", password("cam"), ""));
    assertEquals(0, controller.publish("lightloop/command/status", "{}", false));
    assertEquals("lightloop/command/status {}", controller.next());
  }

  @Test
  void aMessageAboveTheLimitIsRefused() throws IOException {
    String large = "x".repeat(MqttBus.MAX_PACKET_BYTES);
    assertEquals(HUNG_UP, as("cam").publish("lightloop/agent/cam/frame", large, false));
  }

  @Test
  void revokingEndsOpenConnectionsAndSparesOthers() throws IOException {
    broker.add(Role.AGENT, "cam2", home.resolve("cam2"));
    WireClient revoked = as("cam2");
    WireClient spared = as("cam");
    revoked.subscribe("lightloop/to-agent/cam2/#");
    broker.revoke("cam2");
    assertEquals("hung up", revoked.next());
    assertEquals(BAD_CREDENTIALS, client().connect("id", "cam2", password("cam2"), ""));
    assertEquals(0, spared.publish("lightloop/agent/cam/alive", "1", false));
    WireClient admin = as("admin");
    admin.subscribe("lightloop/agent/cam2/state");
    assertEquals("lightloop/agent/cam2/state {\"online\":false}", admin.next());
    admin.publish("lightloop/agent/cam2/state", "", true);
  }

  @Test
  void aSubscriberThatRacesARetainedValueEndsWithTheLatest() throws Exception {
    WireClient publisher = as("admin");
    WireClient subscriber = as("wall");
    try (var threads = Executors.newSingleThreadExecutor()) {
      for (int i = 0; i < 100; i++) {
        String topic = "lightloop/run/race" + i + "/state";
        var published = threads.submit(() -> publisher.publish(topic, "done", true));
        subscriber.subscribe("lightloop/run/race" + i + "/+");
        published.get();
        publisher.publish(topic, "marker", false);
        assertEquals(topic + " done", subscriber.next());
        skipTo(subscriber, topic + " marker");
        publisher.publish(topic, "", true);
        skipTo(subscriber, topic + " ");
      }
    }
  }

  private static void skipTo(WireClient client, String message) throws IOException {
    for (String next = client.next(); !next.equals(message); next = client.next()) {
      assertNotEquals("hung up", next);
    }
  }

  private WireClient as(String user) throws IOException {
    WireClient client = client();
    assertEquals(0, client.connect(Secrets.generate(), user, password(user), ""));
    return client;
  }

  private WireClient client() throws IOException {
    clients.add(new WireClient(broker.endpoint().port()));
    return clients.getLast();
  }

  private static String password(String user) {
    return (user.equals("admin") ? broker.admin() : Credentials.read(home.resolve(user)))
        .password();
  }
}
