package org.lightloop.model.spiking.calibration;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.report.Figure;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.Placement;
import org.lightloop.model.spiking.bench.Stored;
import org.lightloop.model.spiking.bench.Unit;

/** What the calibrations of the diffractive unit share. */
abstract class UnitCalibrator<S extends Record> implements Calibrator<S> {
  private final String name;
  private final Class<S> settingsType;

  UnitCalibrator(String name, Class<S> settingsType) {
    this.name = name;
    this.settingsType = settingsType;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final Class<S> settingsType() {
    return settingsType;
  }

  @Override
  public List<DeviceNeed> needs() {
    return Unit.NEEDS;
  }

  /** A flawless bench needs none of these, and a network is built without them. */
  @Override
  public final Calibration nominal(S settings) {
    return new Calibration(Map.of(), Map.of());
  }

  /** The window on this bench, through the calibrations that come earlier. */
  static Placement placement(Geometry geometry, CalibrationBench bench) {
    Placement placement = Placement.of(geometry.space(), bench::earlierIfAny);
    return bench.measure(
        0,
        devices -> {
          placement.requireFit(new Unit(devices));
          return placement;
        });
  }

  /** A stored picture, with its greatest value as white. */
  static Figure.Picture shown(DataArray array, Figure.Palette palette) {
    float[] values = array.toFloats();
    float white = palette == Figure.Palette.PHASE ? Frames.LEVELS : Float.MIN_NORMAL;
    for (float value : values) {
      white = Math.max(white, value);
    }
    for (int i = 0; i < values.length; i++) {
      values[i] /= white;
    }
    return new Figure.Picture(array.shape().get(0), array.shape().get(1), values, palette);
  }

  /** The calibration's pictures of these names, side by side. */
  static Figure gallery(String title, Calibration calibration, String... names) {
    return new Figure.Gallery(
        title,
        Stream.of(names).map(each -> each.replace('_', ' ')).toList(),
        List.of(
            new Figure.PictureRow(
                "",
                Stream.of(names)
                    .map(each -> shown(Stored.array(calibration, each), Figure.Palette.INTENSITY))
                    .toList())));
  }
}
