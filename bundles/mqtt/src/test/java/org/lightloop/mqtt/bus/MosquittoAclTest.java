package org.lightloop.mqtt.bus;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.control.Bus.Delivery;
import org.lightloop.mqtt.protocol.Credentials;
import org.lightloop.mqtt.protocol.Endpoint;
import org.lightloop.mqtt.protocol.Topics;
import org.lightloop.testkit.Eventually;
import org.lightloop.testkit.Mosquitto;
import org.lightloop.testkit.Prerequisites;

/** The ACL file that the manual gives for an outside broker. */
@Timeout(90)
class MosquittoAclTest {
  private static final List<String> TOPICS =
      List.of(
          "lightloop/command/bundle/install",
          "lightloop/reply/1",
          "lightloop/to-agent/camera-pc/call",
          "lightloop/to-agent/other/call",
          "lightloop/agent/camera-pc/reply",
          "lightloop/agent/other/reply",
          "lightloop/agent/wall/reply",
          "lightloop/run/1/state",
          Topics.CONTROLLER_STATE);

  private Endpoint endpoint;

  @Test
  void grantsEachRoleItsOwnTopicsOnly(@TempDir Path folder) throws Exception {
    String users =
        Mosquitto.passwords(folder, Map.of("lightloop", "pw", "camera-pc", "pw", "wall", "pw"));
    String acl = "acl_file " + Prerequisites.root().resolve("examples/mosquitto/acl");
    try (Mosquitto broker = new Mosquitto(folder, users, acl)) {
      endpoint = Endpoint.loopback(broker.port());
      try (MqttBus admin = bus("lightloop");
          MqttBus agent = bus("camera-pc");
          MqttBus viewer = bus("wall");
          MqttBus nobody = bus("")) {
        assertTrue(nobody.awaitFirstAttempt().orElseThrow().contains("refuses the user name"));
        List<String> toAgent = listen(agent);
        List<String> toViewer = listen(viewer);
        TOPICS.forEach(topic -> admin.publishJson(topic, 1, Delivery.AT_LEAST_ONCE));
        awaitLast(toAgent, Topics.CONTROLLER_STATE);
        awaitLast(toViewer, Topics.CONTROLLER_STATE);
        assertEquals(
            List.of("lightloop/to-agent/camera-pc/call", Topics.CONTROLLER_STATE), toAgent);
        assertEquals(List.of("lightloop/run/1/state", Topics.CONTROLLER_STATE), toViewer);

        List<String> toAdmin = listen(admin);
        for (MqttBus sender : List.of(agent, viewer)) {
          TOPICS.forEach(topic -> sender.publishJson(topic, 1, Delivery.AT_LEAST_ONCE));
          sender.close();
        }
        admin.publishJson("lightloop/end", 1, Delivery.AT_LEAST_ONCE);
        awaitLast(toAdmin, "lightloop/end");
        assertEquals(List.of("lightloop/agent/camera-pc/reply", "lightloop/end"), toAdmin);
      }
    }
  }

  private MqttBus bus(String user) {
    return new MqttBus(() -> Optional.of(new Credentials(endpoint, user, "pw")), Optional.empty());
  }

  private static List<String> listen(MqttBus bus) {
    List<String> topics = new CopyOnWriteArrayList<>();
    assertEquals(Optional.empty(), bus.awaitFirstAttempt());
    bus.subscribe("#", message -> topics.add(message.topic()));
    return topics;
  }

  private static void awaitLast(List<String> topics, String last) {
    Eventually.holds(last + " arrives", () -> topics.contains(last));
  }
}
