package org.lightloop.model.spiking;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lightloop.model.spiking.SimulatedUnit.FAULTLESS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.OptionalCalibration.Need;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.Placement;
import org.lightloop.model.spiking.bench.Point;
import org.lightloop.model.spiking.bench.Registration;
import org.lightloop.model.spiking.bench.SlmCorrection;
import org.lightloop.model.spiking.bench.Stored;
import org.lightloop.model.spiking.bench.ThresholdTable;
import org.lightloop.model.spiking.calibration.DistanceCalibrator;
import org.lightloop.model.spiking.calibration.RegistrationCalibrator;
import org.lightloop.model.spiking.calibration.SlmFlatnessCalibrator;
import org.lightloop.model.spiking.calibration.SlmPhaseCalibrator;
import org.lightloop.model.spiking.calibration.ThresholdCalibrator;
import org.lightloop.slm.PictureFile;

/** The set-up calibrations find what the table was told and they were not. */
class SetUpTest {
  private static final String MODEL = "window=64 distance=4.8cm ";
  private static final String UNEQUAL =
      "window=100 distance=4.8cm dmd.size=420,330 dmd.pitch=7.6um dmd.offset=31.4,-12.2"
          + " slm.size=212,170 slm.offset=-23,14 sensor.size=256,200 sensor.pitch=9um"
          + " sensor.offset=-20.5,9 ";

  @TempDir Path folder;

  private static List<Need> needs(SimulatedUnit bench) {
    S2nnModel model = new S2nnModel();
    return model.optionalCalibrations(SimulatedUnit.bind(model, MODEL)).stream()
        .map(each -> each.need().apply(bench))
        .toList();
  }

  private static double figure(Calibration calibration, String name) {
    return calibration.summary().get(name);
  }

  @Test
  void onlyBenchesThatNeedThemAreCalibrated() {
    assertFalse(needs(new SimulatedUnit(1, MODEL)).contains(Need.REQUIRED));
    assertEquals(
        List.of(Need.IF_MADE, Need.IF_MADE, Need.IF_MADE, Need.IF_MADE, Need.REQUIRED),
        needs(new SimulatedUnit(1, MODEL).at(2000)));
    assertEquals(
        List.of(Need.IF_MADE, Need.REQUIRED, Need.REQUIRED, Need.REQUIRED, Need.REQUIRED),
        needs(new SimulatedUnit(1, UNEQUAL)));
  }

  @ParameterizedTest
  @CsvSource({"0.7, false, -1.5, true", "45, true, 180, false"})
  void theChequerboardFindsEachDevice(
      double dmdAngle, boolean dmdMirrored, double sensorAngle, boolean sensorMirrored) {
    SimulatedUnit bench =
        new SimulatedUnit(
            1,
            UNEQUAL
                + "shift=0 rotation=0 aberration=0 dmd.angle=%s dmd.mirrored=%s sensor.angle=%s sensor.mirrored=%s"
                    .formatted(dmdAngle, dmdMirrored, sensorAngle, sensorMirrored));
    Calibration found = bench.calibrate(new RegistrationCalibrator(), MODEL);
    Registration places = Registration.of(found);
    // The middle of the beam, in the window.
    Point beam = new Point(106 - 23 - places.left(), 85 + 14 - places.top());
    assertEquals(0, beam.distanceTo(new Point(32, 32)), 3);
    assertEquals(0, places.toDmd().apply(beam).distanceTo(new Point(241.4, 152.8)), 0.5);
    assertEquals(0, places.toSensor().apply(beam).distanceTo(new Point(107.5, 109)), 0.5);
    assertEquals(12.5 / 7.6, figure(found, "dmd_scale"), 0.02);
    assertEquals(12.5 / 9, figure(found, "sensor_scale"), 0.02);
    assertEquals(dmdAngle, figure(found, "dmd_degrees"), 0.5);
    assertEquals(0, Math.IEEEremainder(sensorAngle - figure(found, "sensor_degrees"), 360), 0.5);
    assertEquals(dmdMirrored, places.toDmd().isMirrored());
    assertEquals(sensorMirrored, places.toSensor().isMirrored());
  }

