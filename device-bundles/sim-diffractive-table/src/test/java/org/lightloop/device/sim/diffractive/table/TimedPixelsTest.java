package org.lightloop.device.sim.diffractive.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.SettingTree;

/** The neuron in time, against the closed forms of a signal that rises exponentially. */
class TimedPixelsTest {
  private static final Size SIZE = new Size(10, 8);

  private static TimedPixels pixels(double frameRate, String... timing) {
    TableSettings settings =
        SettingTree.parse("threshold_spread=0", "bad_pixels=0")
            .with(SettingTree.parse(timing))
            .bind(TableSettings.class);
    return new TimedPixels(new EventPixels(settings, SIZE, 1), SIZE, settings.timing(), frameRate);
  }

  /** Whether the pixels fire in each frame of even light. */
  private static List<Boolean> fire(
      TimedPixels pixels, double thresholdLight, double... intensities) {
    Floats light = Floats.allocate(SIZE.pixels());
    List<Boolean> fired = new ArrayList<>();
    for (double intensity : intensities) {
      light.fill(_ -> intensity);
      fired.add(pixels.frame(light, thresholdLight).isOn(0));
    }
    return fired;
  }

  @ParameterizedTest
  @ValueSource(doubles = {10, 250, 2500})
  void aShorterPatternNeedsMoreLightToRiseOneContrastStep(double rate) {
    double least = (0.101 * 1.25 - 0.001) / (1 - Math.exp(-(1 / rate - 77e-6) / 1e-3));
    assertEquals(List.of(false, true), fire(pixels(rate), 0.1, 0.999 * least, 1.001 * least));
  }

  @Test
  void theDarkTimeClearsABrightFrameBeforeTheNext() {
    assertEquals(List.of(true, false), fire(pixels(2000), 0.1, 3, 0));
    assertEquals(List.of(true, true), fire(pixels(2000, "timing.dark=5us"), 0.1, 3, 0));
  }

  @Test
  void withoutThresholdLightOnlyTheDarkTimeResetsAPixel() {
    assertEquals(List.of(true, true, true), fire(pixels(100), 0, 1, 1, 0.5));
    assertEquals(
        List.of(true, false, false, true), fire(pixels(100, "timing.dark=0us"), 0, 1, 1, 0.5, 1));
  }

  @Test
  void aPixelIsBlindForItsRefractoryPeriod() {
    assertEquals(List.of(true, true, true), fire(pixels(2000), 0.1, 3, 3, 3));
    assertEquals(
        List.of(true, false, true, false),
        fire(pixels(2000, "timing.refractory=1ms"), 0.1, 3, 3, 3, 3));
  }

  @Test
  void aFastReadoutLosesTheRowsThatFiredLast() {
    Floats light = Floats.allocate(SIZE.pixels());
    light.fill(i -> 2 + i / SIZE.width());
    assertEquals(SIZE.pixels(), pixels(2500).frame(light, 0.1).countOn());
    BitFrame fast = pixels(3649).frame(light, 0.1);
    for (int i = 0; i < SIZE.pixels(); i++) {
      assertEquals(i / SIZE.width() >= 5, fast.isOn(i), "pixel " + i);
    }
  }

  @Test
  void aRateThatLeavesNoTimeForAPatternIsRefused() {
    assertThrows(BadInputException.class, () -> pixels(13000));
  }
}
