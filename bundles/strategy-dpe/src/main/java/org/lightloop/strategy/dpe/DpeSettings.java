package org.lightloop.strategy.dpe;

import org.lightloop.api.settings.Setting;
import org.lightloop.compute.training.TrainingSettings;

/** The settings of {@code dpe}. */
public record DpeSettings(
    @Setting(doc = "Where training takes the blocks' values from.", byDefault = "differentiable")
        Mode mode,
    @Setting(
            doc = "Sigma of the noise on each control, as a share of its range.",
            byDefault = "0.005",
            min = 0,
            max = 1)
        double noise,
    @Setting(
            doc = "Random settings that are measured to fit the emulator.",
            byDefault = "2048",
            min = 256,
            max = 1 << 20)
        int measurements,
    @Setting(
            doc = "The width of the surrogate's two hidden layers.",
            byDefault = "64",
            min = 1,
            max = 1024)
        int width,
    @Setting(
            doc = "Training of the surrogate on the measured settings.",
            byDefault = "samples=96000; batch=64; learning_rate=0.01")
        TrainingSettings surrogate,
    @Setting(
            doc = "Training on the task, through the emulator.",
            byDefault = "samples=400; batch=1; learning_rate=0.005; schedule=one-cycle")
        TrainingSettings training) {}
