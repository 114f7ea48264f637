package org.lightloop.compute.layer;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.testkit.GradientCheck;

class DenseTest {
  @ParameterizedTest
  @CsvSource({
    "1,1,1",
    "3,4,10",
    "5,37,17",
    "7,131,50",
    "33,1600,36",
    "70,97,101",
    "2,255,1",
    "71,520,2"
  })
  void matchesDirectSummationForwardAndBack(int batch, int inputs, int outputs) {
    try (GradientCheck check = new GradientCheck()) {
      Parameter x = check.uniform("x", -1, 1, batch, inputs);
      Floats slope = check.uniform("slope", -1, 1, batch, outputs).floats();
      Dense dense = Dense.in(check.state(), inputs, outputs, Seeds.stream(1, "dense"));
      float[] y = new float[batch * outputs];
      float[] byInput = new float[batch * inputs];
      float[] byWeight = new float[outputs * inputs];
      for (int at = 0; at < y.length; at++) {
        y[at] = dense.bias().floats().get(at % outputs);
        for (int k = 0; k < inputs; k++) {
          int input = at / outputs * inputs + k;
          int weight = at % outputs * inputs + k;
          y[at] += x.floats().get(input) * dense.weights().floats().get(weight);
          byInput[input] += slope.get(at) * dense.weights().floats().get(weight);
          byWeight[weight] += slope.get(at) * x.floats().get(input);
        }
      }
      try (Tape tape = check.tape(x, dense.weights())) {
        Tensor output = dense.apply(tape.use(x));
        assertArrayEquals(y, output.floats().toArray(), 1e-5f);
        output.gradient().copyFrom(slope);
        tape.backward();
        assertArrayEquals(byInput, tape.use(x).gradient().toArray(), 1e-5f);
        assertArrayEquals(byWeight, tape.use(dense.weights()).gradient().toArray(), 1e-5f);
      }
    }
  }

  @Test
  void gradientsMatchFiniteDifferences() {
    try (GradientCheck check = new GradientCheck()) {
      Parameter x = check.uniform("x", -1, 1, 5, 3, 7);
      Parameter second = check.uniform("second", -1, 1, 2, 19);
      Dense dense = Dense.in(check.state(), 21, 19, Seeds.stream(1, "dense"));
      check.assertLayer(
          tape -> Dense.multiply(dense.apply(tape.use(x)), tape.use(second)),
          0.1,
          1e-3,
          x,
          dense.weights(),
          dense.bias(),
          second);
    }
  }
}
