package org.lightloop.device.sim.diffractive.table;

import java.util.random.RandomGenerator;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;
import org.lightloop.compute.kernel.Bits;
import org.lightloop.compute.kernel.Elements;

/**
 * Pixels that fire when log(I + dark) has risen by their own contrast step above a stored
 * reference. The threshold light sets that reference before each frame: the hard reset. Without it,
 * a pixel's reference is whatever it saw at its last event, and one frame bleeds into the next.
 */
final class EventPixels {
  /** The dark current, as an intensity in units of the illumination. */
  static final float DARK = 0.001f;

  /** Steps so small and so large that a pixel always fires, or never does. */
  private static final float HOT = 1e-12f;

  private static final float DEAD = 1e12f;

  private final Size window;

  /** For each pixel, one over the ratio of intensities that makes it fire. */
  private final Floats sensitivity;

  EventPixels(TableSettings settings, Size window, long seed) {
    this.window = window;
    RandomGenerator random = Seeds.stream(seed, "sensor");
    sensitivity = Floats.allocate(window.pixels());
    sensitivity.fill(
        _ -> {
          double ratio =
              (1 + settings.contrast())
                  * StrictMath.exp(settings.thresholdSpread() * random.nextGaussian());
          double fault = random.nextDouble();
          return 1
              / (fault >= settings.badPixels()
                  ? ratio
                  : 2 * fault < settings.badPixels() ? HOT : DEAD);
        });
  }

  /** The ratio of intensities that makes a pixel fire. */
  double step(int pixel) {
    return 1.0 / sensitivity.get(pixel);
  }

  /** Uses up {@code light}. */
  BitFrame fireAfterReset(Floats light, float thresholdLight) {
    Elements.affine(light, 1, DARK, light);
    Elements.multiply(light, sensitivity, light);
    return Bits.above(light, thresholdLight + DARK, window);
  }

  /** Moves the reference of each pixel that has an event, brighter or darker. */
  BitFrame fireWithoutReset(Floats light, float[] references) {
    BitFrame frame = BitFrame.dark(window);
    for (int i = 0; i < references.length; i++) {
      float rise = (light.get(i) + DARK) / (references[i] + DARK);
      boolean brighter = rise * sensitivity.get(i) > 1;
      if (brighter) {
        frame.turnOn(i);
      }
      if (brighter || rise < sensitivity.get(i)) {
        references[i] = light.get(i);
      }
    }
    return frame;
  }
}
