package org.lightloop.model.mesh;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.device.PowerMeter;
import org.lightloop.device.sim.chip.table.HiddenFigures;

class HeatersCalibratorTest {
  @ParameterizedTest
  @CsvSource({"1,4", "2,4", "3,4", "4,4", "5,4", "6,2", "7,8"})
  void recoversAlphaPhi0AndCrosstalk(long seed, int size) {
    ChipLab lab = new ChipLab(seed, "size=" + size);
    Calibration found = lab.calibrate(new HeatersCalibrator());
    Heaters heaters = Heaters.from(found);
    HiddenFigures truth = new HiddenFigures(lab.settings, seed);
    double alphaError =
        IntStream.range(0, size)
            .mapToDouble(m -> Math.abs(heaters.alpha(m) / truth.alpha(m) - 1))
            .max()
            .orElseThrow();
    double phaseError =
        IntStream.range(0, size)
            .mapToDouble(m -> Math.abs(heaters.phi0(m) - truth.phi0(m)))
            .max()
            .orElseThrow();
    System.out.printf(
        "chip %d: alpha within %.4f, phi0 within %.4f rad%n", seed, alphaError, phaseError);
    assertEquals(0, alphaError, 0.01);
    assertEquals(0, phaseError, 0.02);
    assertEquals(0.03, found.summary().get("crosstalk"), 0.002);
    assertEquals(size, new HeatersCalibrator().plot(found).size());
  }

  @Test
  void aFlawlessChipHasTheLossOfItsParts() {
    ChipLab lab = new ChipLab(1, "coupler_spread=0", "crossing_loss=0", "drift=0");
    assertEquals(
        Math.pow(10, -0.28),
        lab.calibrate(new HeatersCalibrator()).summary().get("throughput_mw"),
        0.002);
  }

  @ParameterizedTest
  @CsvSource({"laser=0,there is light", "laser=5,saturated"})
  void badLightIsNamed(String setting, String cause) {
    var refusal =
        assertThrows(
            BadInputException.class,
            () -> new ChipLab(1, setting).calibrate(new HeatersCalibrator()));
    assertTrue(refusal.getMessage().contains(cause), refusal.getMessage());
  }

  @Test
  void devicesWithoutSequencesAreSteppedRowByRow() {
    ChipLab lab = new ChipLab(1, "noise=0", "dark_noise=0");
    double[] volts = {0.3, 1, 1.5, 2};
    double[] triggered = new ChipBench(lab, 4).response(volts, 2);
    lab.devices.put("detectors", (PowerMeter) lab.get("detectors", PowerMeter.class)::readWatts);
    assertArrayEquals(triggered, new ChipBench(lab, 4).response(volts, 2));
  }
}
