package org.lightloop.model.encoder.calibration;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Size;
import org.lightloop.api.report.Figure;
import org.lightloop.api.settings.Setting;
import org.lightloop.model.encoder.bench.Alignment;
import org.lightloop.model.encoder.bench.Cells;
import org.lightloop.model.encoder.bench.Optics;
import org.lightloop.model.encoder.bench.Roles;
import org.lightloop.model.encoder.bench.Tap;
import org.osgi.service.component.annotations.Component;

/** Finds where each fan-out copy falls on the first LCD, from the centroid of a lit square. */
@Component(service = Calibrator.class)
public final class AlignmentCalibrator implements Calibrator<AlignmentCalibrator.Settings> {
  public static final String KIND = "alignment";

  /** For a recorded file; the bench needs none. */
  public record Settings(
      @Setting(
              doc =
                  "In a file, the frame that shows the copies of a centred mark, with the dark"
                      + " level taken off.",
              byDefault = "frame")
          String frame,
      @Setting(
              doc = "In a file, the copies along each side of the frame.",
              byDefault = "6",
              min = 1,
              max = 64)
          int across) {}

  public static Alignment read(Calibration calibration) {
    return new Alignment(Rows.stack(Rows.of(calibration, "shifts")).toFloats());
  }

  @Override
  public String name() {
    return KIND;
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public List<DeviceNeed> needs() {
    return Roles.ENCODER;
  }

  @Override
  public List<String> prerequisites() {
    return List.of(Lcds.KIND);
  }

  @Override
  public long exposures(Settings settings) {
    return 1;
  }

  @Override
  public Calibration nominal(Settings settings) {
    return Flawless.alignment();
  }

  @Override
  public Calibration measure(Settings settings, CalibrationBench bench) {
    Lcds lcds = Lcds.from(bench.earlier(Lcds.KIND));
    return bench.measure(
        1,
        devices -> {
          Optics optics = lcds.clear(devices, 0);
          optics.resolvePixels();
          int side = optics.layout().side();
          double middle = (side - 1) / 2.0;
          float[] square =
              Rows.make(
                  side * side,
                  at ->
                      Math.max(Math.abs(at / side - middle), Math.abs(at % side - middle))
                              < side / 4.0
                          ? 1
                          : 0);
          float[] frame = optics.expose(List.of(square), Tap.FIRST_LCD).unclipped().getFirst();
          return locate(frame, optics.layout().first());
        });
  }

  @Override
  public Calibration fit(Settings settings, Path recording, DataFiles files) {
    RecordedArrays file = new RecordedArrays(recording, files);
    List<float[]> lines = file.rows("frame", settings.frame());
    Cells cells =
        new Cells(settings.across(), lines.size() / settings.across() - 2 * Cells.MARGIN, 1);
    if (cells.weightsAcross() < 1
        || !cells.size().equals(new Size(lines.size(), lines.getFirst().length))) {
      throw file.refusal(
          "'%s' is %d x %d pixels, which is no grid of %d x %d square cells"
              .formatted(
                  settings.frame(),
                  lines.size(),
                  lines.getFirst().length,
                  settings.across(),
                  settings.across()));
    }
    return file.naming(() -> locate(Rows.stack(lines).toFloats(), cells));
  }

  private static Calibration locate(float[] frame, Cells cells) {
    List<float[]> shifts = new ArrayList<>();
    double middle = (cells.pitch() - 1) / 2.0;
    for (int cell = 0; cell < cells.count(); cell++) {
      double total = 0;
      double down = 0;
      double right = 0;
      for (int row = 0; row < cells.pitch(); row++) {
        for (int column = 0; column < cells.pitch(); column++) {
          double light = frame[cells.pixel(cell, row, column)];
          total += light;
          down += light * (row - middle);
          right += light * (column - middle);
        }
      }
      if (total <= 0) {
        throw new BadInputException("fan-out copy " + cell + " is dark");
      }
      shifts.add(new float[] {(float) (down / total), (float) (right / total)});
    }
    double[] all = shifts.stream().flatMapToDouble(Rows::values).map(Math::abs).toArray();
    return new Calibration(
        Map.of("shifts", Rows.stack(shifts)),
        Map.of(
            "rms_shift",
                Math.sqrt(Arrays.stream(all).map(shift -> shift * shift).average().orElseThrow()),
            "greatest_shift", Arrays.stream(all).max().orElseThrow()));
  }

  @Override
  public List<Figure> plot(Calibration calibration) {
    List<float[]> shifts = Rows.of(calibration, "shifts");
    Figure.Series copies =
        new Figure.Series("copies", Rows.column(shifts, 1), Rows.column(shifts, 0), false);
    return List.of(
        new Figure.Chart(
            "Shift of each fan-out copy",
            "right (LCD pixels)",
            "down (LCD pixels)",
            List.of(copies)));
  }
}
