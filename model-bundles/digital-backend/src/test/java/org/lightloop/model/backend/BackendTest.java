package org.lightloop.model.backend;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.testkit.GradientCheck;

class BackendTest {
  private static final List<float[]> COUNTS =
      List.of(
          new float[] {1e5f, 2.1e5f},
          new float[] {2e5f, 3.9e5f},
          new float[] {3e5f, 6.2e5f},
          new float[] {5e5f, 9.9e5f});

  private final GradientCheck check = new GradientCheck();

  @AfterEach
  void close() {
    check.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"scaling=standardise", "separate_outputs=true", "noise=0.1"})
  void gradientsMatchFiniteDifferences(String setting) {
    Network network = build("hidden=[5, 4]", "activation=sigmoid", "output=sigmoid", setting);
    network.fitTo(() -> COUNTS);
    check.assertLayer(
        tape -> outputs(network, tape), 5e-2, 1e-2, network.parameters().toArray(Parameter[]::new));
  }

  @Test
  void whiteningIsKeptInTheStateAndIsNotTrained() {
    Network network = build();
    network.fitTo(() -> COUNTS);
    assertEquals(2, network.parameters().size());
    Parameter weights = network.parameters().getFirst();
    weights.floats().copyFrom(new float[] {1, 0, 0, 1, 0, 0});
    network.parameters().getLast().floats().clear();
    try (Tape tape = check.tape()) {
      float[] white = outputs(build("noise=1"), tape).floats().toArray();
      for (int[] pair : new int[][] {{0, 0}, {0, 1}, {1, 1}}) {
        double moment =
            IntStream.range(0, 4)
                    .mapToDouble(row -> white[3 * row + pair[0]] * white[3 * row + pair[1]])
                    .sum()
                / 4;
        assertEquals(pair[0] == pair[1] ? 1 : 0, moment, 1e-4);
      }
    }
  }

  @Test
  void refusesAnOversizedNetworkBeforeAllocatingIt() {
    assertThrows(BadInputException.class, () -> build("hidden=[8192, 8192]"));
    assertTrue(check.state().arrays().isEmpty());
  }

  private Network build(String... settings) {
    return new BackendModel()
        .build(
            SettingTree.parse(settings).bind(BackendSettings.class),
            new ModelContext(List.of(2), 3, 1, check.state(), Map.of()));
  }

  private static Tensor outputs(Network network, Tape tape) {
    Tensor input = tape.empty(4, 2);
    input.floats().fill(at -> COUNTS.get(at / 2)[at % 2]);
    return network.forward(input, Route.TWIN);
  }
}
