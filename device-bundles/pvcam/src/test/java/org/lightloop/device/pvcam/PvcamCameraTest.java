package org.lightloop.device.pvcam;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.lightloop.testkit.Failures.assertSays;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.MissingSoftwareException;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.imaging.TriggeredCamera;
import org.lightloop.testkit.Eventually;

class PvcamCameraTest {
  private static final Measurement FIRST = new Measurement(Measurement.Purpose.RUN, 0, 0, 0);

  private final PvcamFixture bench = new PvcamFixture();
  private final StandIn cameras = bench.cameras;

  @AfterEach
  void keptTheCallOrder() {
    bench.close();
  }

  private TriggeredCamera open(String... settings) {
    String[] all =
        Stream.concat(bench.settings().stream(), Stream.of(settings)).toArray(String[]::new);
    return (TriggeredCamera)
        new PvcamDriver().open(SettingTree.parse(all).bind(PvcamSettings.class), bench.context());
  }

  /** An edge on a scene of this count, once the camera's ring is empty. */
  private void expose(int count) {
    Eventually.holds("the ring is read", () -> cameras.unread(0) == 0);
    bench.light(0, _ -> count);
    cameras.edge(0);
  }

  private static List<Integer> firstCounts(List<CameraFrame> frames) {
    return frames.stream().map(frame -> Short.toUnsignedInt(frame.counts()[0])).toList();
  }

  @ParameterizedTest
  @CsvSource({"0,16,60000", "1,12,4000", "2,8,200"})
  void readsItsRegionAtTheSpeedsDepth(int speed, int depth, int base) {
    bench.light(0, at -> base + at);
    try (TriggeredCamera camera =
        open(
            "trigger=software",
            "speed=" + speed,
            "gain=2",
            "region.x=9",
            "region.y=1",
            "region.height=2")) {
      camera.arm(FIRST, 1);
      CameraFrame frame = camera.readFrames(FIRST).getFirst();
      assertEquals(
          List.of(new Size(2, 3), depth, 2),
          List.of(frame.size(), frame.bitDepth(), cameras.gain(0)));
      assertArrayEquals(
          IntStream.of(21, 22, 23, 33, 34, 35).map(at -> base + at).toArray(),
          IntStream.range(0, 6).map(at -> Short.toUnsignedInt(frame.counts()[at])).toArray());
    }
  }

  @Test
  void gathersMoreFramesThanItsRingHoldsInOrder() {
    try (TriggeredCamera camera = open("transfer.buffers=2")) {
      camera.arm(FIRST, 20);
      IntStream.range(0, 20).forEach(this::expose);
      assertEquals(IntStream.range(0, 20).boxed().toList(), firstCounts(camera.readFrames(FIRST)));
    }
  }

  @Test
  void aLostAMissedOrASurplusFrameSpoilsOnlyItsOwnMeasurement() {
    try (TriggeredCamera camera = open("transfer.timeout=20ms")) {
      camera.arm(FIRST, 2);
      cameras.dropNext(0);
      bench.trigger(FIRST, 3);
      assertSays(
          DeviceException.class,
          "frame 2 came in place of frame 1",
          () -> camera.readFrames(FIRST));

      camera.arm(FIRST, 2);
      expose(1);
      assertSays(DeviceException.class, "1 of 2 frames came", () -> camera.readFrames(FIRST));
      expose(2);

      camera.arm(FIRST, 2);
      bench.trigger(FIRST, 3);
      assertSays(DeviceException.class, "more frames than", () -> camera.readFrames(FIRST));

      camera.arm(FIRST, 1);
      assertSays(DeviceException.class, "not armed", () -> camera.readFrames(FIRST.retried()));
      bench.light(0, _ -> 7);
      cameras.edge(0);
      assertEquals(List.of(7), firstCounts(camera.readFrames(FIRST)));
    }
  }

  @Test
  void aSurplusFrameIsNoticedThoughItComesLate() {
    try (TriggeredCamera camera = open("transfer.surplus_wait=1min")) {
      camera.arm(FIRST, 1);
      expose(1);
      Thread reader = Thread.currentThread();
      Thread.ofPlatform()
          .start(
              () -> {
                Eventually.holds(
                    "the frames are asked for", () -> reader.getState() == Thread.State.WAITING);
                expose(2);
              });
      assertSays(DeviceException.class, "more frames than", () -> camera.readFrames(FIRST));
    }
  }

  @Test
  void camerasShareTheLibraryAndEachKeepsItsOwnExposureUnit() {
    cameras.attach("old", 12, 8, 1);
    assertSays(BadInputException.class, "one of PMUSBCam00, old", this::open);
    try (TriggeredCamera old = open("camera=old")) {
      try (TriggeredCamera recent = open("camera=PMUSBCam00")) {
        recent.setExposure(0.0025);
        recent.arm(FIRST, 1);
        assertEquals(2500, cameras.exposureUs(0));
        assertNotEquals(old.identity(), recent.identity());
      }
      assertSays(BadInputException.class, "steps of 0.001 s", () -> old.setExposure(0.0025));
      old.setExposure(0.003);
      old.arm(FIRST, 1);
      assertEquals(3000, cameras.exposureUs(1));
    }
  }

  @Test
  void anotherRegionOrGainIsAnotherSetUp() {
    Set<Identity> identities = new HashSet<>();
    for (String setting : List.of("gain=1", "transfer.buffers=4", "gain=2", "region.x=1")) {
      try (TriggeredCamera camera = open(setting)) {
        identities.add(camera.identity());
      }
    }
    assertEquals(3, identities.size());
  }

  @Test
  void namesWhatKeepsItFromOpening() {
    assertSays(
        MissingSoftwareException.class,
        "install Teledyne's PVCAM",
        () -> open("library=/nowhere/pvcam.so"));
    assertSays(DeviceException.class, "set 'gain' to 9: bad parameter", () -> open("gain=9"));
    assertSays(DeviceException.class, "only PMUSBCam00", () -> open("camera=other"));
    assertSays(BadInputException.class, "'grid' has", () -> open("grid.columns=13"));
  }

  @Test
  void anOpeningThatFailsEndsTheLibraryThoughTheCameraFailsToClose() {
    cameras.failNextClose();
    assertSays(DeviceException.class, "set 'gain' to 9", () -> open("gain=9"));
    assertEquals(0, bench.held());
  }
}
