package org.lightloop.model.encoder.calibration;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.data.DataArray;
import org.lightloop.model.encoder.bench.LookUpTable;

/** What each calibration would find on a flawless bench of the paper's size. */
public final class Flawless {
  private static final int SIDE = 40;
  private static final int NEURONS = 36;
  private static final float LIT_PIXELS_AT_FULL_LOAD = 112;

  private Flawless() {}

  /** All but the scene's, by kind. */
  public static Map<String, Calibration> calibrations() {
    return Map.of(
        Lcds.KIND, lcd(),
        AlignmentCalibrator.KIND, alignment(),
        InputCalibrator.KIND, inputs(),
        MultiplierCalibrator.KIND, multiplier(),
        IntensifierCalibrator.KIND, intensifier());
  }

  static Calibration lcd() {
    float[] linear = Rows.make(LookUpTable.LEVELS, level -> level / (LookUpTable.LEVELS - 1.0));
    return of(
        Map.of(
            "transmission",
            rows(2, linear),
            "seconds",
            rows(1, 1e-3f, 1e-3f, 1e-3f),
            "black",
            rows(1, 0, 0, 0)));
  }

  static Calibration alignment() {
    return of(Map.of("shifts", rows(NEURONS, 0, 0)));
  }

  static Calibration inputs() {
    return of(Map.of("blur", rows(1, 0)));
  }

  static Calibration scene(List<float[]> poses) {
    return of(
        Map.of("poses", Rows.stack(poses), "captured", rows(poses.size(), new float[SIDE * SIDE])));
  }

  static Calibration multiplier() {
    return of(Map.of("lcd1_lines", rows(NEURONS, 1, 0, 0), "lcd2_lines", rows(NEURONS, 1, 0, 0)));
  }

  static Calibration intensifier() {
    Curve curve = Curve.TYPICAL;
    return new Calibration(
        Map.of(
            "coefficients",
            rows(
                NEURONS,
                (float) curve.a(),
                (float) curve.b(),
                (float) curve.c(),
                (float) curve.d()),
            "greatest",
            rows(NEURONS, LIT_PIXELS_AT_FULL_LOAD, 1),
            "errors",
            rows(NEURONS, 0, 0)),
        Map.of("volts", 3.3));
  }

  private static DataArray rows(int count, float... row) {
    return Rows.stack(Collections.nCopies(count, row));
  }

  private static Calibration of(Map<String, DataArray> arrays) {
    return new Calibration(arrays, Map.of());
  }
}
