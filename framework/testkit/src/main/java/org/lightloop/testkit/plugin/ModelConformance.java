package org.lightloop.testkit.plugin;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.lightloop.api.Seeds;
import org.lightloop.api.model.Model;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.testkit.GradientCheck;

/** Checks a model's network on its twins, with random inputs from 0 to 1. It opens no device. */
public abstract class ModelConformance extends PluginConformance<Model<?>> {
  private static final int BATCH = 3;
  private static final double GRADIENT_STEP = 1e-2;
  private static final double GRADIENT_TOLERANCE = 0.02;

  protected ModelConformance(Supplier<? extends Model<?>> maker) {
    super(maker);
  }

  /** What the model is told. By default: pictures of 8 by 8, four outputs and no calibrations. */
  protected ModelContext context(RunState state) {
    return new ModelContext(List.of(8, 8), 4, 1, state, Map.of());
  }

  /**
   * Whether finite differences can check the gradients. They cannot where a spike or a rounding has
   * a surrogate gradient.
   */
  protected boolean isSmooth() {
    return true;
  }

  /** The network on this state, from a new instance of the model. */
  protected final Network build(RunState state) {
    return build(plugin(), context(state));
  }

  private <S extends Record> Network build(Model<S> model, ModelContext context) {
    return model.build(settingsOf(model), context);
  }

  @Test
  final void startsTheSameFromOneSeed() {
    RunState one = newState();
    RunState other = newState();
    build(one);
    build(other);
    assertEquals(contents(one), contents(other), "draw initial values from Seeds.stream");
  }

  @Test
  final void keepsItsTrainedParametersOverASwap() {
    RunState state = newState();
    Network network = build(state);
    for (Parameter parameter : network.parameters()) {
      assertTrue(
          state.arrays().containsValue(parameter.value()),
          parameter.name() + " is not in the RunState");
      parameter.floats().fill(at -> 0.9 * parameter.floats().get(at) + 0.01);
    }
    float[] outputs = outputs(network, state, Route.TWIN);
    Map<String, Object> before = contents(state);
    Network successor = build(state);
    assertEquals(before, contents(state), "building changed the state of a run under way");
    assertArrayEquals(outputs, outputs(successor, state, Route.TWIN), "the outputs changed");
  }

  @Test
  final void handsEachStageToTheRouteOnceAndInOrder() {
    RunState state = newState();
    Network network = build(state);
    List<String> passed = new ArrayList<>();
    float[] outputs =
        outputs(
            network,
            state,
            (stage, input) -> {
              passed.add(stage.name());
              Tensor output = stage.twin(input);
              assertArrayEquals(
                  output.shape(),
                  stage.outputShape(input.shape()),
                  stage.name() + "'s outputShape is not its twin's");
              return output;
            });
    assertEquals(
        network.stages().stream().map(Stage::name).toList(),
        passed,
        "the stages that forward gave to the route");
    assertEquals(passed.size(), Set.copyOf(passed).size(), "two stages have one name");
    assertTrue(
        IntStream.range(0, outputs.length).allMatch(at -> Float.isFinite(outputs[at])),
        "an output is not finite");
    assertEquals(
        0,
        outputs.length % (BATCH * context(state).outputs()),
        "the outputs do not fit ModelContext.outputs");
  }

  @Test
  final void listsTheParametersOfItsStages() {
    Network network = build(newState());
    List<String> listed = network.parameters().stream().map(Parameter::name).toList();
    for (Stage stage : network.stages()) {
      for (Parameter parameter : stage.parameters()) {
        assertTrue(listed.contains(parameter.name()), parameter.name() + " would not be trained");
      }
    }
  }

  @Test
  final void hasGradientsThatMatchFiniteDifferences() {
    assumeTrue(isSmooth(), "its gradients are surrogates");
    try (GradientCheck check = new GradientCheck()) {
      Network network = build(check.state());
      check.assertLayer(
          tape -> network.forward(inputs(check.state(), tape), Route.TWIN),
          GRADIENT_STEP,
          GRADIENT_TOLERANCE,
          network.parameters().toArray(Parameter[]::new));
    }
  }

  private float[] outputs(Network network, RunState state, Route route) {
    try (Tape tape = tape(List.of())) {
      return network.forward(inputs(state, tape), route).floats().toArray();
    }
  }

  private Tensor inputs(RunState state, Tape tape) {
    Tensor inputs =
        tape.empty(
            Stream.concat(Stream.of(BATCH), context(state).inputShape().stream())
                .mapToInt(n -> n)
                .toArray());
    RandomGenerator random = Seeds.stream(1, "inputs");
    inputs.floats().fill(_ -> random.nextDouble());
    return inputs;
  }
}
