package org.lightloop.device.sim.diffractive.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.compute.kernel.Bits;
import org.lightloop.compute.kernel.Fields;
import org.lightloop.compute.kernel.FreeSpace;
import org.lightloop.compute.kernel.Propagator;

class DiffractiveTableTest {
  private static final Size WINDOW = new Size(48, 48);
  private static final String SMALL = "window=48 distance=3.6cm ";
  private static final String FAULTLESS =
      "phase_error=0 aberration=0 crosstalk=0 shift=0 rotation=0 distance_error=0 beam_edge=1"
          + " threshold_spread=0 noise=0 bad_pixels=0 drift=0 ";
  private static final Measurement FIRST = new Measurement(Measurement.Purpose.RUN, 0, 0, 0);

  private final BitFrame pattern = pattern(1);

  @Test
  void withoutErrorsAPixelFiresOneContrastStepAboveTheThresholdLight() {
    Floats field = Floats.allocate(2 * WINDOW.pixels());
    Bits.unpack(pattern, field.part(0, 2));
    new Propagator(new FreeSpace(WINDOW, 12.5e-6, 520e-9, 0.036)).propagate(field, field);
    Fields.overlap(field, field, field.part(0, 2));
    BitFrame expected = Bits.above(field.part(0, 2), (0.05f * 4 + 0.001f) * 1.25f - 0.001f, WINDOW);
    assertTrue(expected.countOn() > 200);
    assertEquals(0, differences(expected, measure(FAULTLESS, 1, FIRST, 0.05, pattern).getFirst()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "phase_error=0.44",
        "aberration=1",
        "crosstalk=0.02",
        "shift=1",
        "rotation=0.2",
        "distance_error=0.03",
        "beam_edge=0.86",
        "threshold_spread=0.1",
        "noise=0.05",
        "bad_pixels=0.01",
        "drift=0.03"
      })
  void eachErrorAloneChangesTheSpikes(String error) {
    assertNotEquals(
        0,
        differences(
            measure(FAULTLESS, 1, FIRST, 0.05, pattern).getFirst(),
            measure(FAULTLESS + error, 1, FIRST, 0.05, pattern).getFirst()));
  }

  @Test
  void noiseFollowsTheSeedAndTheIdButNotTheAttempt() {
    BitFrame first = measure("", 1, FIRST, 0.05, pattern).getFirst();
    assertEquals(0, differences(first, measure("", 1, FIRST.retried(), 0.05, pattern).getFirst()));
    assertNotEquals(0, differences(first, measure("", 2, FIRST, 0.05, pattern).getFirst()));
    assertNotEquals(
        0,
        differences(
            first,
            measure("", 1, new Measurement(Measurement.Purpose.RUN, 1, 0, 0), 0.05, pattern)
                .getFirst()));
  }

  @Test
  void withoutTheHardResetOneFrameBleedsIntoTheNext() {
    List<BitFrame> reset = measure(FAULTLESS, 1, FIRST, 0.05, pattern, pattern(2), pattern);
    assertEquals(0, differences(reset.getFirst(), reset.getLast()));
    List<BitFrame> repeated = measure(FAULTLESS, 1, FIRST, 0, pattern, pattern);
    assertTrue(repeated.getFirst().countOn() > WINDOW.pixels() / 2);
    assertEquals(0, repeated.getLast().countOn());
  }

  @Test
  void theFramesOfAnotherMeasurementAreNeverServed() {
    DiffractiveTable table = table("", 1);
    table.play("dmd", FIRST, List.of(pattern));
    assertThrows(DeviceException.class, () -> table.spikes("sensor", FIRST.retried()));
  }

  private static DiffractiveTable table(String settings, long seed) {
    return new DiffractiveTable(
        SettingTree.parse((SMALL + settings).split(" ")).bind(TableSettings.class), seed);
  }

  private static List<BitFrame> measure(
      String settings, long seed, Measurement measurement, double light, BitFrame... patterns) {
    DiffractiveTable table = table(settings, seed);
    table.set("threshold", new double[] {light});
    table.play("dmd", measurement, List.of(patterns));
    return table.spikes("sensor", measurement);
  }

  private static BitFrame pattern(long seed) {
    return new BitFrame(
        WINDOW, new SplittableRandom(seed).longs(WINDOW.pixels() / Long.SIZE).toArray());
  }

  private static int differences(BitFrame a, BitFrame b) {
    return (int) IntStream.range(0, WINDOW.pixels()).filter(i -> a.isOn(i) != b.isOn(i)).count();
  }
}
