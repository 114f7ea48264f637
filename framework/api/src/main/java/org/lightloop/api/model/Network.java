package org.lightloop.api.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.report.Figure;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tensor;
import org.osgi.annotation.versioning.ConsumerType;

/** A graph of optical stages and digital layers. Called on the run's thread only. */
@ConsumerType
public interface Network {
  /** The optical stages, in the order in which {@link #forward} reaches them. */
  List<Stage> stages();

  /** Every trainable parameter, optical and digital. */
  List<Parameter> parameters();

  /**
   * Computes a batch's outputs. The graph is this method's code, skips included; it hands each
   * optical stage to {@code route} exactly once.
   */
  Tensor forward(Tensor input, Route route);

  /**
   * The vector that the sensor reads, before any digital backend, as batch by features. It is the
   * output itself unless the network has a backend.
   */
  default Tensor latent(Tensor input, Route route) {
    return forward(input, route);
  }

  /**
   * Fits what comes from the data and is not trained, such as a whitening, and keeps it in the
   * model's state. Called before the first step, and again if that step is repeated.
   *
   * @param inputs reads every training case, unaugmented; never validation or test cases
   */
  default void fitTo(Supplier<List<float[]>> inputs) {}

  /** The outputs on the scale that a softmax needs. */
  default Tensor logits(Tensor output) {
    return output;
  }

  /** Whether it computes optics that no stage measures, which makes its results simulated. */
  default boolean simulatesOptics() {
    return false;
  }

  /** Pictures of the parameters, for the report. */
  default List<Figure> figures() {
    return List.of();
  }

  /**
   * The same graph in plain electronics, with parameters of its own. The engine trains it on as
   * many samples as this network, and scores it as {@code electronic}.
   */
  default Optional<Network> electronic() {
    return Optional.empty();
  }

  /** What the devices are set to, in their own units. It becomes {@code deployed.npz}. */
  default Map<String, DataArray> deployment() {
    return Map.of();
  }

  /**
   * For a strategy that measures training cases on the bench.
   *
   * @throws BadInputException with the reason, if a stage cannot be measured in that way
   */
  default void requireInTheLoop(String strategy) {
    for (Stage stage : stages()) {
      stage
          .whyNotInTheLoop()
          .ifPresent(
              reason -> {
                throw new BadInputException(
                    "%s sends training cases through the bench, which the stage '%s' does not allow: %s"
                        .formatted(strategy, stage.name(), reason));
              });
    }
  }
}
