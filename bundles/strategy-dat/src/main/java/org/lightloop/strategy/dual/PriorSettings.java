package org.lightloop.strategy.dual;

import org.lightloop.api.settings.Setting;

/** The fit of the twin's physical terms. */
public record PriorSettings(
    @Setting(doc = "Whether the twin gains fitted physical terms.", byDefault = "true")
        boolean enabled,
    @Setting(
            doc = "Samples measured to fit them before the network is changed.",
            byDefault = "2000",
            min = 0)
        long samples,
    @Setting(doc = "Samples in a step of that first fit.", byDefault = "10", min = 1, max = 4096)
        int batch,
    @Setting(doc = "The largest learning rate of the first fit.", byDefault = "0.05", min = 0)
        double learningRate,
    @Setting(
            doc = "The largest learning rate afterwards, as they follow the bench.",
            byDefault = "0.005",
            min = 0)
        double followRate) {

  /** No physical prior. */
  public static final PriorSettings NONE = new PriorSettings(false, 0, 1, 0, 0);
}
