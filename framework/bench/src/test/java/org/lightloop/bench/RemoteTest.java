package org.lightloop.bench;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Message;
import org.lightloop.api.device.BinaryDisplay;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Camera;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.EventSensor;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Positioner;
import org.lightloop.api.device.Size;
import org.lightloop.api.device.VoltageSource;
import org.lightloop.api.host.BenchLease;
import org.lightloop.api.host.SwapParticipant;
import org.lightloop.bench.agent.Agent;
import org.lightloop.bench.device.Drivers;
import org.lightloop.testkit.Eventually;

class RemoteTest extends BenchFixture {
  private static final String[] ON_AGENT = {
    "devices.unit.agent=pc", "devices.light.agent=pc", "devices.heater.agent=pc"
  };

  private final Drivers agentDrivers = new Drivers();
  private final Semaphore gate = new Semaphore(0);
  private Driver<?> lamp;
  private Agent agent;

  @BeforeEach
  void moveDriversToTheAgent() {
    List.of("lamp", "heater", "unit").forEach(this::uninstall);
    lamp = hardware.driver("lamp");
    agentDrivers.add(lamp, "lamp", "1");
    List.of("heater", "unit").forEach(name -> agentDrivers.add(hardware.driver(name), name, "1"));
    agent = new Agent("pc", agentDrivers, link());
    bus.awaitDelivery();
  }

  @AfterEach
  void stopAgent() {
    gate.release(100);
    agent.close();
  }

  @Test
  void everyCapabilityWorksAndTheTableStaysHidden() {
    BenchLease lease = lease(ON_AGENT);
    light(lease, 0.5);
    assertArrayEquals(new double[] {0.5, 0, Double.NaN, -0.0, 0.1 + 0.2}, read(lease));
    byte[] grey = new byte[Hardware.SIZE.pixels()];
    grey[0] = -3;
    lease.measure(
        FIRST,
        devices -> {
          devices.get("heater", VoltageSource.class).setVoltages(new double[] {1.5, 2});
          devices.get("unit", GreyDisplay.class).show(new GreyFrame(Hardware.SIZE, grey));
          devices.get("unit", Positioner.class).moveTo(1e-7);
          assertEquals(1e-7, devices.get("unit", Positioner.class).position());
          assertEquals(0.25, devices.get("unit", EventSensor.class).contrast());
          Camera camera = devices.get("unit", Camera.class);
          camera.setExposure(0.01);
          camera.arm(FIRST, 1);
          assertEquals(Hardware.SIZE, camera.size());
          assertEquals((short) 0xfffe, camera.readFrames(FIRST).getFirst().counts()[1]);
          return true;
        });
    assertArrayEquals(new double[] {1.5, 2}, hardware.volts);
    assertEquals(1, hardware.count("unit.show -3"));
    assertEquals("1", lease.driverBundles().get("lamp@pc"));
    assertRefused("upper limit", () -> light(lease, 0.9));
    lease.close();
    assertEquals(0, hardware.level);
    assertEquals(1, hardware.count("light.close"));
    assertFalse(bus.sent.stream().anyMatch(m -> MemoryBus.text(m).contains("hidden-errors")));
  }

  @ParameterizedTest
  @CsvSource({"9, 11, 3", "1, 64, 1", "400, 400, 0", "400, 400, 1000"})
  void sequencesComeBackBitForBitInSmallMessages(int height, int width, int count) {
    playAndCompare(lease(ON_AGENT), new Size(height, width), count);
    assertTrue(bus.sent.stream().allMatch(message -> message.payload().length < 41_000));
  }

