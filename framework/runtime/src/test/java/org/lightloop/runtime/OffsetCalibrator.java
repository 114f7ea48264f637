package org.lightloop.runtime;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.report.Figure;
import org.lightloop.api.settings.NoSettings;

/** Takes seven exposures to read the meter's noise. */
final class OffsetCalibrator implements Calibrator<NoSettings> {
  @Override
  public String name() {
    return "offset";
  }

  @Override
  public Class<NoSettings> settingsType() {
    return NoSettings.class;
  }

  @Override
  public List<DeviceNeed> needs() {
    return List.of(FakeBenches.METER);
  }

  @Override
  public long exposures(NoSettings settings) {
    return 7;
  }

  @Override
  public Calibration nominal(NoSettings settings) {
    return of(0);
  }

  @Override
  public Calibration measure(NoSettings settings, CalibrationBench bench) {
    return of(bench.measure(7, ScaleModel::read)[1]);
  }

  @Override
  public Calibration fit(NoSettings settings, Path recording, DataFiles files) {
    return of(files.read(recording).real(0));
  }

  @Override
  public List<Figure> plot(Calibration calibration) {
    return List.of();
  }

  private static Calibration of(double offset) {
    return new Calibration(
        Map.of("offset", DataArray.of(new float[] {(float) offset}, 1)), Map.of("offset", offset));
  }
}
