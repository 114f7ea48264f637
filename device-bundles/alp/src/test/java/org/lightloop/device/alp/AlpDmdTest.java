package org.lightloop.device.alp;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lightloop.testkit.Failures.assertSays;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.MissingSoftwareException;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.testkit.Eventually;

class AlpDmdTest {
  private static final Measurement ANY = new Measurement(Measurement.Purpose.RUN, 0, 0, 0);

  private final AlpFixture bench = new AlpFixture();
  private final StandIn unit = bench.unit;

  @AfterEach
  void keptTheCallOrder() {
    bench.close();
  }

  private AlpDmd open(String... settings) {
    List<String> all = Stream.concat(bench.settings().stream(), Stream.of(settings)).toList();
    return new AlpDmd(SettingTree.parse(all.toArray(String[]::new)).bind(AlpSettings.class));
  }

  private static List<BitFrame> speckles(Size size, int count) {
    SplittableRandom random = new SplittableRandom(count);
    List<BitFrame> patterns = Stream.generate(() -> BitFrame.dark(size)).limit(count).toList();
    patterns.forEach(each -> random.ints(size.pixels(), 0, size.pixels()).forEach(each::turnOn));
    return patterns;
  }

  @ParameterizedTest
  @CsvSource({"'',false,false", "16,false,false", "'',true,false", "16,true,true"})
  void putsEachPixelOnItsMirror(String packed, boolean flipX, boolean flipY) {
    try (AlpDmd dmd =
        open(
            "packed_row_bytes=" + packed,
            "region.x=5",
            "region.y=3",
            "region.width=71",
            "region.height=9",
            "region.flip_x=" + flipX,
            "region.flip_y=" + flipY)) {
      // More patterns than one upload takes.
      List<BitFrame> patterns = speckles(dmd.size(), 300);
      dmd.play(ANY, patterns);
      List<BitFrame> shown = bench.patterns();
      assertEquals(300, shown.size());
      for (int n = 0; n < shown.size(); n++) {
        BitFrame expected = BitFrame.dark(AlpFixture.SIZE);
        for (int at = 0; at < 71 * 9; at++) {
          if (patterns.get(n).isOn(at)) {
            expected.turnOn(
                (flipY ? 11 - at / 71 : 3 + at / 71) * 80 + (flipX ? 75 - at % 71 : 5 + at % 71));
          }
        }
        assertArrayEquals(expected.words(), shown.get(n).words(), "pattern " + n);
      }
    }
  }

  @Test
  void sendsOnePulseForEachPatternThoughTheMemoryIsShort() {
    bench.attach(12, 4, false);
    try (AlpDmd dmd = open()) {
      List<BitFrame> patterns = speckles(dmd.size(), 10);
      dmd.play(ANY, patterns);
      dmd.blank();
      assertEquals(10, unit.pulses());
      assertArrayEquals(patterns.getLast().words(), bench.patterns().get(1).words());
      assertTrue(bench.isSafe());
    }
  }

  @Test
  void setsTheTimingAndScalesItToAnotherRate() {
    try (AlpDmd dmd =
        open(
            "picture_time=2ms",
            "illuminate_time=1ms",
            "synch_delay=30us",
            "synch_width=100us",
            "synch_polarity=low")) {
      assertEquals(500, dmd.frameRate());
      dmd.playAt(ANY, 1000, speckles(dmd.size(), 1));
      assertArrayEquals(
          new int[] {500, 1000, 30, 50}, IntStream.range(0, 4).map(unit::timing).toArray());
      dmd.play(ANY, speckles(dmd.size(), 1));
      assertArrayEquals(
          new int[] {1000, 2000, 30, 100}, IntStream.range(0, 4).map(unit::timing).toArray());
      assertEquals(2007, unit.polarity());
      assertSays(
          BadInputException.class,
          "at least 70us",
          () -> dmd.playAt(ANY, 20_000, speckles(dmd.size(), 1)));
    }
  }

  @Test
  void aSlaveWaitsForAnEdgeForEachPatternButBlanksWithout() {
    bench.attach(12, 1000, true);
    try (AlpDmd dmd = open("trigger=falling")) {
      dmd.blank();
      assertTrue(bench.isSafe());
      var playing = CompletableFuture.runAsync(() -> dmd.play(ANY, speckles(dmd.size(), 2)));
      Eventually.holds("the sequence starts", () -> unit.shownCount() == 2);
      unit.trigger();
      assertFalse(bench.isSafe() || playing.isDone());
      unit.trigger();
      playing.join();
      assertEquals(2008, unit.edge());
    }
  }

  @Test
  void anInterruptHaltsALongSequenceAndBlankingClearsItsPicture() throws InterruptedException {
    try (AlpDmd dmd = open()) {
      Thread caller =
          Thread.ofPlatform()
              .start(
                  () ->
                      assertThrows(
                          DeviceException.class,
                          () -> dmd.playAt(ANY, 0.1, speckles(dmd.size(), 50))));
      Eventually.holds("the sequence starts", () -> unit.shownCount() == 50);
      caller.interrupt();
      caller.join();
      dmd.blank();
      assertTrue(bench.isSafe());
    }
  }

  @Test
  void aFailedUploadShowsNothingAndFreesItsMemory() {
    try (AlpDmd dmd = open()) {
      unit.failUploads(1011);
      assertSays(
          DeviceException.class,
          "AlpSeqPut gave 1011: communication failed",
          () -> dmd.play(ANY, speckles(dmd.size(), 2)));
      assertEquals(List.of(0, 1), List.of(unit.pulses(), unit.held()));
    }
  }

  @Test
  void namesWhatKeepsItFromOpening() {
    assertSays(
        MissingSoftwareException.class,
        "install ViALUX's ALP-4",
        () -> open("library=/nowhere/alp.so"));
    assertSays(DeviceException.class, "not online", () -> open("serial=1"));
    assertSays(BadInputException.class, "no dark phase", () -> open("illuminate_time=190us"));
    assertSays(BadInputException.class, "'region' needs 81 columns", () -> open("region.width=81"));
    assertSays(BadInputException.class, "too small", () -> open("packed_row_bytes=9"));
    try (AlpDmd _ = open()) {
      assertSays(DeviceException.class, "another program", () -> open("serial=12345"));
    }
    bench.attach(255, 1000, false);
    assertSays(DeviceException.class, "no DMD attached", this::open);
  }

  @Test
  void calibrationsOutlastAnotherRateButNotAnotherShareOfLight() {
    assertEquals(identity("picture_time=2ms"), identity("picture_time=1ms"));
    Identity half = identity("picture_time=2ms", "illuminate_time=1ms");
    assertEquals(half, identity("picture_time=1ms", "illuminate_time=500us"));
    assertNotEquals(half, identity("picture_time=4ms", "illuminate_time=1ms"));
  }

  private Identity identity(String... settings) {
    try (AlpDmd dmd = open(settings)) {
      return dmd.identity();
    }
  }
}
