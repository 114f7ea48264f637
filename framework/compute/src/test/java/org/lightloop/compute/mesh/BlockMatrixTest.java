package org.lightloop.compute.mesh;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.model.ResponseTable;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.BlockGrid;
import org.lightloop.testkit.GradientCheck;

class BlockMatrixTest {
  private static final ResponseTable IDEAL = IdealChip.STANDARD.table(8);
  private final GradientCheck check = new GradientCheck();

  @AfterEach
  void close() {
    check.close();
  }

  @ParameterizedTest
  @CsvSource({"8,9,4,4", "5,9,1,4", "6,1,7,4", "9,3,10,8", "32,27,16,4"})
  void weightsAndGradientsAreThoseOfTheRoundedSettings(
      int outputs, int taps, int inputs, int size) {
    var mesh = new ButterflyMesh(ButterflyMesh.Transform.FFT, size);
    IdealChip chip = new IdealChip(mesh, mesh);
    int levels = size == 4 ? 8 : 2;
    BlockGrid grid = new BlockGrid(outputs, taps, inputs, size);
    ResponseTable table = chip.table(levels);
    BlockMatrix matrix = BlockMatrix.in(check.state(), grid, table, new SplittableRandom(1));
    float[] rounded = matrix.controls().floats().toArray();
    for (int i = 0; i < rounded.length; i++) {
      rounded[i] = Math.round(rounded[i] * (levels - 1)) / (levels - 1f);
    }
    try (Tape tape = check.tape(matrix.controls())) {
      Tensor weights = matrix.weights(tape, table, 0);
      float[] expected = plain(chip, matrix, rounded);
      assertArrayEquals(expected, weights.floats().toArray(), 1e-5f);
      weights.gradient().fill(Math::sin);
      tape.backward();
      for (int control = 0; control < rounded.length; control += 1 + rounded.length / 17) {
        float[] moved = rounded.clone();
        moved[control] += 1e-3f;
        float[] after = plain(chip, matrix, moved);
        double slope =
            IntStream.range(0, after.length)
                .mapToDouble(i -> Math.sin(i) * (after[i] - expected[i]) / 1e-3)
                .sum();
        assertEquals(
            slope, tape.use(matrix.controls()).gradient().get(control), 5e-3 * matrix.gain());
      }
    }
  }

  @Test
  void newWeightsHaveTheSigmaOfThePaper() {
    try (Tape tape = check.tape()) {
      float[] weights = wide().weights(tape, IDEAL, 0).floats().toArray();
      assertEquals(
          1, distance(weights, new float[weights.length]) / Math.sqrt(2.0 / (27 * 32)), 0.05);
    }
  }

  @Test
  void noiseGrowsWithItsSigma() {
    try (Tape tape = check.tape()) {
      float[] clean = wide().weights(tape, IDEAL, 0).floats().toArray();
      double small = distance(clean, wide().weights(tape, IDEAL, 0.01).floats().toArray());
      double large = distance(clean, wide().weights(tape, IDEAL, 0.03).floats().toArray());
      assertEquals(3, large / small, 0.15);
    }
  }

  @Test
  void aTableAboveTheBoundIsRefused() {
    assertEquals(1 << 20, ResponseTable.settings(4, 32));
    var refusal = assertThrows(BadInputException.class, () -> ResponseTable.settings(8, 8));
    assertTrue(refusal.getMessage().contains("4096 MiB, and the bound is 64 MiB"));
  }

  private BlockMatrix wide() {
    return BlockMatrix.in(
        check.state(), new BlockGrid(32, 27, 32, 4), IDEAL, new SplittableRandom(2));
  }

  private static double distance(float[] a, float[] b) {
    return Math.sqrt(
        IntStream.range(0, a.length)
            .mapToDouble(i -> Math.pow(a[i] - b[i], 2))
            .average()
            .orElseThrow());
  }

  private static float[] plain(IdealChip chip, BlockMatrix matrix, float[] controls) {
    BlockGrid grid = matrix.grid();
    int k = grid.size();
    float[] responses = chip.responses(controls);
    float[] weights = new float[grid.outputs() * grid.fanIn()];
    for (int i = 0; i < weights.length; i++) {
      int output = i / grid.fanIn();
      int tap = i % grid.fanIn() / grid.inputs();
      int input = i % grid.inputs();
      int block = (output / k * grid.taps() + tap) * Math.ceilDiv(grid.inputs(), k) + input / k;
      int at = 2 * block * k * k + output % k * k + input % k;
      weights[i] = matrix.gain() * (responses[at] - responses[at + k * k]);
    }
    return weights;
  }
}
