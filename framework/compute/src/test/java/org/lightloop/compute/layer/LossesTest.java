package org.lightloop.compute.layer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.testkit.GradientCheck;

class LossesTest {
  private static final int[] LABELS = {2, 0};
  private static final float[] TARGETS = {3, -3, Float.NaN, 4, -4, 5};

  private final GradientCheck check = new GradientCheck();
  private final Parameter output = check.uniform("output", -2, 2, 2, 3);

  @AfterEach
  void close() {
    check.close();
  }

  @Test
  void similarityAndSigmoidGradientsMatchFiniteDifferences() {
    Parameter pictures = check.uniform("pictures", -2, 2, 2, 7 * 15);
    float[] target = check.uniform("target", 0, 1, 7 * 15).floats().toArray();
    check.assertLoss(
        tape ->
            Losses.structuralDissimilarity(
                Pointwise.sigmoid(tape.use(pictures)), List.of(target, target), 15),
        2e-2,
        2e-3,
        pictures);
  }

  @Test
  void similarityIsOneForTheSamePictureAndFollowsTheFormulaForFlatOnes() {
    float[] picture = check.uniform("picture", 0, 1, 28 * 28).floats().toArray();
    assertEquals(1, new StructuralSimilarity(picture, picture, 28).index(), 1e-9);
    float[] dim = new float[picture.length];
    Arrays.fill(dim, 0.25f);
    Arrays.fill(picture, 0.5f);
    assertEquals(0.2501 / 0.3126, new StructuralSimilarity(dim, picture, 28).index(), 1e-9);
  }

  @Test
  void gradientsMatchFiniteDifferences() {
    check.assertLoss(tape -> Losses.crossEntropy(tape.use(output), LABELS), 1e-2, 1e-3, output);
    check.assertLoss(tape -> Losses.meanSquaredError(tape.use(output), LABELS), 1e-2, 1e-3, output);
    check.assertLoss(
        tape -> Losses.meanAbsoluteError(tape.use(output), TARGETS), 1e-2, 1e-3, output);
  }

  @Test
  void valuesFollowTheFormulasEvenForHugeLogits() {
    try (Tape tape = check.tape()) {
      Tensor tensor = tape.use(output);
      output.floats().fill(_ -> 1e4);
      assertEquals(Math.log(3), Losses.crossEntropy(tensor, LABELS), 1e-9);
      output.floats().clear();
      assertEquals(1 / 3.0, Losses.meanSquaredError(tensor, LABELS), 1e-9);
      assertEquals(19 / 5.0, Losses.meanAbsoluteError(tensor, TARGETS), 1e-9);
      assertFalse(tensor.hasGradient());
    }
  }

  @Test
  void tverskyWeighsMissesMoreThanFalseAlarms() {
    try (GradientCheck check = new GradientCheck()) {
      Floats truth = Floats.of(1, 1, 1, 0, 0, 0);
      Parameter logits = check.uniform("logits", -2, 2, 2, 3);
      check.assertLoss(tape -> Losses.tversky(tape.use(logits), truth, 0.3), 1e-2, 1e-2, logits);
      logits.floats().copyFrom(new float[] {40, -40, -40, 40, -40, -40});
      try (Tape tape = check.tape()) {
        assertEquals(
            1 - 2 / (2 + 0.3 + 2 * 0.7), Losses.tversky(tape.use(logits), truth, 0.3), 1e-6);
      }
    }
  }
}
