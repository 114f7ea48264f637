package org.lightloop.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lightloop.runtime.Lab.assertSays;
import static org.lightloop.runtime.Lab.error;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.runtime.calibration.StoredCalibration;

class LightAndCalibrationTest extends LabTest {
  private static final String CALIBRATED = "model.calibrated=true";

  @ParameterizedTest
  @CsvSource({"0,sees no light", "9,is saturated"})
  void thePreflightStopsARunBeforeItTrains(double light, String cause) throws IOException {
    lab.bench.light = light;
    lab.start("run");
    assertSays(cause, lab.reason("run", "failed"));
    assertTrue(lab.application.trainedOn.isEmpty());
    lab.bench.light = 1;
    assertUndisturbed(lab.resume("run"));
  }

  @Test
  void driftIsRecalibrated() {
    // So late that training cannot make up for it.
    lab.at(111, () -> lab.bench.light = 0.8);
    assertEquals(0, error((Map<?, ?>) lab.run("run").get("metrics"), "adapted"), 0.05);
    lab.assertTold("recalibrated: the light on 'scale' is at 80%");
  }

  @ParameterizedTest
  @CsvSource({"25,0", "25,60", "115,0", "115,60"})
  void aRunKeepsNothingMeasuredInBadLightAndWaitsUntilItIsBack(long measurement, long interval)
      throws IOException {

    lab.at(measurement, () -> lab.bench.light = 0.5);
    lab.start("run", "checkpoint.interval=" + interval + "s");
    assertSays("at 50% of its level at the start", lab.reason("run", "suspended"));
    Lab.await(() -> lab.bench.safe);
    lab.bench.light = 1;
    assertUndisturbed(lab.result("run"));
  }

  @Test
  void aCalibrationIsReusedUntilTheUnitChanges() {
    Map<?, ?> first = lab.run("first", CALIBRATED);
    Object foreseen = lab.start("second", CALIBRATED).get("exposures");
    Map<?, ?> second = lab.result("second");
    assertEquals(first.get("parameters_sha256"), second.get("parameters_sha256"));
    assertEquals((int) first.get("exposures") - 7L, foreseen);
    assertEquals((int) first.get("exposures") - 7, second.get("exposures"));
    lab.bench.serial = "B";
    assertEquals(first.get("exposures"), lab.run("third", CALIBRATED).get("exposures"));
    lab.assertTold("calibration 1 no longer holds: 'meter' was meter A and is now meter B");
  }

  @Test
  void aRunStopsOnAnotherUnitUntilTheOldOneIsBack() throws IOException {
    lab.at(20, () -> lab.bench.serial = "B");
    lab.start("run", CALIBRATED);
    assertSays("'meter' was meter A and is now meter B", lab.reason("run", "suspended"));
    assertEquals(19, lab.bench.measured.getLast().id());
    lab.bench.serial = "A";
    lab.runs.wake();
    assertUndisturbed(lab.result("run"), CALIBRATED);
  }

  @Test
  void aRunGoesOnWithAnotherUnitOnlyWhenAsked() {
    lab.at(20, () -> lab.bench.serial = "B");
    lab.start("run", CALIBRATED);
    lab.awaitStatus("run", "suspended");
    assertSays("is now meter B", (String) lab.resume("run").get("replaced_devices"));
    assertEquals(
        2,
        StoredCalibration.at(folder.resolve("run/calibrations/offset"))
            .orElseThrow()
            .card()
            .number());
  }

  @Test
  void calibratesFromAFileOrOnABench() {
    assertEquals(
        0.5, lab.ask("calibrate", Map.of("kind", "offset", "file", "numbers")).get("offset"));
    assertEquals(2, lab.ask("calibrate", Map.of("kind", "offset", "bench", "one")).get("number"));
    lab.ask("calibrate", Map.of("kind", "offset", "file", "numbers"));
    lab.run("run", CALIBRATED);
    lab.assertTold("using the offset calibration 2");
    assertSays(
        "a recorded file, or a bench",
        refusal(() -> lab.ask("calibrate", Map.of("kind", "offset"))));
  }
}
