package org.lightloop.mqtt.bus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Bus.Delivery;
import org.lightloop.api.control.Message;
import org.lightloop.mqtt.protocol.Credentials;
import org.lightloop.mqtt.protocol.Endpoint;
import org.lightloop.testkit.Eventually;
import org.lightloop.testkit.Mosquitto;

@Timeout(90)
class MqttBusTest {
  private final List<MqttBus> buses = new ArrayList<>();
  private final BlockingQueue<Message> received = new LinkedBlockingQueue<>();
  private Mosquitto broker;

  @BeforeEach
  void startBroker(@TempDir Path folder) throws IOException {
    broker = new Mosquitto(folder, "allow_anonymous true", "max_queued_messages 0");
  }

  @AfterEach
  void stop() {
    buses.forEach(MqttBus::close);
    if (broker != null) {
      broker.close();
    }
  }

  @Test
  void carriesEverySizeOfPayloadWithItsProperties() throws InterruptedException {
    MqttBus bus = connect(Optional.empty());
    bus.subscribe("frames/#", received::add);
    RandomGenerator random = new SplittableRandom(1);
    // Either side of each step in the length's encoding, and the limit itself.
    for (int size :
        new int[] {0, 1, 100, 128, 16_370, 16_384, 2_097_152, MqttBus.MAX_PAYLOAD_BYTES}) {
      for (Delivery delivery : List.of(Delivery.BEST_EFFORT, Delivery.AT_LEAST_ONCE)) {
        byte[] payload = new byte[size];
        byte[] correlation = new byte[size % 300];
        random.nextBytes(payload);
        random.nextBytes(correlation);
        bus.publish(new Message("frames/é", payload, Optional.of("back"), correlation), delivery);
        Message message = received.take();
        assertEquals("frames/é", message.topic());
        assertEquals(Optional.of("back"), message.responseTopic());
        assertTrue(Arrays.equals(payload, message.payload()));
        assertArrayEquals(correlation, message.correlation());
      }
    }
  }

  @Test
  void directMessagesShareTheConnectionWithPahosAndReachEveryListener()
      throws InterruptedException {
    MqttBus bus = connect(Optional.empty());
    BlockingQueue<Message> direct = new LinkedBlockingQueue<>();
    bus.subscribeDirect("fast/+", direct::add);
    bus.subscribe("slow", received::add);
    RandomGenerator random = new SplittableRandom(1);
    for (int size : new int[] {0, 1, 118, 119, 16_374, 16_375, 300_000, 2_097_152}) {
      byte[] payload = new byte[size];
      random.nextBytes(payload);
      bus.publish(Message.of("slow", payload), Delivery.AT_LEAST_ONCE);
      bus.publishDirect("fast/é", payload);
      bus.publishDirect("slow", payload);
      for (Message message : List.of(direct.take(), received.take(), received.take())) {
        assertTrue(Arrays.equals(payload, message.payload()));
      }
    }
    bus.subscribe("fast/+", received::add);
    bus.publishDirect("fast/both", new byte[1]);
    assertEquals("fast/both", direct.take().topic());
    assertEquals("fast/both", received.take().topic());
    assertThrows(BadInputException.class, () -> bus.publishDirect("fast/+", new byte[1]));
  }

  @Test
  void refusesWhatWouldMakeTheBrokerHangUp() {
    MqttBus bus = connect(Optional.empty());
    Message large = Message.of("a", new byte[MqttBus.MAX_PAYLOAD_BYTES + 1]);
    assertThrows(BadInputException.class, () -> bus.publish(large, Delivery.BEST_EFFORT));
    assertThrows(BadInputException.class, () -> bus.publishJson("a/+", 1, Delivery.BEST_EFFORT));
    assertThrows(BadInputException.class, () -> bus.subscribe("a/#/b", received::add));
    assertTrue(bus.isConnected());
  }

