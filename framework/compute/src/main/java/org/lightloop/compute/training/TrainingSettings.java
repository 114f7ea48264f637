package org.lightloop.compute.training;

import org.lightloop.api.settings.Setting;

/** How long and how fast to train. */
public record TrainingSettings(
    @Setting(
            doc = "Samples to train on; a case counts each time it is drawn.",
            byDefault = "30000",
            min = 0)
        long samples,
    @Setting(doc = "Samples in a step.", byDefault = "20", min = 1, max = 4096) int batch,
    @Setting(doc = "Adam's largest learning rate.", byDefault = "0.01", min = 0)
        double learningRate,
    @Setting(doc = "How the learning rate changes.", byDefault = "cosine") Schedule schedule,
    @Setting(doc = "Decoupled weight decay; above 0 this is AdamW.", byDefault = "0", min = 0)
        double weightDecay,
    @Setting(
            doc =
                "The last share of the steps, whose weights are averaged into the result; 0 for"
                    + " none.",
            byDefault = "0",
            min = 0,
            max = 1)
        double averaging) {
  /** Without weight averaging. */
  public TrainingSettings(
      long samples, int batch, double learningRate, Schedule schedule, double weightDecay) {
    this(samples, batch, learningRate, schedule, weightDecay, 0);
  }

  public TrainingSettings withSamples(long count) {
    return new TrainingSettings(count, batch, learningRate, schedule, weightDecay, averaging);
  }

  public double learningRateAt(double progress) {
    return learningRate * schedule.factor(progress);
  }
}
