package org.lightloop.model.mesh;

import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.data.DataArray;

/** Between the double precision of fits and the arrays of a stored calibration. */
final class Numbers {
  private Numbers() {}

  static DataArray array(double[] values, int... shape) {
    return DataArray.of(floats(values), shape);
  }

  static float[] floats(double[] values) {
    float[] floats = new float[values.length];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) values[i];
    }
    return floats;
  }

  static DataArray stored(Calibration calibration, String name) {
    DataArray array = calibration.arrays().get(name);
    if (array == null) {
      throw new BadInputException("the chip's calibration lacks '" + name + "'; calibrate again");
    }
    return array;
  }

  static double[] of(Calibration calibration, String name) {
    DataArray array = stored(calibration, name);
    return IntStream.range(0, array.length()).mapToDouble(array::real).toArray();
  }
}
