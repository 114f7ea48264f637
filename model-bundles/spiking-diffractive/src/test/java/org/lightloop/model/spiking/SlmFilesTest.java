package org.lightloop.model.spiking;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.model.spiking.bench.SlmCorrection;
import org.lightloop.model.spiking.bench.Stored;
import org.lightloop.model.spiking.calibration.SlmFlatnessCalibrator;
import org.lightloop.model.spiking.calibration.SlmPhaseCalibrator;
import org.lightloop.slm.PictureFile;
import org.lightloop.testkit.Prerequisites;

/** The SLM's calibrations from a laboratory's own files. */
class SlmFilesTest {
  private final SlmPhaseCalibrator phase = new SlmPhaseCalibrator();

  @TempDir Path folder;

  private Calibration fit(Path file, String settings) {
    Calibration found = phase.fit(SimulatedUnit.bind(phase, settings), file, null);
    assertFalse(phase.plot(found).isEmpty());
    return found;
  }

  private void assertRefused(String words, Path file, String settings) {
    String message = assertThrows(BadInputException.class, () -> fit(file, settings)).getMessage();
    assertTrue(message.contains(words), message);
  }

  private static Path meadowlark(String name) {
    return Prerequisites.realData("lab/slm-meadowlark/" + name);
  }

  @Test
  void aGreyLevelSweepGivesOneTurnWithHalfOfItAtTheBrightest() {
    Map<String, Double> summary = fit(meadowlark("Raw0.csv"), "").summary();
    assertEquals(1, summary.get("turns"), 0.1);
    assertEquals(122, summary.get("grey_at_half_turn"), 10);
    assertTrue(summary.get("fit_error") < 0.05);
  }

  @Test
  void measuredPhasesAreInverted() {
    Path file = meadowlark("PhaseMeasurements.csv");
    double[] table = Stored.numbers(fit(file, "holds=turns"), SlmCorrection.LOOK_UP_ARRAY);
    assertArrayEquals(
        new double[] {0, 72, 121, 144}, new double[] {table[0], table[64], table[128], table[192]});
    assertRefused("holds=turns", file, "");
    assertRefused("of a turn", file, "holds=radians");
  }

  @Test
  void aTableForAFinerConverterNeedsItsDepth() {
    Path file = meadowlark("slm5721_at1064.LUT");
    assertRefused("set 'bits'", file, "");
    assertEquals(
        Math.round(1528 * 255.0 / 2047), fit(file, "bits=11").summary().get("highest_grey"), 0);
  }

  @Test
  void aSweepThatIsNoneIsRefused() throws IOException {
    assertRefused("grey levels", Files.writeString(folder.resolve("a.csv"), "0,1\n0.5,2\n"), "");
    String steady = IntStream.range(0, 256).mapToObj(n -> n + ",7\n").collect(Collectors.joining());
    assertRefused("does not change", Files.writeString(folder.resolve("b.csv"), steady), "");
  }

  @Test
  void aFlatnessPictureIsKeptAtItsWavelengthAndScaledToAnother() {
    Path file = Prerequisites.realData("lab/slm-hamamatsu/CAL_LSH0905549_1013nm.bmp");
    SlmFlatnessCalibrator flatness = new SlmFlatnessCalibrator();
    Function<String, Calibration> fit =
        settings -> flatness.fit(SimulatedUnit.bind(flatness, settings), file, null);
    byte[] original = PictureFile.read(file).levels();
    Calibration same = fit.apply("wavelength=1013nm");
    assertArrayEquals(
        original, Stored.picture(Stored.array(same, SlmCorrection.FLATNESS_ARRAY)).levels());
    byte[] doubled =
        Stored.picture(Stored.array(fit.apply("wavelength=506.5nm"), SlmCorrection.FLATNESS_ARRAY))
            .levels();
    assertTrue(
        IntStream.range(0, original.length).allMatch(i -> doubled[i] == (byte) (2 * original[i])));
    assertFalse(flatness.plot(same).isEmpty());
  }
}
