package org.lightloop.model.spiking.bench;

import java.util.Map;
import java.util.function.IntFunction;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.device.Size;

/**
 * Where the model's window lies on each device.
 *
 * @param left the SLM's column that the window begins at; its pixels are the SLM's own
 * @param toDmd from the window to the mirrors that light it
 * @param toSensor from the window to the pixels straight ahead of it
 */
public record Registration(
    Size slm, int left, int top, Size dmd, Affine toDmd, Size sensor, Affine toSensor) {
  public static final String KIND = "spike-registration";

  /** For devices that are the window, pixel for pixel. */
  public static Registration coincident(Size window) {
    return new Registration(window, 0, 0, window, Affine.IDENTITY, window, Affine.IDENTITY);
  }

  public static Registration of(Calibration calibration) {
    DataArray sizes = Stored.array(calibration, "sizes");
    DataArray corner = Stored.array(calibration, "slm_corner");
    IntFunction<Size> size =
        row -> new Size((int) sizes.real(2 * row), (int) sizes.real(2 * row + 1));
    return new Registration(
        size.apply(0),
        (int) corner.real(0),
        (int) corner.real(1),
        size.apply(1),
        Affine.of(Stored.array(calibration, "to_dmd")),
        size.apply(2),
        Affine.of(Stored.array(calibration, "to_sensor")));
  }

  public Map<String, DataArray> arrays() {
    long[] sizes = {
      slm.height(), slm.width(), dmd.height(), dmd.width(), sensor.height(), sensor.width()
    };
    return Map.of(
        "sizes", DataArray.of(sizes, 3, 2),
        "slm_corner", DataArray.of(new long[] {left, top}, 2),
        "to_dmd", toDmd.toArray(),
        "to_sensor", toSensor.toArray());
  }
}
