package org.lightloop.testkit.plugin;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Stage;
import org.lightloop.api.strategy.Phase;
import org.lightloop.api.strategy.Strategy;
import org.lightloop.api.strategy.StrategyContext;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;

/**
 * Runs a strategy on a toy network of two stages, {@code first} and {@code second}, whose bench
 * loses light that the twin does not know of. The stages have no corrected twin and no blocks.
 */
public abstract class StrategyConformance extends PluginConformance<Strategy<?>> {
  private long exposures;

  protected StrategyConformance(Supplier<? extends Strategy<?>> maker) {
    super(maker);
  }

  /** The phases for the toy network on this state, from a new instance of the strategy. */
  protected final List<Phase> plan(RunState state) {
    Network network = new ToyNetwork(state.scope("model"));
    return plan(plugin(), new StrategyContext(network, ToyStep.CASES, 1, state.scope("strategy")));
  }

  private <S extends Record> List<Phase> plan(Strategy<S> strategy, StrategyContext context) {
    return strategy.plan(settingsOf(strategy), context);
  }

  @Test
  final void plansTheSamePhasesAgainAndChangesNoState() {
    RunState state = newState();
    List<String> outline = outline(plan(state));
    assertEquals(
        outline.size(),
        plan(state).stream().map(Phase::name).distinct().count(),
        "two phases have one name");
    run(state, false);
    Map<String, Object> before = contents(state);
    assertEquals(outline, outline(plan(state)), "the plan changed");
    assertEquals(before, contents(state), "planning changed the state of a run under way");
  }

  @Test
  final void takesTheExposuresThatItAnnounces() {
    RunState state = newState();
    long announced =
        plan(state).stream().mapToLong(phase -> phase.samples() * phase.exposuresPerSample()).sum();
    run(state, false);
    assertEquals(announced, exposures, "the phases' exposuresPerSample are not what they measure");
  }

  @Test
  final void endsTheSameIfItIsSwappedBeforeEveryStep() {
    RunState undisturbed = newState();
    RunState swapped = newState();
    run(undisturbed, false);
    run(swapped, true);
    assertEquals(
        contents(undisturbed),
        contents(swapped),
        "it remembers something outside the RunState, or draws random numbers that are not the"
            + " tape's");
  }

  @Test
  final void lowersTheLossOnTheBench() {
    RunState state = newState();
    double before = lossOnBench(state);
    run(state, false);
    assumeTrue(exposures > 0, "it measures nothing");
    double after = lossOnBench(state);
    assertTrue(after < before, "the loss went from " + before + " to " + after);
  }

  @Test
  final void letsAnAbandonedMeasurementPass() {
    class Abandoned extends RuntimeException {
      private static final long serialVersionUID = 1L;
    }
    List<Phase> phases = plan(newState());
    assumeTrue(
        phases.stream().anyMatch(it -> it.samples() * it.exposuresPerSample() > 0),
        "it measures nothing");
    assertThrows(
        Abandoned.class,
        () ->
            run(
                () -> phases,
                (_, _) -> {
                  throw new Abandoned();
                }),
        "a step must not catch what Step.measure throws");
  }

  private void run(RunState state, boolean swapping) {
    List<Phase> first = plan(state);
    run(
        () -> swapping ? plan(state) : first,
        (stage, input) -> {
          exposures += (long) input.size(0) * stage.exposuresPerSample();
          return ToyNetwork.measure(stage, input);
        });
  }

  private void run(Supplier<List<Phase>> plans, BiFunction<Stage, Tensor, Tensor> bench) {
    List<Phase> phases = plans.get();
    for (int number = 0; number < phases.size(); number++) {
      Phase phase = phases.get(number);
      for (long index = 0; index * phase.batch() < phase.samples(); index++) {
        try (ToyStep step = new ToyStep(phase, index, pool, bench)) {
          plans.get().get(number).work().accept(step);
        }
      }
    }
  }

  private double lossOnBench(RunState state) {
    int[] cases = IntStream.range(0, ToyStep.CASES).toArray();
    try (Tape tape = tape(List.of())) {
      Network network = new ToyNetwork(state.scope("model"));
      return ToyNetwork.loss(
          cases, network.forward(ToyNetwork.inputs(cases, tape), ToyNetwork::measure));
    }
  }

  private static List<String> outline(List<Phase> phases) {
    return phases.stream()
        .map(
            it ->
                List.of(it.name(), it.samples(), it.batch(), it.order(), it.exposuresPerSample())
                    .toString())
        .toList();
  }
}
