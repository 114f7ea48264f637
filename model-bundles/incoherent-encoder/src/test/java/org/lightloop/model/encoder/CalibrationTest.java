package org.lightloop.model.encoder;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.Floats;
import org.lightloop.api.report.Figure;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.formats.InstalledFormats;
import org.lightloop.model.encoder.bench.LookUpTable;
import org.lightloop.model.encoder.calibration.AlignmentCalibrator;
import org.lightloop.model.encoder.calibration.InputCalibrator;
import org.lightloop.model.encoder.calibration.IntensifierCalibrator;
import org.lightloop.model.encoder.calibration.LcdCalibrator;
import org.lightloop.model.encoder.calibration.MultiplierCalibrator;
import org.lightloop.model.encoder.calibration.SceneCalibrator;
import org.lightloop.testkit.Prerequisites;

class CalibrationTest {
  private static final SimulatedBench STANDARD = new SimulatedBench(1);
  private final DataFiles files = new InstalledFormats();
  @TempDir Path folder;

  private static double found(String kind, String figure) {
    return STANDARD.earlier(kind).summary().get(figure);
  }

  private <S extends Record> Calibration fit(
      Calibrator<S> calibrator, Path file, String... settings) {
    Calibration fitted =
        calibrator.fit(SettingTree.parse(settings).bind(calibrator.settingsType()), file, files);
    assertFalse(calibrator.plot(fitted).isEmpty());
    return fitted;
  }

  private Path saved(Map<String, DataArray> arrays) {
    Path file = folder.resolve("recorded.npz");
    files.write(file, arrays);
    return file;
  }

  private static DataArray array(IntToDoubleFunction valueAt, int... shape) {
    Floats values = Floats.allocate(IntStream.of(shape).reduce(1, Math::multiplyExact));
    values.fill(valueAt);
    return DataArray.of(values.toArray(), shape);
  }

  @Test
  void findsTheStandardBenchsErrorsFromItsReadingsAlone() {
    assertEquals(1 / 400.0, found("lcd", "lcd1_least_transmission"), 2e-4);
    assertEquals(1 / 400.0, found("lcd", "lcd2_least_transmission"), 2e-4);
    assertEquals(0.7, found("alignment", "rms_shift"), 0.15);
    assertEquals(0.85, found("inputs", "blur"), 0.06);
    assertEquals(0.027, found("intensifier", "mean_nrmse"), 0.003);
    assertTrue(found("multiplier", "lcd1_mean_nrmse") < 0.03);
    assertTrue(found("multiplier", "lcd2_mean_nrmse") < 0.05);
    for (String kind : List.of("lcd", "alignment", "inputs", "multiplier", "intensifier")) {
      assertFalse(SimulatedBench.CALIBRATORS.get(kind).plot(STANDARD.earlier(kind)).isEmpty());
    }
  }

  @Test
  void capturesSignsThatNarrowAsTheyTurn() {
    SceneCalibrator calibrator = new SceneCalibrator();
    Calibration scene = STANDARD.calibrate(calibrator, "signs=2", "last_angle=60");
    List<List<float[]>> views = SceneCalibrator.views(scene);
    ToDoubleFunction<float[]> plate =
        view -> IntStream.range(0, 40).filter(x -> view[8 * 40 + x] > 0.15).count();
    assertEquals(
        0.5,
        plate.applyAsDouble(views.get(0).get(60)) / plate.applyAsDouble(views.get(0).get(0)),
        0.08);
    assertTrue(
        IntStream.range(0, 1600)
                .filter(at -> Math.abs(views.get(0).get(0)[at] - views.get(1).get(0)[at]) > 0.15)
                .count()
            > 50);
    assertEquals(2, ((Figure.Gallery) calibrator.plot(scene).getFirst()).rows().size());
  }

  @Test
  void refusesASaturatedCamera() {
    SimulatedBench bench = new SimulatedBench(1, "side=8");
    String message =
        assertThrows(
                BadInputException.class,
                () -> bench.calibrate(new LcdCalibrator(), "monitor1_exposure=50ms"))
            .getMessage();
    assertTrue(message.contains("monitor1_exposure"), message);
  }

  @Test
  void fitsTheAuthorsIntensifier() {
    Path file = Prerequisites.realData("encoder-bench/Train_Data_Quickdraw_Nonlinear_fc1act1.npz");
    Calibration fitted =
        fit(
            new IntensifierCalibrator(),
            file,
            "x=train_data_before_intensifier",
            "y=train_data_after_intensifier");
    assertEquals(0.0274, fitted.summary().get("mean_nrmse"), 2e-4);
  }

  @Test
  void recoversKnownCurvesAndLinesFromFiles() {
    DataArray x = array(n -> n * 2.5, 101, 1);
    Path curved =
        saved(
            Map.of(
                "x",
                x,
                "y",
                array(n -> 7 * -Math.expm1(-0.015 * n) + 2 * -Math.expm1(-0.3 * n), 101, 1)));
    assertEquals(0, fit(new IntensifierCalibrator(), curved).summary().get("mean_nrmse"), 1e-3);
    assertTrue(fit(new MultiplierCalibrator(), curved).summary().get("mean_nrmse") > 0.04);

    Path falling = saved(Map.of("x", x, "y", array(n -> 101 - n, 101)));
    assertArrayEquals(
        new float[] {-0.4f, 101, 0},
        fit(new MultiplierCalibrator(), falling).arrays().get("lines").toFloats(),
        1e-5f);
    LookUpTable table =
        new LookUpTable(fit(new LcdCalibrator(), falling).arrays().get("transmission").toFloats());
    assertEquals(List.of(250, 125, 0), List.of(table.level(0), table.level(0.5f), table.level(1)));
  }

  @Test
  void findsShiftAndBlurInFiles() {
    Path mark = saved(Map.of("frame", array(at -> at / 11 == 7 && at % 11 == 4 ? 1 : 0, 11, 11)));
    assertArrayEquals(
        new float[] {2, -1},
        fit(new AlignmentCalibrator(), mark, "across=1").arrays().get("shifts").toFloats());
    IntToDoubleFunction fromMiddle = at -> Math.hypot(at / 21 - 10, at % 21 - 10);
    Path point =
        saved(
            Map.of(
                "x", array(at -> at == 220 ? 255 : 0, 1, 21, 21),
                "y",
                    array(
                        at -> 900 * Math.exp(-Math.pow(fromMiddle.applyAsDouble(at) / 1.5, 2) / 2),
                        1,
                        21,
                        21)));
    assertEquals(1.5, fit(new InputCalibrator(files), point).summary().get("blur"), 1e-6);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "y=after|has no array 'after'; set y to one of dead, nan, short, x",
        "y=short|'x' has 9 rows of 2, and 'short' has 8 rows of 2",
        "y=nan|row 2 of 'nan' holds NaN",
        "y=dead|the reading of neuron 1 never rises"
      })
  void namesTheFileAndTheCause(String setting, String cause) {
    Path file =
        saved(
            Map.of(
                "x",
                array(n -> n, 9, 2),
                "short",
                array(n -> n, 8, 2),
                "nan",
                array(n -> n == 5 ? Double.NaN : n, 9, 2),
                "dead",
                array(n -> n % 2 == 0 ? n : 0, 9, 2)));
    String message =
        assertThrows(BadInputException.class, () -> fit(new IntensifierCalibrator(), file, setting))
            .getMessage();
    assertTrue(message.startsWith(file.toString()) && message.contains(cause), message);
  }
}
