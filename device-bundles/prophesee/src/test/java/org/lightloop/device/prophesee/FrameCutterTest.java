package org.lightloop.device.prophesee;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lightloop.device.prophesee.EventCameraTest.lit;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lightloop.api.data.EventChunk;
import org.lightloop.api.device.Size;

class FrameCutterTest {
  private static FrameCutter cutter(int frames, String... changes) {
    return new FrameCutter(
        EventCameraTest.settings(List.of("address=/pipe", "window=50us"), changes),
        new Size(1, 16),
        frames,
        1000);
  }

  /** ON events at these times, the first in column 0, the next in column 1, and so on. */
  private static EventChunk chunk(List<EventChunk.Trigger> triggers, long... micros) {
    boolean[] on = new boolean[micros.length];
    Arrays.fill(on, true);
    return new EventChunk(
        micros.length,
        micros,
        IntStream.range(0, micros.length).toArray(),
        new int[micros.length],
        on,
        triggers);
  }

  private static List<EventChunk.Trigger> rising(long... micros) {
    return Arrays.stream(micros).mapToObj(time -> new EventChunk.Trigger(time, 0, true)).toList();
  }

  @Test
  void aFrameRunsFromItsDelayToItsWindowOrTheNextFrame() {
    FrameCutter cutter = cutter(2, "delay=10us");
    cutter.add(chunk(rising(999, 1000, 1040), 1010, 1011, 1050, 1051, 1049, 1100, 1101));
    assertEquals(List.of(List.of(1, 2, 4), List.of(3, 5)), lit(cutter.frames()));
  }

  @Test
  void onlyTheChosenEdgeOfTheChosenChannelCounts() {
    FrameCutter cutter = cutter(1, "edge=falling", "channel=6");
    cutter.add(
        chunk(
            List.of(
                new EventChunk.Trigger(1100, 6, true),
                new EventChunk.Trigger(1200, 0, false),
                new EventChunk.Trigger(1300, 6, false)),
            1101,
            1201,
            1301));
    assertEquals(List.of(List.of(2)), lit(cutter.frames()));
  }

  @Test
  void aLostLastTriggerLeavesTheMeasurementIncomplete() {
    FrameCutter cutter = cutter(3);
    cutter.add(chunk(rising(1100, 1200)));
    assertFalse(cutter.isComplete(Long.MAX_VALUE, 0));
    assertEquals("2 of 3 triggers", cutter.progress());
  }

  @Test
  void itWaitsAsLongAsASurplusTriggerCouldCome() {
    FrameCutter even = cutter(3);
    even.add(chunk(rising(10_000, 30_000, 50_000)));
    assertFalse(even.isComplete(75_000, 50_000));
    assertTrue(even.isComplete(90_000, 50_000));

    FrameCutter uneven = cutter(3, "even_triggers=false");
    uneven.add(chunk(rising(10_000, 11_000, 50_000)));
    assertFalse(uneven.isComplete(150_000, 50_000));
    assertTrue(uneven.isComplete(160_000, 50_000));
    assertEquals(Optional.empty(), uneven.fault());
  }

  @Test
  void theClockFollowsTheLeastDelayedWordAndNeverRunsAhead() {
    CameraClock clock = new CameraClock(0, 9_000_000);
    clock.observe(10_000, 11_000_000);
    clock.observe(11_000, 500_000_000);
    assertEquals(10_000 + 999_000, clock.at(1_011_000_000), 1);
  }
}
