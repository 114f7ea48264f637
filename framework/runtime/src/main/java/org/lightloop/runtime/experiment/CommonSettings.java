package org.lightloop.runtime.experiment;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.lightloop.api.settings.Setting;
import org.lightloop.compute.training.TrainingSettings;

/** The keys of an experiment that belong to no plug-in. */
public record CommonSettings(
    @Setting(doc = "The version of the experiment format.", byDefault = "1", min = 1) int version,
    @Setting(doc = "Seeds initial values, the data order and all training noise.", byDefault = "1")
        long seed,
    @Setting(doc = "The data set.") Data data,
    @Setting(doc = "Parameters to start from, such as another run's pretrained.npz.")
        Optional<Path> initial,
    @Setting(doc = "Training on the ideal twin.") TrainingSettings pretrain,
    @Setting(doc = "Reference frames.") DriftSettings drift,
    @Setting(doc = "Saving the run.") Checkpoint checkpoint) {
  static final int VERSION = 1;

  /** How often a run is saved. */
  public record Checkpoint(
      @Setting(
              doc = "The most work that a kill may lose, unless one batch takes longer.",
              byDefault = "5s",
              max = 86_400)
          Duration interval) {}

  /** Where the cases are, and how many are held out. */
  public record Data(
      @Setting(doc = "The data set's folder or file.") Optional<Path> path,
      @Setting(doc = "The share of training cases held out.", byDefault = "0", min = 0, max = 0.9)
          double validation) {}
}
