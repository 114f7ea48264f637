package org.lightloop.device.prophesee;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lightloop.device.prophesee.CameraStandIn.spike;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.SettingTree;

class EventCameraTest {
  private static final Measurement FIRST = new Measurement(Measurement.Purpose.RUN, 1, 0, 0);

  @TempDir Path folder;

  static PropheseeSettings settings(List<String> usual, String... changes) {
    Map<String, String> byKey = new LinkedHashMap<>();
    Stream.concat(usual.stream(), Stream.of(changes))
        .forEach(each -> byKey.put(each.split("=")[0], each));
    return SettingTree.parse(List.copyOf(byKey.values()), "settings", Path.of(""))
        .bind(PropheseeSettings.class);
  }

  static List<List<Integer>> lit(List<BitFrame> frames) {
    return frames.stream()
        .map(
            frame -> IntStream.range(0, frame.size().pixels()).filter(frame::isOn).boxed().toList())
        .toList();
  }

  private static void assertMeasures(EventCamera camera, CameraStandIn standIn) {
    camera.arm(FIRST.retried(), 3);
    standIn.play(spike(1, 0), new int[] {2, 0x3804, 0x4003, 0x2009}, new int[0]);
    standIn.restore();
    assertEquals(
        List.of(List.of(1), List.of(68, 69), List.of()), lit(camera.readSpikes(FIRST.retried())));
  }

  private static void assertFails(Runnable call, String cause) {
    String message = assertThrows(DeviceException.class, call::run).getMessage();
    assertTrue(message.contains(cause), message);
  }

  private Path pipe() throws Exception {
    Path pipe = folder.resolve("pipe");
    assertEquals(0, new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor());
    return pipe;
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPipeOrSocketGivesFramesUntilItsWriterEnds(boolean piped) throws Exception {
    try (CameraStandIn standIn =
            piped ? CameraStandIn.onPipe(pipe()) : CameraStandIn.onSocket(folder.resolve("s"));
        EventCamera camera = EventCamera.open(settings(standIn.settings()))) {
      assertEquals(new Size(24, 32), camera.size());
      assertTrue(camera.identity().serial().startsWith("00050423/"));
      for (int round = 0; round < 10; round++) {
        assertMeasures(camera, standIn);
      }
      camera.arm(FIRST, 1);
      standIn.unplug();
      assertFails(() -> camera.readSpikes(FIRST), "has ended");
    }
  }

  @Test
  void openingSaysWhatIsWrongWithTheAddress() throws Exception {
    Path pipe = pipe();
    assertFails(
        () -> EventCamera.open(settings(List.of("address=" + pipe, "timeout=50ms"))), "no header");
    Path recording = Files.writeString(folder.resolve("old.raw"), "% evt 3.0\n");
    assertFails(
        () -> EventCamera.open(settings(List.of("address=" + recording))), "not a named pipe");
    for (String address : List.of("tcp://127.0.0.1", "tcp://", "camera")) {
      assertThrows(
          BadInputException.class, () -> EventCamera.open(settings(List.of("address=" + address))));
    }
  }

  @Test
  void faultsSpoilOneMeasurementAndNotTheNext() throws IOException {
    int[] stray = spike(9, 9);
    try (CameraStandIn standIn = CameraStandIn.onTcp();
        EventCamera camera = EventCamera.open(settings(standIn.settings()))) {
      List<Map.Entry<String, Runnable>> faults =
          List.of(
              Map.entry("lost or false", () -> standIn.play(stray, stray, null, stray)),
              Map.entry("more triggers", () -> standIn.play(stray, stray, stray, stray)),
              Map.entry("garbled", () -> standIn.play(stray, stray, new int[] {0xC123})),
              Map.entry(
                  "lost or garbled",
                  () -> {
                    synchronized (standIn) {
                      standIn.play(stray, stray, stray);
                      standIn.loseBuffer();
                    }
                  }));
      for (Map.Entry<String, Runnable> fault : faults) {
        camera.arm(FIRST, 3);
        fault.getValue().run();
        assertFails(() -> camera.readSpikes(FIRST), fault.getKey());
        assertMeasures(camera, standIn);
      }
      camera.arm(FIRST, 1);
      standIn.play(spike(32, 0));
      assertFails(() -> camera.readSpikes(FIRST), "outside 32x24");
    }
  }

  @Test
  void framesThatArriveLateAreNotTakenForTheNextMeasurement() throws IOException {
    try (CameraStandIn standIn = CameraStandIn.onTcp();
        EventCamera camera = EventCamera.open(settings(standIn.settings()))) {
      camera.arm(FIRST, 3);
      standIn.stall();
      standIn.play(spike(9, 9), spike(9, 9), spike(9, 9));
      assertMeasures(camera, standIn);
    }
  }

  @Test
  void anotherWindowIsAnotherSetUpAndAnotherTimeOutIsNot() throws Exception {
    List<Identity> identities = new ArrayList<>();
    for (String change : List.of("timeout=1min", "timeout=2min", "window=77us")) {
      try (CameraStandIn standIn = CameraStandIn.onSocket(folder.resolve("s" + identities.size()));
          EventCamera camera = EventCamera.open(settings(standIn.settings(), change))) {
        identities.add(camera.identity());
      }
    }
    assertEquals(identities.get(0), identities.get(1));
    assertNotEquals(identities.get(0), identities.get(2));
  }
}
