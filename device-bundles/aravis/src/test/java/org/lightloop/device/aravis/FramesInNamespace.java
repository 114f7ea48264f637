package org.lightloop.device.aravis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.lightloop.testkit.Failures.assertSays;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.imaging.TriggeredCamera;

/** Run by {@link AravisTest}. */
class FramesInNamespace {
  private static final Measurement FIRST = new Measurement(Measurement.Purpose.RUN, 0, 0, 0);

  private static TriggeredCamera open(FakeCamera fake, String... settings) {
    String[] all =
        Stream.concat(fake.settings().stream(), Stream.of(settings)).toArray(String[]::new);
    return (TriggeredCamera)
        new AravisDriver().open(SettingTree.parse(all).bind(AravisSettings.class), fake.context());
  }

  @Test
  void eachSoftwareTriggerGivesTheNextFrameAcrossTheWrapOfIds() throws IOException {
    try (FakeCamera fake = new FakeCamera(true);
        TriggeredCamera camera = open(fake, "trigger=software", "format=mono8", "exposure=10ms")) {
      camera.arm(FIRST, 140);
      List<CameraFrame> frames = camera.readFrames(FIRST);
      for (int n = 0; n < frames.size(); n++) {
        int id = (65400 + n) % 65535 + 1;
        assertEquals(8, frames.get(n).bitDepth());
        for (int at = 0; at < 16 * 8; at++) {
          assertEquals((at % 16 + at / 16 + id) % 255, frames.get(n).counts()[at], "frame " + n);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "format=,12,0",
    "format=mono8,8,0",
    "format=mono16 sensor_bits=12 top_bits=true,12,4"
  })
  void cutsItsRegionOutOfTheCamerasStepsAtTheTrueDepth(String settings, int depth, int shift)
      throws IOException {
    String region = " region.x=6 region.y=3 region.width=5 region.height=2";
    try (FakeCamera fake = new FakeCamera(false);
        TriggeredCamera camera = open(fake, (settings + region).split(" "))) {
      int top = (1 << depth) - 1;
      fake.light((x, y) -> (top - x - 16 * y) << shift);
      camera.arm(FIRST, 1);
      fake.pulse();
      CameraFrame frame = camera.readFrames(FIRST).getFirst();
      assertEquals(List.of(new Size(2, 5), depth), List.of(frame.size(), frame.bitDepth()));
      for (int at = 0; at < 10; at++) {
        assertEquals(top - (6 + at % 5) - 16 * (3 + at / 5), frame.counts()[at]);
      }
    }
  }

  @Test
  void setsTheCamerasRegistersAndWaitsInVainOnASilentLine() throws IOException {
    try (FakeCamera fake = new FakeCamera(false);
        TriggeredCamera camera =
            open(fake, "line=Line0", "features=[GainRaw=3]", "transfer.timeout=150ms")) {
      camera.setExposure(0.0025);
      assertEquals(
          List.of(2500, 3, 1, 0),
          Stream.of(
                  FakeCamera.EXPOSURE,
                  FakeCamera.GAIN,
                  FakeCamera.TRIGGER_MODE,
                  FakeCamera.TRIGGER_SOURCE)
              .map(fake::register)
              .toList());
      camera.arm(FIRST, 1);
      assertSays(
          DeviceException.class,
          "0 of 1 frames came; check the trigger cable",
          () -> camera.readFrames(FIRST));
      assertSays(BadInputException.class, "it exposes for 10.0 to", () -> camera.setExposure(1000));
      assertEquals(2500, fake.register(FakeCamera.EXPOSURE));
    }
  }

  @Test
  void aLostFrameIsNotReplacedByTheNext() throws IOException {
    try (FakeCamera fake = new FakeCamera(false);
        TriggeredCamera camera = open(fake)) {
      AtomicInteger frames = new AtomicInteger();
      fake.beforeEachFrame(() -> fake.losePackets(frames.incrementAndGet() == 2 ? 1 : 0));
      camera.arm(FIRST, 2);
      IntStream.range(0, 3).forEach(_ -> fake.pulse());
      assertSays(DeviceException.class, "65403 came after 65401", () -> camera.readFrames(FIRST));
    }
  }

  @Test
  void lostPacketsNeverBecomeAFrame() throws IOException {
    try (FakeCamera fake = new FakeCamera(false);
        TriggeredCamera camera =
            open(fake, "trigger=software", "region.width=256", "region.height=128")) {
      fake.light((x, y) -> x + y);
      fake.losePackets(0.4);
      camera.arm(FIRST, 1);
      assertSays(DeviceException.class, "a frame was lost", () -> camera.readFrames(FIRST));
      fake.losePackets(0);
      camera.arm(FIRST.retried(), 1);
      short[] counts = camera.readFrames(FIRST.retried()).getFirst().counts();
      IntStream.range(0, counts.length)
          .forEach(at -> assertEquals(at % 256 + at / 256, counts[at]));
    }
  }

  @Test
  void namesWhatTheCameraLacks() throws IOException {
    try (FakeCamera fake = new FakeCamera(false)) {
      assertSays(
          BadInputException.class, "no PixelFormat Mono10", () -> open(fake, "format=mono10"));
      assertSays(BadInputException.class, "no TriggerSource Line3", () -> open(fake, "line=Line3"));
      assertSays(BadInputException.class, "'region' needs", () -> open(fake, "region.x=2040"));
      assertSays(
          DeviceException.class, "set GainRaw=11", () -> open(fake, "features=[GainRaw=11]"));
      assertEquals(0, fake.held());
    }
  }

  @Test
  void aGainThatAnotherProgramLeftIsAnotherSetUp() throws IOException {
    try (FakeCamera fake = new FakeCamera(false)) {
      Supplier<Identity> identity =
          () -> {
            try (TriggeredCamera camera = open(fake)) {
              return camera.identity();
            }
          };
      Identity first = identity.get();
      assertEquals(first, identity.get());
      open(fake, "features=[GainRaw=3]").close();
      assertNotEquals(first, identity.get());
    }
  }
}
