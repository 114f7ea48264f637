package org.lightloop.model.unet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.lightloop.api.data.Floats;
import org.lightloop.api.model.Route;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.testkit.GradientCheck;

class UNetJobTest {
  @Test
  void everyParameterOfTheBlockNetworkGetsAGradient() {
    try (GradientCheck check = new GradientCheck()) {
      UNetJob job = new UNetJob(check.state(), 2, 16, 32);
      assertEquals(18 * 3 + 2, job.parameters().size());
      try (Tape tape = check.tape(job.parameters().toArray(Parameter[]::new))) {
        double loss = job.loss(job.forward(job.inputs(tape), Route.TWIN));
        assertTrue(loss > 0.5 && loss < 1, "the loss is " + loss);
        tape.backward();
        for (Parameter parameter : job.parameters()) {
          Floats gradient = tape.use(parameter).gradient();
          assertTrue(Elements.dot(gradient, gradient) > 0, parameter.name());
        }
      }
    }
  }
}
