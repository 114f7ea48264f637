package org.lightloop.model.spiking.bench;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.NumberType;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;

/** The arrays that calibrations and runs keep. */
public final class Stored {
  private Stored() {}

  public static DataArray array(Calibration calibration, String name) {
    DataArray array = calibration.arrays().get(name);
    if (array == null) {
      throw new BadInputException("a stored calibration is damaged: it lacks '" + name + "'");
    }
    return array;
  }

  public static double[] numbers(Calibration calibration, String name) {
    DataArray array = array(calibration, name);
    return IntStream.range(0, array.length()).mapToDouble(array::real).toArray();
  }

  /** The values in single precision, along one axis unless a shape is given. */
  public static DataArray of(double[] values, int... shape) {
    float[] narrow = new float[values.length];
    for (int i = 0; i < narrow.length; i++) {
      narrow[i] = (float) values[i];
    }
    return DataArray.of(narrow, shape.length == 0 ? new int[] {values.length} : shape);
  }

  public static DataArray of(GreyFrame picture) {
    return new DataArray(
        NumberType.UINT8,
        List.of(picture.size().height(), picture.size().width()),
        ByteBuffer.wrap(picture.levels()));
  }

  public static GreyFrame picture(DataArray array) {
    byte[] levels = new byte[array.length()];
    array.bytes().get(0, levels);
    return new GreyFrame(new Size(array.shape().get(0), array.shape().get(1)), levels);
  }
}
