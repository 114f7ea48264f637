package org.lightloop.strategy.dual;

import org.lightloop.api.settings.Setting;

/** Training on the fitted twin between measurements. It costs computing time and no exposures. */
public record RehearsalSettings(
    @Setting(doc = "Samples in all, beside those that are measured.", byDefault = "0", min = 0)
        long samples,
    @Setting(
            doc = "How often training on the twin and on the bench take turns.",
            byDefault = "1",
            min = 1,
            max = 100)
        int rounds) {

  public static final RehearsalSettings NONE = new RehearsalSettings(0, 1);
}