  @Test
  void aRedeliveredMessageDoesNothingTwice() {
    bus.copies = _ -> 2;
    BenchLease lease = lease(ON_AGENT);
    playAndCompare(lease, new Size(400, 400), 30);
    lease.close();
    bus.copies = _ -> 1;
    List<String> before = List.copyOf(hardware.log);
    List.copyOf(bus.sent).stream()
        .filter(message -> message.topic().endsWith("/device"))
        .forEach(message -> bus.publish(message, Bus.Delivery.BEST_EFFORT));
    bus.awaitDelivery();
    agent.close();
    assertEquals(1, hardware.count("unit.play 7"));
    assertEquals(before, hardware.log);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"call\":\"play\"", "\"part\":1", "\"result\":null", "\"count\":30}}"})
  void aLostMessageIsSentAgainAndNothingIsDoneTwice(String content) {
    BenchLease lease = lease(ON_AGENT);
    read(lease);
    AtomicInteger matches = new AtomicInteger();
    bus.copies = m -> MemoryBus.text(m).contains(content) && matches.getAndIncrement() == 0 ? 0 : 1;
    playAndCompare(lease, new Size(400, 400), 30);
    assertTrue(matches.get() > 1);
    assertEquals(1, hardware.count("unit.play 7"));
    assertEquals(List.of(), told);
  }

  @Test
  void theRunWaitsForAnAgentAndItsStateIsReplayed() {
    BenchLease lease = lease(ON_AGENT);
    light(lease, 0.5);
    agent.close();
    assertEquals(0, hardware.level);
    var reading = inBackground(() -> read(lease));
    awaitTold("waiting: the agent 'pc' is not connected");
    agent = new Agent("pc", agentDrivers, link());
    assertEquals(0.5, reading.join()[0]);
  }

  @Test
  void anAgentThatLosesItsControllerGoesSafeAndNoDarkReadingIsKept() {
    install("unit", "1");
    BenchLease lease = lease("devices.light.agent=pc", "devices.heater.agent=pc");
    light(lease, 0.5);
    hardware.once(
        "unit.readWatts",
        () -> {
          bus.copies = message -> MemoryBus.text(message).contains("\"gone\"") ? 0 : 1;
          bus.publishJson(
              "lightloop/controller/state", Map.of("online", false), Bus.Delivery.BEST_EFFORT);
          Eventually.holds("the safe state", () -> hardware.level == 0);
          bus.copies = _ -> 1;
        });
    assertEquals(0.5, read(lease)[0]);
    assertTrue(wasTold("discarded 0"));
  }

  @Test
  void anAgentThatLosesItsBrokerGoesSafe() {
    BenchLease lease = lease(ON_AGENT);
    light(lease, 0.5);
    bus.copies = _ -> 0;
    var reading = inBackground(() -> read(lease));
    awaitTold("the agent 'pc' does not answer");
    Eventually.holds("the safe state", () -> hardware.level == 0);
    bus.copies = _ -> 1;
    assertEquals(0.5, reading.join()[0]);
  }

  @Test
  void aReplyBlockedByTheBrokerDoesNotDelayTheSafeState() {
    BenchLease lease = lease(ON_AGENT);
    read(lease);
    bus.copies =
        message -> {
          if (MemoryBus.text(message).contains("\"result\":null")) {
            gate.acquireUninterruptibly();
          }
          return 1;
        };
    inBackground(() -> light(lease, 0.5));
    Eventually.holds("the reply", gate::hasQueuedThreads);
    assertEquals(0.5, hardware.level);
    agent.close();
    assertEquals(0, hardware.level);
  }

  @Test
  void aHungDriverOnTheAgentIsReopened() {
    BenchLease lease =
        lease(
            "devices.unit.agent=pc",
            "devices.light.agent=pc",
            "devices.heater.agent=pc",
            "devices.unit.deadline=1500ms");
    read(lease);
    hardware.once("unit.readWatts", gate::acquireUninterruptibly);
    assertTrue(read(lease)[1] > 0);
    assertTrue(hardware.log.indexOf("unit.close") < hardware.log.lastIndexOf("unit.open"));
  }

  @Test
  void aDriverIsSwappedOnTheAgent() {
    BenchLease lease = lease(ON_AGENT);
    light(lease, 0.5);
    SwapParticipant.Hold refused = agent.hold(Set.of("lamp"));
    hardware.fail("light.open", 1);
    assertThrows(DeviceException.class, refused::rebind);
    refused.letGo();
    refused.rebind();
    refused.finish(false);
    assertEquals(0.5, read(lease)[0]);

    SwapParticipant.Hold hold = agent.hold(Set.of("lamp"));
    var reading = inBackground(() -> read(lease));
    agentDrivers.remove(lamp);
    agentDrivers.add(hardware.driver("lamp"), "lamp", "2");
    hold.rebind();
    hold.finish(true);
    assertEquals(0.5, reading.join()[0]);
    assertEquals("2", lease.driverBundles().get("lamp@pc"));
  }

  @Test
  void theAgentChecksSettingsAndNamesAMissingDriver() {
    try (BenchLease lease =
        lease(
            "devices.unit.agent=pc",
            "devices.heater.agent=pc",
            "devices.light.agent=pc",
            "devices.light.serail=B")) {
      assertRefused("unknown key 'serail'", () -> light(lease, 0));
    }
    agentDrivers.remove(lamp);
    BenchLease lease = lease(ON_AGENT);
    var lit = inBackground(() -> light(lease, 0.5));
    awaitTold("waiting: on the agent 'pc', no installed bundle has the driver 'lamp'");
    agentDrivers.add(lamp, "lamp", "1");
    assertTrue(lit.join());
  }

  @Test
  void oneAgentCannotAnswerForAnother() {
    BenchLease lease = lease(ON_AGENT);
    read(lease);
    AtomicInteger forged = new AtomicInteger();
    bus.copies =
        message -> {
          String text = MemoryBus.text(message);
          if (text.contains("\"result\":[0.0,") && forged.getAndIncrement() == 0) {
            byte[] other = text.replace("[0.0,", "[9.0,").getBytes(StandardCharsets.UTF_8);
            bus.publish(
                Message.of("lightloop/agent/other/device", other), Bus.Delivery.BEST_EFFORT);
          }
          return 1;
        };
    assertEquals(0, read(lease)[0]);
    assertEquals(1, forged.get());
  }

  private static void playAndCompare(BenchLease lease, Size size, int count) {
    RandomGenerator random = new SplittableRandom(1);
    List<BitFrame> frames = Stream.generate(() -> BitFrame.dark(size)).limit(count).toList();
    for (BitFrame frame : frames) {
      frame.turnOn(size.pixels() - 1);
      random.ints(50, 0, size.pixels()).forEach(frame::turnOn);
    }
    List<BitFrame> spikes =
        lease.measure(
            FIRST,
            devices -> {
              devices.get("unit", BinaryDisplay.class).play(FIRST, frames);
              return devices.get("unit", EventSensor.class).readSpikes(FIRST);
            });
    assertEquals(count, spikes.size());
    for (int i = 0; i < count; i++) {
      assertArrayEquals(frames.get(i).words(), spikes.get(i).words());
    }
  }
}
