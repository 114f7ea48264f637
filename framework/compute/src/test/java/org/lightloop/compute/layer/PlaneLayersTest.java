package org.lightloop.compute.layer;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.lightloop.api.device.Size;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.testkit.GradientCheck;

class PlaneLayersTest {
  private final GradientCheck check = new GradientCheck();
  private final Parameter input = check.uniform("input", -1, 1, 3, 2, 5, 7);

  @AfterEach
  void free() {
    check.close();
  }

  @Test
  void convolution() {
    Parameter weights = check.uniform("weights", -1, 1, 5, 2, 3, 3);
    check.assertLayer(
        tape -> Convolution.apply(tape.use(input), tape.use(weights)), 0.1, 1e-4, input, weights);
  }

  @Test
  void complexConvolution() {
    Parameter weights = check.uniform("weights", -1, 1, 3, 1, 2, 3, 3);
    check.assertLayer(
        tape -> Convolution.apply(tape.use(input), ComplexUNet.asReal(tape.use(weights))),
        0.1,
        1e-4,
        input,
        weights);
  }

  @Test
  void complexConvolutionMultipliesComplexNumbers() {
    Parameter value =
        check
            .state()
            .parameter("value", new int[] {1, 2, 1, 1}, to -> to.copyFrom(new float[] {1, 2}));
    Parameter weight =
        check
            .state()
            .parameter("weight", new int[] {1, 1, 2, 3, 3}, to -> to.fill(i -> i < 9 ? 3 : 4));
    try (Tape tape = check.tape()) {
      assertArrayEquals(
          new float[] {-5, 10},
          Convolution.apply(tape.use(value), ComplexUNet.asReal(tape.use(weight)))
              .floats()
              .toArray());
    }
  }

  @Test
  void reluAndScale() {
    check.assertLayer(
        tape -> Pointwise.scale(Pointwise.relu(tape.use(input)), 3), 1e-3, 1e-3, input);
  }

  @Test
  void pooling() {
    check.assertLayer(tape -> Planes.averagePool(tape.use(input)), 0.1, 1e-4, input);
  }

  @Test
  void croppingAndAddingWithinAPatch() {
    Size size = new Size(3, 4);
    check.assertLayer(
        tape ->
            Planes.addWithin(
                tape.use(input),
                Planes.crop(tape.use(input), new Planes.Patch(1, 2, size)),
                new Planes.Patch(2, 0, size)),
        0.1,
        1e-4,
        input);
  }

  @Test
  void errorNetworkStartsAtZeroAndHasTheRightGradients() {
    ComplexUNet network = new ComplexUNet(List.of(2, 3, 4), check.state(), new SplittableRandom(1));
    try (Tape tape = check.tape()) {
      assertArrayEquals(
          new float[3 * 2 * 5 * 7], network.apply(tape.use(input)).floats().toArray());
    }
    network.parameters().getLast().floats().fill(Math::sin);
    Parameter[] all =
        Stream.concat(Stream.of(input), network.parameters().stream()).toArray(Parameter[]::new);
    check.assertLayer(tape -> network.apply(tape.use(input)), 3e-4, 0.03, all);
    check.assertLayer(tape -> network.apply(tape.use(input)), 3e-4, 0.03, input);
  }

  @Test
  void fusionTakesMeasuredValuesAndPassesTheGradientThrough() {
    Parameter measured = check.uniform("measured", 0, 1, 3, 2, 5, 7);
    try (Tape tape = check.tape(input)) {
      Tensor fused = Pointwise.fuse(tape.use(input), tape.use(measured));
      assertArrayEquals(measured.floats().toArray(), fused.floats().toArray());
      fused.gradient().copyFrom(measured.floats());
      tape.backward();
      assertArrayEquals(measured.floats().toArray(), tape.use(input).gradient().toArray());
    }
  }
}
