package org.lightloop.model.backend;

import java.util.List;
import java.util.Optional;
import org.lightloop.api.settings.Setting;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.layer.Pointwise;

/** The keys of the {@code model} section for a backend. */
public record BackendSettings(
    @Setting(
            doc = "The widths of the hidden layers; none gives a linear backend.",
            byDefault = "[]",
            min = 1,
            max = 8192)
        List<Integer> hidden,
    @Setting(doc = "What follows each hidden layer.", byDefault = "relu") Activation activation,
    @Setting(doc = "What follows the last layer.", byDefault = "none") Activation output,
    @Setting(doc = "Puts batch normalisation before each hidden activation.", byDefault = "false")
        boolean batchNorm,
    @Setting(
            doc =
                "How inputs are scaled. If left out: whiten short vectors, standardise long ones"
                    + " and leave pictures.")
        Optional<Scaling> scaling,
    @Setting(
            doc = "The deviation of noise added to the scaled inputs in training.",
            byDefault = "0",
            min = 0)
        double noise,
    @Setting(doc = "Gives each output a network of its own.", byDefault = "false")
        boolean separateOutputs) {

  /** An elementwise function. */
  public enum Activation {
    NONE,
    RELU,
    SIGMOID;

    Tensor apply(Tensor input) {
      return switch (this) {
        case NONE -> input;
        case RELU -> Pointwise.relu(input);
        case SIGMOID -> Pointwise.sigmoid(input);
      };
    }
  }

  /** A fixed map, fitted to the training cases. */
  public enum Scaling {
    NONE,
    /** Zero mean and unit variance for each feature. */
    STANDARDISE,
    /** Uncorrelated as well. An encoder's outputs all follow the brightness, so this matters. */
    WHITEN
  }
}
