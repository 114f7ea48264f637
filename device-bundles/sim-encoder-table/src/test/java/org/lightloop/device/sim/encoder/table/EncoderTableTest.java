package org.lightloop.device.sim.encoder.table;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.settings.SettingTree;

class EncoderTableTest {
  private static final Measurement FIRST = new Measurement(Measurement.Purpose.RUN, 1, 0, 0);

  /** Both LCDs clear, and the light on. */
  private static EncoderTable table(long seed, double volts, String... settings) {
    EncoderTable table =
        new EncoderTable(SettingTree.parse(settings).bind(TableSettings.class), seed);
    for (String lcd : List.of("lcd1", "lcd2")) {
      byte[] levels = new byte[table.size(lcd).pixels()];
      Arrays.fill(levels, (byte) 255);
      table.show(lcd, new GreyFrame(table.size(lcd), levels));
    }
    table.set("light", new double[] {1});
    table.set("intensifier", new double[] {volts});
    table.set("monitor1/binning", new double[] {46});
    return table;
  }

  /** Counts above black, with every {@code step}th mirror on. */
  private static List<double[]> read(
      EncoderTable table, String port, Measurement measurement, int step, int frames) {
    BitFrame pattern = BitFrame.dark(table.size("dmd"));
    IntStream.iterate(0, at -> at < pattern.size().pixels(), at -> at + step)
        .forEach(pattern::turnOn);
    table.play("dmd", measurement, Collections.nCopies(frames, pattern));
    return table.frames(port, measurement).stream()
        .map(
            frame ->
                IntStream.range(0, frame.counts().length)
                    .mapToDouble(at -> Short.toUnsignedInt(frame.counts()[at]) - 100)
                    .toArray())
        .toList();
  }

  private static double[] read(EncoderTable table, String port, Measurement measurement, int step) {
    return read(table, port, measurement, step, 1).getFirst();
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }

  private static double spread(double[] values) {
    double mean = mean(values);
    return Math.sqrt(
        mean(Arrays.stream(values).map(value -> Math.pow(value / mean - 1, 2)).toArray()));
  }

  @Test
  void noiseFollowsSeedPurposeAndIdButNotHistoryOrAttempt() {
    EncoderTable table = table(1, 3.3);
    double[] once = read(table, "camera", FIRST, 23);
    for (Measurement other :
        List.of(
            new Measurement(Measurement.Purpose.RUN, 2, 0, 0),
            new Measurement(Measurement.Purpose.REFERENCE, 1, 0, 0))) {
      assertFalse(Arrays.equals(once, read(table, "camera", other, 23)));
    }
    assertThrows(DeviceException.class, () -> table.frames("camera", FIRST));
    assertArrayEquals(once, read(table, "camera", FIRST.retried(), 23));
    assertArrayEquals(once, read(table(1, 3.3), "camera", FIRST, 23));
    assertFalse(Arrays.equals(once, read(table(2, 3.3), "camera", FIRST, 23)));
    assertNotEquals(table.unit("lcd1"), table(2, 3.3).unit("lcd1"));
  }

  @Test
  void hasTheStandardSpreadScatterAndDrift() {
    EncoderTable table = table(1, 3.3);
    double[] light = read(table, "monitor1", FIRST, 1);
    assertEquals(0.1, spread(light), 0.03);
    double[] activations =
        read(table, "monitor2", FIRST, 23, 800).stream().mapToDouble(frame -> frame[7]).toArray();
    assertEquals(0.027, 0.6 * spread(activations), 0.002);
    double later =
        mean(read(table, "monitor1", new Measurement(Measurement.Purpose.RUN, 1, 0, 200_000), 1));
    assertEquals(0.01, Math.abs(later / mean(light) - 1), 0.0099);
  }

  @Test
  void binningPoolsTheResolvedImage() {
    EncoderTable table = table(1, 0);
    double binned = mean(read(table, "monitor1", FIRST, 7));
    table.set("monitor1/binning", new double[] {1});
    assertEquals(binned, mean(read(table, "monitor1", FIRST, 7)), 1e-3 * binned);
  }

  @Test
  void theIntensifierSaturatesGrowsWithVoltsAndCanBeDestroyed() {
    double dim = mean(read(table(1, 3.3), "monitor2", FIRST, 47));
    assertEquals(1.5, mean(read(table(1, 3.3), "monitor2", FIRST, 23)) / dim, 0.15);
    assertTrue(mean(read(table(1, 3.75), "monitor2", FIRST, 47)) > 1.1 * dim);
    assertEquals(0, mean(read(table(1, 0), "monitor2", FIRST, 47)), 1);
    assertTrue(mean(read(table(1, 5.3), "monitor2", FIRST, 1)) > 0);

    EncoderTable overdriven = table(1, 6.5);
    assertThrows(DeviceException.class, () -> read(overdriven, "monitor2", FIRST, 1));
    overdriven.set("intensifier", new double[] {3.3});
    assertThrows(DeviceException.class, () -> read(overdriven, "monitor2", FIRST, 47));
  }
}
