package org.lightloop.app.segmentation;

import java.util.Arrays;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.Volume;

/** A scan as the network sees it: upright, resampled and normalised, in half-precision floats. */
record Prepared(Box box, short[] halves) {
  /** More voxels than this would not leave room for a prediction. */
  private static final double MOST_VOXELS = 5e8;

  static Prepared of(Scan scan, SegmentationSettings settings) {
    Box box = workingBox(scan, settings);
    boolean windowed = !settings.ctWindow().isEmpty();
    double[] range =
        windowed
            ? new double[] {
              settings.ctWindow().get(0), settings.ctWindow().get(1) - settings.ctWindow().get(0)
            }
            : meanAndSpread(scan);
    double least = windowed ? 0 : -1000;
    double greatest = windowed ? 1 : 1000;
    short[] halves = new short[box.voxels()];
    new Stretch(scan.box(), box)
        .run(
            (z, y, x) -> {
              double value = (scan.at(z, y, x) - range[0]) / range[1];
              return Double.isNaN(value) ? 0 : Math.clamp(value, least, greatest);
            },
            (z, y, x, value) -> halves[box.index(z, y, x)] = Float.floatToFloat16((float) value));
    return new Prepared(box, halves);
  }

  private static Box workingBox(Scan scan, SegmentationSettings settings) {
    double[] sides = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      double metres = scan.volume().spacing(scan.lattice().fileAxes()[axis]) / 1000;
      double scale =
          settings.spacing().isEmpty() ? 1 : metres / settings.spacing().get(axis).metres();
      sides[axis] =
          settings.resize().isEmpty()
              ? Math.max(1, Math.rint(scan.box().side(axis) * scale))
              : settings.resize().get(axis);
    }
    if (sides[0] * sides[1] * sides[2] > MOST_VOXELS) {
      throw new BadInputException(
          scan.path()
              + ": would have the sides "
              + Arrays.toString(sides)
              + ", which is over 500 million voxels; resample it more coarsely");
    }
    return new Box((int) sides[0], (int) sides[1], (int) sides[2]);
  }

  private static double[] meanAndSpread(Scan scan) {
    Volume volume = scan.volume();
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (int i = 0, length = volume.stored().length(); i < length; i++) {
      double value = volume.value(i);
      if (Double.isFinite(value)) {
        count++;
        sum += value;
        squares += value * value;
      }
    }
    double spread = Math.sqrt(squares / count - Math.pow(sum / count, 2));
    if (!(spread > 0)) {
      throw new BadInputException(
          scan.path() + ": is blank: all its voxels are equal, or not numbers");
    }
    return new double[] {sum / count, spread};
  }

  float at(int z, int y, int x) {
    return Float.float16ToFloat(halves[box.index(z, y, x)]);
  }
}
