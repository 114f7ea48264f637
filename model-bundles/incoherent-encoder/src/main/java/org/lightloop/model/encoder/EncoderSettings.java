package org.lightloop.model.encoder;

import java.util.List;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.Setting;
import org.lightloop.compute.layer.Whitening;
import org.lightloop.datasets.Augmentation;

/** The keys of the {@code model} section. */
public record EncoderSettings(
    @Setting(doc = "Which of the paper's encoders.", byDefault = "nonlinear")
        Architecture architecture,
    @Setting(doc = "Where the light comes from.", byDefault = "dmd") Origin source,
    @Setting(
            doc = "Pixels along the picture: 40, or 100 for wide-mlp, cnn1 and cnn3.",
            min = 8,
            max = 256)
        Optional<Integer> side,
    @Setting(
            doc =
                "Hidden neurons, if there is a hidden layer: 36, or 200 for wide-mlp, cnn1 and"
                    + " cnn3.",
            min = 1,
            max = 1024)
        Optional<Integer> hidden,
    @Setting(doc = "The values that the sensor reads.", byDefault = "4", min = 1, max = 1024)
        int latent,
    @Setting(
            doc = "The widths of the digital backend's hidden layers.",
            byDefault = "[]",
            min = 1,
            max = 4096)
        List<Integer> backend,
    @Setting(
            doc =
                "Whether the backend first removes the readings' correlations. It needs batches"
                    + " well above 'latent'.",
            byDefault = "false")
        boolean whiten,
    @Setting(
            doc = "The width of the twin's uniform noise before each optical layer.",
            byDefault = "0.02",
            min = 0,
            max = 1)
        double noise,
    @Setting(
            doc = "Exposures averaged into each reading; n of them divide its scatter by sqrt(n).",
            byDefault = "1",
            min = 1,
            max = 64)
        int frames,
    @Setting(doc = "The second layer's share of the learning rate.", byDefault = "1", min = 0)
        double secondRate,
    @Setting(
            doc = "The gain of wide-mlp's computed intensifier, as a multiple of the paper's 700.",
            byDefault = "1",
            min = 0.01,
            max = 100)
        double drive,
    @Setting(
            doc = "Random changes to the scene's pictures in training.",
            byDefault = "shift=0.05; zoom=0.04")
        Augmentation sceneAugment) {
  /** What is in front of the encoder. */
  public enum Origin {
    /** The task's pictures, on the DMD. */
    DMD,
    /** The scene, at the task's poses. */
    SCENE
  }

  public EncoderSettings {
    if (whiten && latent > Whitening.MOST_CHANNELS) {
      throw new BadInputException(
          "'model.whiten' takes a 'model.latent' of at most "
              + Whitening.MOST_CHANNELS
              + ", not "
              + latent);
    }
    if (architecture == Architecture.DIRECT_IMAGING && Math.sqrt(latent) % 1 != 0) {
      throw new BadInputException(
          "direct imaging gives a square picture, so 'model.latent' must be 1, 4, 9 and so on, not "
              + latent);
    }
    if (architecture == Architecture.DIRECT_IMAGING && Math.sqrt(latent) > side.orElse(40)) {
      throw new BadInputException("direct imaging cannot give more pixels than 'model.side' has");
    }
  }

  int pictureSide() {
    return side.orElse(architecture.isScaledUp() ? 100 : 40);
  }

  int pixels() {
    return pictureSide() * pictureSide();
  }

  int hiddenNeurons() {
    return hidden.orElse(architecture.isScaledUp() ? 200 : 36);
  }
}