  @ParameterizedTest
  @CsvSource({"4.5, 45", "5.2, 52"})
  void theChartIsSharpestAtTheTrueDistance(double centimetres, double millimetres) {
    SimulatedUnit bench =
        new SimulatedUnit(
            2, "window=64 distance_error=0 aberration=0 distance=" + centimetres + "cm");
    bench.calibrate(new RegistrationCalibrator(), MODEL);
    Calibration found = bench.calibrate(new DistanceCalibrator(), MODEL);
    assertEquals(millimetres, figure(found, "distance_mm"), 0.6);
    assertTrue(figure(found, "sharpness") > figure(found, "sharpness_uncorrected"));
  }

  @Test
  void theLookUpTableUndoesTheSlmsResponse() {
    SimulatedUnit bench = new SimulatedUnit(1, UNEQUAL + "slm.turns=1.4 slm.gamma=1.3");
    Calibration found = bench.calibrate(new SlmPhaseCalibrator(), "");
    double[] table = Stored.numbers(found, SlmCorrection.LOOK_UP_ARRAY);
    for (int level = 0; level < 256; level++) {
      double turns = 1.4 * Math.pow(table[level] / 256, 1.3);
      assertEquals(0, Math.IEEEremainder(turns - level / 256.0, 1), 0.03, "level " + level);
    }
  }

  @Test
  void aSetUpBenchComputesWhatTheTwinDoes() throws IOException {
    SimulatedUnit bench =
        new SimulatedUnit(
                1,
                FAULTLESS
                    + UNEQUAL
                    + "distance=5.1cm dmd.angle=2 sensor.mirrored=true sensor.angle=-3"
                    + " slm.turns=1.3 slm.gamma=1.2 slm.warp=6 light_full_scale=7")
            .withLaser()
            .at(1500);
    Size panel = new Size(170, 212);
    GreyFrame correction =
        Frames.grey(
            panel,
            pixel -> {
              Point at = Frames.centreOf(pixel, panel);
              double saddle = Math.pow(at.x() / 106 - 1, 2) - Math.pow(at.y() / 85 - 1, 2);
              // For twice the wavelength, so half the phase.
              return (int) Math.round(-256 * 3 * saddle);
            });
    Path file = Files.write(folder.resolve("CAL_1_1040nm.bmp"), PictureFile.bitmap(correction));
    SlmFlatnessCalibrator flatness = new SlmFlatnessCalibrator();
    bench.made.put(flatness.name(), flatness.fit(SimulatedUnit.bind(flatness, ""), file, null));
    bench.calibrate(new SlmPhaseCalibrator(), "");
    bench.calibrate(new RegistrationCalibrator(), MODEL);
    bench.calibrate(new DistanceCalibrator(), MODEL);
    bench.calibrate(new ThresholdCalibrator(), MODEL + "rates=250 powers=0.1,1");
    double calibrated = bench.disagreement(MODEL);
    for (String kind :
        List.of(
            SlmCorrection.FLATNESS, SlmCorrection.PHASE, Placement.DISTANCE, ThresholdTable.KIND)) {
      Calibration left = bench.made.remove(kind);
      double without = bench.disagreement(MODEL);
      assertTrue(without > 1.5 * calibrated, kind + ": " + without + " against " + calibrated);
      bench.made.put(kind, left);
    }
    assertTrue(calibrated < 0.04, "differs in " + calibrated);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "laser=0 | sees no light",
        "laser=20 | outshines",
        "sensor.pitch=2.5um | move or demagnify",
        "slm.turns=0 | cover the window"
      })
  void aBenchThatCannotBeRegisteredIsToldWhy(String fault, String words) {
    SimulatedUnit bench = new SimulatedUnit(1, UNEQUAL + fault);
    String message =
        assertThrows(
                BadInputException.class, () -> bench.calibrate(new RegistrationCalibrator(), MODEL))
            .getMessage();
    assertTrue(message.contains(words), message);
  }
}
