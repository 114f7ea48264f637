package org.lightloop.compute.layer;

import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Activation;
import org.lightloop.compute.kernel.Lattice;
import org.lightloop.testkit.GradientCheck;

class FeatureMapsTest {
  private final GradientCheck check = new GradientCheck();

  @AfterEach
  void close() {
    check.close();
  }

  private Parameter map(String name, int rank, int side, int channels) {
    return check.uniform(
        name, -1, 1, new Lattice(rank, 2, rank == 2 ? 1 : side, side, 2 * side).shape(channels));
  }

  @ParameterizedTest
  @CsvSource({"2, 3", "2, 12", "3, 2", "3, 6"})
  void convolutionAddsToGradientsThatHaveArrivedAlready(int rank, int side) {
    Parameter x = map("x", rank, side, 4);
    Parameter w = check.uniform("w", -0.3, 0.3, 4, 4 * (rank == 2 ? 9 : 27));
    check.assertLayer(
        tape -> FeatureMaps.convolve(FeatureMaps.convolve(tape.use(x), tape.use(w)), tape.use(w)),
        0.1,
        2e-3,
        x,
        w);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void aSkipGetsItsGradientFromBothBranches(int rank) {
    Parameter x = map("x", rank, 4, 3);
    // Values lie further apart than the step, so no cell changes its greatest.
    x.floats().fill(i -> i * 37 % 101 / 50.0);
    check.assertLayer(
        tape -> {
          Tensor pooled = FeatureMaps.dropout(FeatureMaps.maxPool(tape.use(x)), 0.2);
          return FeatureMaps.upsampleAndJoin(tape.use(x), pooled, 0.2);
        },
        0.005,
        2e-3,
        x);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void theHeadHasGradients(int rank) {
    Parameter x = map("x", rank, 2, 5);
    Parameter w = check.uniform("w", -1, 1, 5);
    Parameter b = check.uniform("b", -1, 1, 1);
    check.assertLayer(
        tape -> FeatureMaps.of(FeatureMaps.project(tape.use(x), tape.use(w), tape.use(b))),
        0.1,
        1e-3,
        x,
        w,
        b);
  }

  @ParameterizedTest
  @EnumSource(names = {"RELU", "SILU"})
  void activatedBatchNormHasGradients(Activation activation) {
    Parameter x = map("x", 2, 2, 3);
    BatchNorm norm = new BatchNorm(check.state(), 3);
    List<Parameter> own = norm.parameters();
    own.getFirst().floats().fill(c -> 0.5 + c);
    check.assertLayer(
        tape -> norm.applyToFeatureMap(tape.use(x), activation),
        1e-3,
        5e-3,
        x,
        own.get(0),
        own.get(1));
  }

  @Test
  void dropoutIsOffOutsideTraining() {
    Parameter x = map("x", 2, 2, 3);
    try (Tape tape = check.tape()) {
      assertSame(tape.use(x), FeatureMaps.dropout(tape.use(x), 0.5));
    }
  }

  @Test
  void shapesThatDoNotFitAreRefused() {
    Parameter odd = map("odd", 2, 3, 1);
    Parameter even = map("even", 2, 4, 1);
    try (Tape tape = check.tape()) {
      assertThrows(IllegalArgumentException.class, () -> FeatureMaps.maxPool(tape.use(odd)));
      assertThrows(
          IllegalArgumentException.class,
          () -> FeatureMaps.upsampleAndJoin(tape.use(even), tape.use(odd), 0));
      assertThrows(
          IllegalArgumentException.class,
          () -> FeatureMaps.convolve(tape.use(even), tape.empty(4, 10)));
    }
  }
}
