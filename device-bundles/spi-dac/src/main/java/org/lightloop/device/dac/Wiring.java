package org.lightloop.device.dac;

import java.nio.file.Path;
import org.lightloop.api.settings.Setting;

/** Where a DAC is. */
public record Wiring(
    @Setting(doc = "Give the node, such as /dev/spidev0.0.") Path device,
    @Setting(doc = "The clock rate.", byDefault = "1000000", min = 1000, max = 20e6) int hertz,
    @Setting(doc = "The SPI mode.", byDefault = "1", min = 0, max = 3) int mode) {}
