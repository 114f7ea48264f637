package org.lightloop.api.application;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.model.Network;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.osgi.annotation.versioning.ConsumerType;

/** A data set with its loss and metrics. Holds no state that changes. */
@ConsumerType
public interface Task {
  TaskDescription description();

  int size(Split split);

  /** The batch's inputs. Any augmentation draws on the tape's random stream. */
  Tensor inputs(Batch batch, Tape tape, boolean augmented);

  /** The mean loss. Adds its gradient if the output needs one. */
  double loss(Batch batch, Network network, Tensor output);

  /**
   * For each case, the few numbers that {@link #score} and {@link #writePredictions} need. By
   * default these are its outputs.
   */
  default List<float[]> summarise(Batch batch, Tensor output) {
    return IntStream.range(0, output.size(0)).mapToObj(n -> output.sample(n).toArray()).toList();
  }

  /**
   * Takes cases through the network and summarises them. A task whose cases are too large for one
   * pass overrides this, and gives each pass a tape of its own, which it closes.
   */
  default List<float[]> infer(Batch batch, Supplier<Tape> tapes, UnaryOperator<Tensor> network) {
    try (Tape tape = tapes.get()) {
      return summarise(batch, network.apply(inputs(batch, tape, false)));
    }
  }

  /** Whether the cases are generated and not recorded, which makes a run's results simulated. */
  default boolean isSimulated() {
    return false;
  }

  /** How training is validated; by default it is not. */
  default Validation validation() {
    return Validation.NONE;
  }

  /**
   * Training cases of one group, such as those of one person, are too alike to validate each other,
   * and so are held out together or not at all.
   */
  default int group(int trainingCase) {
    return trainingCase;
  }

  /**
   * Scores one summary for each of {@code cases}, in order: all test cases, or the training cases
   * that were held out for validation.
   */
  Score score(Batch cases, List<float[]> summaries);

  /** Writes the answers for all test cases, from their summaries. */
  void writePredictions(List<float[]> summaries, Path out);

  /**
   * What is known about a split's cases, for {@code encode} to write beside their latent vectors:
   * arrays with a row for each case, such as {@code images}, {@code labels} and {@code angles}.
   */
  default Map<String, DataArray> annotations(Split split) {
    return Map.of();
  }
}
