package org.lightloop.imaging;

import java.time.Duration;
import org.lightloop.api.settings.Setting;

/** The settings that say how a camera's frames are waited for. */
public record Transfer(
    @Setting(
            doc = "How long after its exposure a frame counts as lost.",
            byDefault = "2s",
            min = 0.001,
            max = 3600)
        Duration timeout,
    @Setting(
            doc =
                "How long after the last exposure a frame too many is watched for; at least the"
                    + " time that reading out one frame takes.",
            byDefault = "100ms",
            min = 0,
            max = 60)
        Duration surplusWait,
    @Setting(doc = "Frames that can wait to be copied.", byDefault = "16", min = 2, max = 4096)
        int buffers) {}
