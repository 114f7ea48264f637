package org.lightloop.runtime.experiment;

import java.time.Duration;
import org.lightloop.api.settings.Setting;

/** How a run follows the light. */
public record DriftSettings(
    @Setting(doc = "Exposures between reference frames; 0 for none.", byDefault = "4000", min = 0)
        long every,
    @Setting(
            doc = "The relative change in light that is recalibrated.",
            byDefault = "0.02",
            min = 0)
        double tolerance,
    @Setting(
            doc = "The relative change since the start that suspends the run.",
            byDefault = "0.3",
            min = 0.001)
        double limit,
    @Setting(
            doc = "How often a suspended run looks at the light again.",
            byDefault = "5s",
            min = 0.001)
        Duration retry) {}
