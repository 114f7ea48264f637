package org.lightloop.model.mesh;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.control.Request;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.strategy.Phase;
import org.lightloop.api.strategy.StrategyContext;
import org.lightloop.api.tensor.ArrayPool;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.BlockGrid;
import org.lightloop.compute.layer.Dense;
import org.lightloop.compute.layer.FeatureMaps;
import org.lightloop.compute.layer.Losses;
import org.lightloop.compute.mesh.BlockMatrix;
import org.lightloop.compute.mesh.ButterflyMesh.Transform;
import org.lightloop.runtime.engine.TrainingStep;
import org.lightloop.strategy.dpe.DpeSettings;
import org.lightloop.strategy.dpe.DpeStrategy;
import org.lightloop.strategy.dpe.ModeSwitch;
import org.lightloop.testkit.GradientCheck;

/** The standard chip, whose detector noise is 1%. */
class ChipStageTest {
  private static final double TWICE_THE_NOISE = 0.02;
  private static final ChipLab LAB = new ChipLab(1);
  private static final Calibration TABLES = LAB.calibrate(new LookupCalibrator());

  private final GradientCheck check = new GradientCheck();
  private final Chip chip = new Chip(Transform.HADAMARD, Transform.HADAMARD, TABLES, check.state());
  private final Map<String, Double> logged = new HashMap<>();

  @AfterEach
  void close() {
    check.close();
  }

  @ParameterizedTest
  @CsvSource({"0,-9", "50000,-9", "150000,-9", "50000,0"})
  void aConvolutionThroughTheChipAgreesWithLookupAsTheChipDrifts(long clock, double leastInput) {
    chip.deployCalibrated();
    LAB.clock = clock;
    double error = disagreement(stage(6, 9, 5, FeatureMaps::convolve), leastInput, 2, 12, 12, 5);
    System.out.printf("layer through the chip at clock %d: %.4f%n", clock, error);
    assertEquals(0, error, TWICE_THE_NOISE);
  }

  @Test
  void aRaggedLinearLayerFollowsTheTableOfTheVoltagesThatAreDeployed() {
    LAB.clock = 5000;
    ChipStage linear = stage(10, 1, 7, Dense::multiply);
    // Away from the dark point a block is a smaller difference of larger powers, so noisier.
    assertEquals(0, disagreement(linear, -9, 40, 7), 2 * TWICE_THE_NOISE);
    assertTrue(
        ChipLab.relativeError(chip.ideal().values().toArray(), chip.deployed().values().toArray())
            > 0.5);
    chip.deployCalibrated();
    assertEquals(0, disagreement(linear, -9, 40, 7), TWICE_THE_NOISE);
  }

  @Test
  void exportedVoltagesGiveTheTablesResponse() {
    chip.deployCalibrated();
    LAB.clock = 0;
    ChipStage linear = stage(4, 1, 4, Dense::multiply);
    DataArray volts = linear.voltages();
    assertEquals(List.of(1, 1, 2, 4), volts.shape());
    double[] watts =
        new ChipBench(LAB, 4)
            .response(IntStream.range(0, 4).mapToDouble(volts::real).toArray(), 16);
    Arrays.setAll(watts, i -> watts[i] / chip.rig().map().heaters().throughput());
    int row = chip.measured().row(linear.matrix().controls().floats(), 0);
    assertEquals(
        0,
        ChipLab.relativeError(
            chip.measured().values().slice(16 * row, 16).toArray(), Numbers.floats(watts)),
        TWICE_THE_NOISE);
  }

  @Test
  void theEmulatorPredictsUnseenMeasurementsAndItsModeCanBeSwitched() {
    ModeSwitch command = new ModeSwitch();
    List<Phase> phases =
        new DpeStrategy(command)
            .plan(
                SettingTree.EMPTY.bind(DpeSettings.class),
                new StrategyContext(
                    network(stage(4, 1, 4, Dense::multiply)),
                    1,
                    1,
                    check.state().scope("strategy")));
    try (ArrayPool pool = new ArrayPool()) {
      for (Phase phase : phases.subList(0, phases.size() - 1)) {
        for (long index = 0; index * phase.batch() < phase.samples(); index++) {
          run(phase, index, pool);
        }
      }
      System.out.println(logged);
      double error = logged.get("relative error of the emulator");
      assertEquals(0, error, TWICE_THE_NOISE);
      assertTrue(error < logged.get("relative error of the physics"));
      assertSame(chip.measured(), chip.deployed());
      run(phases.getLast(), 0, pool);
      assertEquals(0, logged.get("in lookup mode"));
      command.execute(new Request(Map.of("mode", "lookup")));
      run(phases.getLast(), 1, pool);
      assertEquals(1, logged.get("in lookup mode"));
    }
  }

  @Test
  void trainingInTheLoopIsRefusedWithTheReason() {
    var refusal =
        assertThrows(
            BadInputException.class,
            () -> network(stage(8, 1, 8, Dense::multiply)).requireInTheLoop("pat"));
    assertTrue(refusal.getMessage().contains("4 blocks share one chip"), refusal.getMessage());
  }

  private ChipStage stage(
      int outputs, int taps, int inputs, BiFunction<Tensor, Tensor, Tensor> layer) {
    return new ChipStage(
        "layer",
        chip,
        BlockMatrix.in(
            check.state(),
            new BlockGrid(outputs, taps, inputs, 4),
            chip.ideal(),
            new SplittableRandom(3)),
        layer,
        false);
  }

  private double disagreement(ChipStage stage, double leastInput, int... shape) {
    try (Tape tape = check.tape()) {
      Tensor input = tape.empty(shape);
      input.floats().fill(_ -> Math.max(leastInput, tape.random().nextGaussian()));
      return ChipLab.relativeError(
          stage.lookup().orElseThrow().apply(input).floats().toArray(),
          LAB.measure(stage, input).floats().toArray());
    }
  }

  private static Network network(Stage only) {
    return new Network() {
      @Override
      public List<Stage> stages() {
        return List.of(only);
      }

      @Override
      public List<Parameter> parameters() {
        return only.parameters();
      }

      @Override
      public Tensor forward(Tensor input, Route route) {
        return route.through(only, input);
      }
    };
  }

  private void run(Phase phase, long index, ArrayPool pool) {
    var position =
        new TrainingStep.Position(
            1, phase.name(), index, (double) index * phase.batch() / phase.samples());
    try (var step = new TrainingStep(position, new Material(), pool)) {
      phase.work().accept(step);
    }
  }

  private final class Material implements TrainingStep.Material {
    @Override
    public int[] cases() {
      return new int[1];
    }

    @Override
    public Tensor inputs(Tape tape) {
      Tensor ones = tape.empty(1, 4);
      ones.floats().fill(_ -> 1);
      return ones;
    }

    @Override
    public double loss(Tensor output) {
      return Losses.meanSquaredError(output, new float[4]);
    }

    @Override
    public Tensor measure(Stage stage, Tensor input) {
      return LAB.measure(stage, input);
    }

    @Override
    public void log(String curve, double value) {
      logged.put(curve, value);
    }
  }
}
