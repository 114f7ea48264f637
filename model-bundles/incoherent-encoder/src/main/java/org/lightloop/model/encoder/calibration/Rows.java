package org.lightloop.model.encoder.calibration;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.data.DataArray;

/** Lists of equally long rows, to and from a calibration's arrays. */
final class Rows {
  private Rows() {}

  static List<float[]> split(float[] values, int count) {
    int each = values.length / count;
    return IntStream.range(0, count)
        .mapToObj(row -> Arrays.copyOfRange(values, row * each, (row + 1) * each))
        .toList();
  }

  static DataArray stack(List<float[]> rows) {
    return DataArray.ofRows(rows, List.of(rows.getFirst().length));
  }

  static List<float[]> of(Calibration calibration, String name) {
    DataArray array = calibration.arrays().get(name);
    if (array == null) {
      throw new BadInputException(
          "a run needs calibrations that were made on its bench, and this one has no '"
              + name
              + "'");
    }
    return split(array.toFloats(), array.shape().getFirst());
  }

  static float[] make(int length, IntToDoubleFunction valueAt) {
    float[] row = new float[length];
    for (int at = 0; at < length; at++) {
      row[at] = (float) valueAt.applyAsDouble(at);
    }
    return row;
  }

  static double[] column(List<float[]> rows, int index) {
    return rows.stream().mapToDouble(row -> row[index]).toArray();
  }

  static DoubleStream values(float[] row) {
    return IntStream.range(0, row.length).mapToDouble(at -> row[at]);
  }
}
