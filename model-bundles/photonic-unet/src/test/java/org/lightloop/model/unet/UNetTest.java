package org.lightloop.model.unet;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.Floats;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.ArrayPool;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.compute.kernel.Lattice;
import org.lightloop.compute.layer.Losses;
import org.lightloop.compute.training.Adam;
import org.lightloop.testkit.GradientCheck;

class UNetTest {
  private static final UNetSettings SMALL = new UNetSettings(List.of(4, 6, 8), 0.2);

  private final GradientCheck check = new GradientCheck();

  @AfterEach
  void close() {
    check.close();
  }

  private ModelContext context(List<Integer> shape, int outputs) {
    return new ModelContext(shape, outputs, 1, check.state(), Map.of());
  }

  private Network network(UNetSettings settings, int rank) {
    return new UNetModel().build(settings, context(Collections.nCopies(rank, 16), 1));
  }

  @Test
  void theDefaultIsThePapersNetworkWithGaussianWeights() {
    UNetSettings settings =
        SettingTree.parse(List.of(), "test", Path.of("")).bind(UNetSettings.class);
    assertEquals(UNetSettings.PAPER, settings);
    List<ConvolutionSite> sites = new UNetGraph(settings, context(List.of(32, 16), 1)).sites();
    assertEquals(18, sites.size());
    assertEquals(new ConvolutionSite("up3a", 384, 128, 2), sites.get(10));
    Floats weights = network(settings, 2).parameters().get(10).floats();
    assertEquals(2.0 / (9 * 384), Elements.dot(weights, weights) / weights.length(), 1e-5);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void gradientsMatchFiniteDifferences(int rank) {
    Network network = network(SMALL, rank);
    Parameter x =
        check.uniform("x", -1, 1, rank == 2 ? new int[] {2, 8, 12} : new int[] {2, 4, 4, 8});
    List<Parameter> all = network.parameters();
    // The first convolution, the deepest, one on the way up, a norm's gain and shift, and the head.
    Parameter[] some =
        Stream.of(0, 5, 6, 10, 11, all.size() - 2).map(all::get).toArray(Parameter[]::new);
    check.assertLayer(tape -> network.forward(tape.use(x), Route.TWIN), 3e-4, 0.05, some);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void learnsAThresholdOnCasesOfVaryingSize(int rank) {
    Network network = network(SMALL, rank);
    Adam adam = new Adam(check.state().scope("adam"), network.parameters(), 0);
    double error = 1;
    try (ArrayPool pool = new ArrayPool()) {
      for (int step = 0; step <= 200; step++) {
        List<Parameter> watched = step < 200 ? network.parameters() : List.of();
        try (Tape tape = new Tape(pool, Seeds.stream(1, "step", step), watched)) {
          int side = 8 + 4 * (step % 3);
          Tensor x = rank == 2 ? tape.empty(2, side, 12) : tape.empty(1, 4, side, 8);
          x.floats().fill(_ -> tape.random().nextGaussian());
          float[] targets = x.floats().toArray();
          for (int i = 0; i < targets.length; i++) {
            targets[i] = Math.signum(targets[i]);
          }
          Tensor logits = network.forward(x, Route.TWIN);
          assertArrayEquals(x.shape(), logits.shape());
          Losses.meanSquaredError(logits, targets);
          error =
              IntStream.range(0, targets.length)
                      .filter(i -> logits.floats().get(i) * targets[i] < 0)
                      .count()
                  / (double) targets.length;
          tape.backward();
          adam.update(tape, 0.03 * (1 - step / 200.0));
        }
      }
    }
    assertTrue(error < 0.15, "wrong on " + error);
  }

  @Test
  void inferenceFreesEachFeatureMapAndTreatsCasesApart() {
    Parameter pair = check.uniform("pair", -1, 1, 2, 16, 16);
    Network network = network(SMALL, 2);
    try (Tape tape = check.tape()) {
      Tensor second = tape.empty(1, 16, 16);
      second.floats().copyFrom(tape.use(pair).sample(1));
      assertArrayEquals(
          network.forward(tape.use(pair), Route.TWIN).sample(1).toArray(),
          network.forward(second, Route.TWIN).floats().toArray(),
          1e-3f);
      List<Tensor> seen = new ArrayList<>();
      new UNetGraph(SMALL, context(List.of(16, 16), 1))
          .forward(
              second,
              (site, features) -> {
                seen.add(features);
                return tape.empty(Lattice.of(features.shape()).shape(site.outputs()));
              });
      assertEquals(10, seen.size());
      seen.forEach(features -> assertThrows(IllegalStateException.class, features::floats));
    }
  }

  @Test
  void tasksThatDoNotFitAreRefusedWithTheReason() {
    assertRefused("grey pictures or volumes", SMALL, context(List.of(784), 1));
    assertRefused("10 outputs", SMALL, context(List.of(28, 28), 10));
    assertRefused("multiples of 16", UNetSettings.PAPER, context(List.of(16, 24), 1));
    assertRefused(
        "from 1 to 8 widths", new UNetSettings(List.of(), 0), context(List.of(16, 16), 1));
  }

  private static void assertRefused(String reason, UNetSettings settings, ModelContext context) {
    String message =
        String.valueOf(
            assertThrows(BadInputException.class, () -> new UNetGraph(settings, context))
                .getMessage());
    assertTrue(message.contains(reason), message);
  }
}
