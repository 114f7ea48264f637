package org.lightloop.compute.layer;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.testkit.GradientCheck;

class BatchNormTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 19})
  void gradientsMatchFiniteDifferencesWhetherTrainedOrFrozen(int plane) {
    try (GradientCheck check = new GradientCheck()) {
      Parameter x = check.uniform("x", -1, 3, 6, 3, plane);
      BatchNorm norm = new BatchNorm(check.state(), 3);
      List<Parameter> own = norm.parameters();
      own.getFirst().floats().fill(c -> 0.5 + c);
      check.assertLayer(tape -> norm.apply(tape.use(x)), 0.01, 5e-3, x, own.get(0), own.get(1));
      check.assertLayer(tape -> norm.apply(tape.use(x)), 0.01, 5e-3, x);
    }
  }

  @Test
  void oneTrainingBatchSetsTheStatisticsThatLaterPassesKeep() {
    try (GradientCheck check = new GradientCheck()) {
      Parameter x =
          check.state().parameter("x", new int[] {2, 1}, v -> v.copyFrom(new float[] {10, 14}));
      BatchNorm norm = new BatchNorm(check.state(), 1);
      try (Tape tape = check.tape(norm.parameters().toArray(Parameter[]::new))) {
        assertArrayEquals(new float[] {-1, 1}, norm.apply(tape.use(x)).floats().toArray(), 1e-5f);
      }
      x.floats().copyFrom(new float[] {16, 18});
      for (int pass = 0; pass < 2; pass++) {
        try (Tape tape = check.tape()) {
          assertArrayEquals(new float[] {2, 3}, norm.apply(tape.use(x)).floats().toArray(), 1e-5f);
        }
      }
    }
  }
}
