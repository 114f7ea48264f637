package org.lightloop.imaging;

import java.time.Duration;
import org.lightloop.api.settings.Setting;

/** The settings that all cameras have. */
public record Capture(
    @Setting(doc = "What starts each exposure.", byDefault = "hardware") Trigger trigger,
    @Setting(doc = "The exposure until a rig sets one.", byDefault = "10ms", min = 1e-6, max = 3600)
        Duration exposure,
    @Setting(doc = "The part of the sensor that is read.") Region region,
    @Setting(doc = "The tiles whose means are a frame's pixels.") Grid grid,
    @Setting(doc = "How frames are waited for.") Transfer transfer) {}