  @Test
  void aBurstFarBeyondTheInFlightLimitArrivesInOrder() throws InterruptedException {
    MqttBus bus = connect(Optional.empty());
    bus.subscribe("burst", received::add);
    IntStream.range(0, 3000).forEach(i -> bus.publishJson("burst", i, Delivery.AT_LEAST_ONCE));
    for (int i = 0; i < 3000; i++) {
      assertEquals(String.valueOf(i), next());
    }
  }

  @Test
  void aListenerMayThrowAndMaySubscribe() throws InterruptedException {
    MqttBus bus = connect(Optional.empty());
    bus.subscribe(
        "first",
        _ -> {
          throw new IllegalStateException("a faulty listener");
        });
    bus.subscribe(
        "first",
        _ -> {
          bus.subscribe("second", received::add);
          bus.publishJson("second", 2, Delivery.BEST_EFFORT);
        });
    bus.publishJson("first", 1, Delivery.BEST_EFFORT);
    assertEquals("2", next());
  }

  @Test
  void closingOneSubscriptionLeavesAnotherOnTheSameFilter() throws InterruptedException {
    MqttBus bus = connect(Optional.empty());
    Bus.Subscription one = bus.subscribe("topic", received::add);
    bus.subscribe("topic", received::add);
    one.close();
    bus.publishJson("topic", 1, Delivery.AT_LEAST_ONCE);
    bus.publishJson("topic", 2, Delivery.AT_LEAST_ONCE);
    assertEquals(List.of("1", "2"), List.of(next(), next()));
  }

  @Test
  void aRestartedBrokerGetsSubscriptionsHeldMessagesAndTheLatestRetainedValues() throws Exception {
    MqttBus bus = connect(Optional.empty());
    bus.publishJson("t/cleared", 0, Delivery.RETAINED);
    broker.close();
    Eventually.holds("the loss is noticed", () -> !bus.isConnected());
    bus.subscribe("t/#", received::add);
    bus.publishJson("t/state", 1, Delivery.RETAINED);
    bus.publishJson("t/state", 2, Delivery.RETAINED);
    bus.publish(Message.of("t/cleared", new byte[0]), Delivery.RETAINED);
    bus.publishJson("t/progress", 3, Delivery.BEST_EFFORT);
    bus.publishJson("t/event", 4, Delivery.AT_LEAST_ONCE);
    broker.restart();
    assertEquals(List.of("", "4", "2"), List.of(next(), next(), next()));
    broker.restart();
    String again = next();
    while (!again.equals("2")) {
      again = next();
    }
  }

  @Test
  void closingPublishesTheWillAndLeavesNoThread() throws Exception {
    MqttBus bus = connect(Optional.of(Message.of("state", "gone".getBytes(UTF_8))));
    broker.restart();
    bus.subscribe("state", received::add);
    bus.publishJson("state", 1, Delivery.RETAINED);
    assertEquals("1", next());
    bus.close();
    Eventually.holds(
        "no thread is left",
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().matches("MQTT .*|lightloop-mqtt.*")));
    received.clear();
    connect(Optional.empty()).subscribe("state", received::add);
    assertEquals("gone", next());
  }

  @Test
  void aMessageAboveTheBrokersOwnLimitIsDroppedAlone(@TempDir Path folder) throws Exception {
    broker.close();
    broker = new Mosquitto(folder, "allow_anonymous true", "max_packet_size 1000");
    MqttBus bus = connect(Optional.empty());
    bus.subscribe("t", received::add);
    bus.publish(Message.of("t", new byte[2000]), Delivery.AT_LEAST_ONCE);
    bus.publishJson("t", 1, Delivery.AT_LEAST_ONCE);
    assertEquals("1", next());
  }

  private MqttBus connect(Optional<Message> will) {
    Credentials anonymous = new Credentials(Endpoint.loopback(broker.port()), "", "");
    MqttBus bus = new MqttBus(() -> Optional.of(anonymous), will);
    buses.add(bus);
    assertEquals(Optional.empty(), bus.awaitFirstAttempt());
    return bus;
  }

  private String next() throws InterruptedException {
    return new String(received.take().payload(), UTF_8);
  }
}
