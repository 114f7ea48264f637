package org.lightloop.model.spiking.calibration;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.lightloop.api.device.BitFrame;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.Unit;

/**
 * Grey pictures from a sensor that only fires: each pattern is shown at several levels of the
 * threshold light, and a pixel is as bright as the steps that it passes add up to.
 *
 * @param lowest the first level of the light, as a share of its full power
 * @param ratio of each level to the one before
 */
record Ladder(double lowest, double ratio, int steps) {
  /** A dark frame goes with each step, to leave out the pixels that fire by themselves. */
  int exposures(int patterns) {
    return steps * (patterns + 1);
  }

  /** For each of the DMD's patterns, the picture of the pixels that {@code view} picks. */
  List<float[]> pictures(Unit unit, List<BitFrame> patterns, UnaryOperator<BitFrame> view) {
    List<BitFrame> sequence = new ArrayList<>(patterns);
    sequence.addFirst(BitFrame.dark(patterns.getFirst().size()));
    List<float[]> pictures = new ArrayList<>();
    double rate = unit.leisurelyRate();
    for (int step = 0; step < steps; step++) {
      double level = lowest * StrictMath.pow(ratio, step);
      float height = (float) (level - level / ratio);
      List<BitFrame> frames = unit.expose(level, rate, sequence).stream().map(view).toList();
      BitFrame hot = frames.getFirst();
      for (int n = 0; n < patterns.size(); n++) {
        if (step == 0) {
          pictures.add(new float[hot.size().pixels()]);
        }
        float[] picture = pictures.get(n);
        Frames.forEachOn(
            frames.get(n + 1), pixel -> picture[pixel] += hot.isOn(pixel) ? 0 : height);
      }
    }
    return pictures;
  }
}
