package org.lightloop.model.mesh;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.recorded.Sweep;
import org.lightloop.recorded.SweepFile;
import org.lightloop.testkit.Prerequisites;

class MziCalibratorTest {
  @TempDir Path folder;

  @Test
  void theRealSweepHasItsKnownHalfWaveVoltage() {
    Path file = Prerequisites.realData("lab/mzm-bias-sweep/sweep.csv");
    Map<String, Double> found = fit(file, "x=bias_V", "y=falling1_mW", "law=linear");
    System.out.println(found);
    assertEquals(6.75, found.get("v_pi"), 0.02 * 6.75);
    assertEquals(0.035, found.get("rmse"), 0.002);
    assertEquals(
        6.75, fit(file, "x=bias_V", "y=falling1_dBm", "law=linear").get("v_pi"), 0.02 * 6.75);
  }

  @Test
  void readsBelowAnInstrumentsText() throws IOException {
    try (Stream<Path> spectra = Files.list(Prerequisites.realData("lab/mzi-heater-spectra"))) {
      Path file = spectra.sorted().findFirst().orElseThrow();
      Sweep sweep = SweepFile.read(file, "1", "2");
      assertEquals(Files.readAllLines(file).size() - 19, sweep.x().length);
      assertEquals(1520, sweep.x()[0]);
    }
  }

  @Test
  void filesAsUsersSaveThemGiveOneResult() throws IOException {
    String clean = heater();
    Map<String, Double> found = fit(clean);
    assertEquals(1.874, found.get("alpha"), 1e-4);
    assertEquals(-1.34, found.get("phi0"), 1e-4);
    for (String saved :
        List.of(
            "\ufeff" + clean.replace("\n", "\r\n"),
            clean.replace(',', ';').replace('.', ','),
            clean.replace(',', '\t'),
            "Sweep 3, 5\" wafer\n\n" + clean + ",\nEnd of data\n",
            clean.replace("P\n", "P\nvolts,watts\n"))) {
      assertEquals(found, fit(saved), saved);
    }
  }

  @Test
  void badFilesAreRefusedWithTheCause() {
    String clean = heater();
    Map.of(
            clean.replace("1.00,", "1.00,x"),
            "line 22",
            clean.replace("0.00,", "NaN,"),
            "line 2: 'NaN'",
            clean.replace("2.95,", "(2.95),"),
            "line 61",
            clean.replace("V,P", "U,P"),
            "its headings are U, P",
            clean + clean,
            "is not a number",
            "V,P\n1,2\n2,3\n",
            "at least 6",
            clean.replaceAll(",0.*", ",1"),
            "constant",
            "",
            "no columns")
        .forEach(
            (text, cause) -> {
              String message = assertThrows(BadInputException.class, () -> fit(text)).getMessage();
              assertTrue(message.contains(cause), message);
            });
  }

  private static String heater() {
    return IntStream.range(0, 60)
        .mapToObj(
            i ->
                String.format(
                    Locale.ROOT,
                    "%.2f,%.6f\n",
                    i / 20.0,
                    0.5 + 0.4 * Math.cos(1.874 * i * i / 400 - 1.34)))
        .collect(Collectors.joining("", "V,P\n", ""));
  }

  private Map<String, Double> fit(String text) throws IOException {
    return fit(Files.writeString(folder.resolve("sweep.csv"), text), "x=V", "y=P");
  }

  private static Map<String, Double> fit(Path file, String... settings) {
    return new MziCalibrator()
        .fit(SettingTree.parse(settings).bind(MziCalibrator.Settings.class), file, null)
        .summary();
  }
}
