package org.lightloop.testkit;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import org.lightloop.api.Seeds;
import org.lightloop.api.tensor.ArrayPool;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;

/** Compares a layer's gradients with central finite differences. Needs {@code nd4j-backend}. */
public final class GradientCheck implements AutoCloseable {
  private static final int ENTRIES_PER_PARAMETER = 24;

  private final ArrayPool pool = new ArrayPool();
  private final RunState state = new RunState();
  private final RandomGenerator random = Seeds.stream(1, "gradient check");

  public RunState state() {
    return state;
  }

  /** A parameter drawn uniformly from a range. Make a layer's input one too, to check it. */
  public Parameter uniform(String name, double least, double greatest, int... shape) {
    return state.parameter(
        name, shape, values -> values.fill(_ -> random.nextDouble(least, greatest)));
  }

  /** A tape with the same random stream each time. */
  public Tape tape(Parameter... watched) {
    return new Tape(pool, Seeds.stream(2, "gradient check"), List.of(watched));
  }

  /** Checks a layer through a fixed random weighting of its outputs. */
  public void assertLayer(
      Function<Tape, Tensor> layer, double step, double tolerance, Parameter... parameters) {
    assertLoss(tape -> weightedSum(layer.apply(tape)), step, tolerance, parameters);
  }

  /**
   * Checks a loss that adds its own gradient to the tape.
   *
   * @param tolerance the relative L2 error allowed over the sampled entries of each parameter
   */
  public void assertLoss(
      ToDoubleFunction<Tape> loss, double step, double tolerance, Parameter... parameters) {
    for (Parameter parameter : parameters) {
      float[] analytic;
      try (Tape tape = tape(parameters)) {
        assertTrue(Double.isFinite(loss.applyAsDouble(tape)), "the loss is not finite");
        tape.backward();
        analytic = tape.use(parameter).gradient().toArray();
      }
      double error = 0;
      double norm = 0;
      for (int k = 0; k < Math.min(analytic.length, ENTRIES_PER_PARAMETER); k++) {
        int index = analytic.length <= ENTRIES_PER_PARAMETER ? k : random.nextInt(analytic.length);
        float original = parameter.floats().get(index);
        double slope = 0;
        for (int side = -1; side <= 1; side += 2) {
          parameter.floats().set(index, (float) (original + side * step));
          try (Tape tape = tape(parameters)) {
            slope += side * loss.applyAsDouble(tape) / (2 * step);
          }
        }
        parameter.floats().set(index, original);
        error += Math.pow(slope - analytic[index], 2);
        norm += slope * slope;
      }
      assertTrue(norm > 0, parameter.name() + " does not affect the loss");
      double relative = Math.sqrt(error / norm);
      assertTrue(
          relative <= tolerance, "the gradient of " + parameter.name() + " is off by " + relative);
    }
  }

  private static double weightedSum(Tensor output) {
    RandomGenerator weights = Seeds.stream(3, "gradient check");
    double sum = 0;
    for (int i = 0; i < output.floats().length(); i++) {
      float weight = weights.nextFloat(-1, 1);
      sum += (double) weight * output.floats().get(i);
      output.gradient().add(i, weight);
    }
    return sum;
  }

  @Override
  public void close() {
    state.close();
    pool.close();
  }
}
