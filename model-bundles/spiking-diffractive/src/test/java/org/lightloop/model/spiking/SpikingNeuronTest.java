package org.lightloop.model.spiking;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lightloop.model.spiking.SimulatedUnit.FAULTLESS;
import static org.lightloop.testkit.Failures.assertSays;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.Stored;
import org.lightloop.model.spiking.bench.ThresholdTable;
import org.lightloop.model.spiking.calibration.ResponseCalibrator;
import org.lightloop.model.spiking.calibration.ThresholdCalibrator;

/** The neuron's response and its threshold table, measured through the devices. */
class SpikingNeuronTest {
  private static final String SMALL = "window=48 distance=3.6cm ";

  private static double gain(int frameRate) {
    return 1 - Math.exp(-(1.0 / frameRate - 77e-6) / 1e-3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theResponseIsFlatAndThenRisesAndAHigherThresholdLowersIt(boolean laser) {
    SimulatedUnit bench = new SimulatedUnit(1, SMALL);
    Calibration found =
        (laser ? bench.withLaser() : bench).calibrate(new ResponseCalibrator(), SMALL);
    double[] rates = Stored.numbers(found, "spike_rates");
    for (int curve = 0; curve < 4; curve++) {
      assertTrue(rates[21 * curve + 1] < 0.005);
      assertTrue(rates[21 * curve + 20] > 1.5 * rates[21 * curve + 10]);
      assertTrue(curve == 0 || rates[21 * curve + 20] < rates[21 * curve - 1]);
    }
    assertTrue(rates[20] > 0.4);
    Map<String, Double> summary = found.summary();
    assertEquals(summary.get("noise_locked"), summary.get("crosstalk_locked"), 0.01);
    assertTrue(summary.get("crosstalk_unlocked") > summary.get("noise_unlocked") + 0.3);
  }

  @Test
  void theTableFollowsTheFrameRateAndTheLaser() {
    SimulatedUnit bench = new SimulatedUnit(1, FAULTLESS + SMALL).withLaser();
    ThresholdTable table = ThresholdTable.of(bench.calibrate(new ThresholdCalibrator(), SMALL));
    for (int rate : new int[] {250, 600, 2200}) {
      for (double intensity : new double[] {0.05, 0.4, 2}) {
        double exact = ((intensity * gain(rate) + 0.001) / 1.25 - 0.001) / 4;
        assertEquals(1, table.level(intensity, rate) / exact, 0.03, rate + " " + intensity);
      }
    }
    assertEquals(gain(3649), table.level(1, 3649) / table.level(1, 0), 0.02);
    String message = assertThrows(BadInputException.class, () -> table.level(1, 4000)).getMessage();
    assertTrue(message.contains("higher 'rates'"), message);
  }

  @Test
  void theRigAppliesTheTableWheneverTheRateChanges() {
    SimulatedUnit bench = new SimulatedUnit(1, FAULTLESS + SMALL);
    double uncalibrated = bench.at(2400).disagreement(SMALL);
    bench.at(250).calibrate(new ThresholdCalibrator(), SMALL);
    for (int rate : new int[] {250, 2400, 800}) {
      double differing = bench.at(rate).disagreement(SMALL);
      assertTrue(differing < 0.01, rate + ": " + differing);
    }
    assertTrue(uncalibrated > 0.1, "uncalibrated: " + uncalibrated);
  }

  @Test
  void aThresholdBeyondTheLightsReachIsRefusedAndNotClipped() {
    SimulatedUnit bench = new SimulatedUnit(1, FAULTLESS + SMALL + "laser=3");
    bench.calibrate(new ThresholdCalibrator(), SMALL + "rates=250 powers=1");
    OpticalUnit unit = new OpticalUnit(SimulatedUnit.bind(new S2nnModel(), SMALL), bench.made);
    Size window = unit.space().window();
    DoubleFunction<List<BitFrame>> expose =
        threshold ->
            unit.expose(
                bench,
                Frames.flat(window),
                threshold,
                List.of(BitFrame.dark(window)),
                Optional.empty());
    assertEquals(1, expose.apply(1).size());
    assertSays(
        BadInputException.class,
        "of the threshold light's full power",
        () -> expose.apply(unit.highestThreshold()));
  }

  @Test
  void theBudgetGivesThePapersTops() {
    SpikingBudget budget = new SpikingBudget();
    Map<String, Number> figures = budget.figures(SimulatedUnit.bind(budget, ""));
    assertEquals(417.96, figures.get("tops").doubleValue(), 0.005);
    Map<String, Number> other =
        budget.figures(SimulatedUnit.bind(budget, "window=200 host_power=33 batch=100"));
    assertEquals(417.96 / 16 / 66, other.get("tops_per_watt").doubleValue(), 1e-4);
    assertEquals(1 / (4 * 3490e-6), other.get("cases_per_second").doubleValue(), 1e-6);
  }
}
