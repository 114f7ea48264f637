package org.lightloop.device.sim.diffractive.table;

import java.time.Duration;
import org.lightloop.api.settings.Setting;

/**
 * The optical spiking neuron's times. They matter only at a set frame rate. The dark time and the
 * latency are the paper's; the others are assumed.
 */
public record TimingSettings(
    @Setting(doc = "The DMD's dark time before each pattern.", byDefault = "77us", max = 1)
        Duration dark,
    @Setting(
            doc = "The time constant with which a pixel's signal follows a pattern.",
            byDefault = "1ms",
            min = 1e-6,
            max = 1)
        Duration rise,
    @Setting(
            doc = "The time constant with which the signal falls in the dark time.",
            byDefault = "8us",
            min = 1e-6,
            max = 1)
        Duration fall,
    @Setting(
            doc = "How long a pixel is blind after an event.",
            byDefault = "100us",
            min = 1e-6,
            max = 1)
        Duration refractory,
    @Setting(doc = "The part of each frame in which no row is read.", byDefault = "100us", max = 1)
        Duration latency,
    @Setting(doc = "The time to read all rows, if each has an event.", byDefault = "300us", max = 1)
        Duration readout) {}
