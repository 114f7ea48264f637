package org.lightloop.compute.training;

import java.util.List;
import java.util.function.Consumer;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.strategy.Phase;
import org.lightloop.api.strategy.Step;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;

/** The training step of pre-training and of every strategy: forward, loss, backward and Adam. */
public final class Descent {
  private final Network network;
  private final TrainingSettings settings;
  private final Adam optimiser;
  private final WeightAverage average;

  /**
   * Trains {@code parameters}, which are all or some of the network's.
   *
   * @param state a scope for this descent alone
   */
  public Descent(
      Network network, List<Parameter> parameters, TrainingSettings settings, RunState state) {
    this.network = network;
    this.settings = settings;
    this.optimiser = new Adam(state, parameters, settings.weightDecay());
    this.average = new WeightAverage(state.scope("average"), optimiser.parameters());
  }

  /** A phase of the length and batch size in the settings. */
  public Phase phase(String name, int exposuresPerSample, Consumer<Step> work) {
    return new Phase(
        name, settings.samples(), settings.batch(), Phase.Order.SHUFFLED, exposuresPerSample, work);
  }

  /** Trains on one batch, taken through the optical stages by {@code route}, and logs its loss. */
  public void step(Step step, Route route) {
    try (Tape tape = step.tape(optimiser.parameters())) {
      step.log("loss", step.loss(network.forward(step.inputs(tape), route)));
      tape.backward();
      optimiser.update(tape, settings.learningRateAt(step.progress()));
    }
    long done = Math.round(step.progress() * settings.samples()) + step.cases().length;
    if (settings.averaging() > 0 && done > (1 - settings.averaging()) * settings.samples()) {
      average.include();
      if (done >= settings.samples()) {
        average.adopt();
      }
    }
  }
}
