package org.lightloop.model.mesh;

import org.lightloop.api.settings.Length;
import org.lightloop.api.settings.Setting;

/** Component figures. Those that say "assumed" are not in the paper's text. */
public record BudgetSettings(
    @Setting(doc = "The side of the whole matrix.", byDefault = "32", min = 2, max = 4096) int size,
    @Setting(doc = "The side of a block.", byDefault = "4", min = 2, max = 256) int block,
    @Setting(doc = "A coupler's loss, in dB.", byDefault = "0.3", min = 0.001) double couplerLoss,
    @Setting(doc = "A phase shifter's loss, in dB.", byDefault = "0.2", min = 0) double shifterLoss,
    @Setting(doc = "A crossing's loss, in dB.", byDefault = "0.1", min = 0) double crossingLoss,
    @Setting(doc = "The power at an input, in dBm.", byDefault = "0") double inputPower,
    @Setting(doc = "The detectors' sensitivity, in dBm.", byDefault = "-20") double sensitivity,
    @Setting(doc = "Vectors a nanosecond, in GHz.", byDefault = "5.9", min = 1e-9) double clock,
    @Setting(doc = "A heater's power for a phase of pi, in mW.", byDefault = "2.5", min = 0)
        double heaterPower,
    @Setting(doc = "A modulator with its DAC, in mW; assumed.", byDefault = "25", min = 0)
        double modulatorPower,
    @Setting(doc = "A detector with its ADC, in mW; assumed.", byDefault = "40", min = 0)
        double adcPower,
    @Setting(doc = "Control electronics, in mW; assumed.", byDefault = "400", min = 0)
        double controlPower,
    @Setting(
            doc = "The lasers' wall-plug efficiency; assumed.",
            byDefault = "0.2",
            min = 0.001,
            max = 1)
        double laserEfficiency,
    @Setting(
            doc = "Modulator, detector and converter delays, in ps; assumed.",
            byDefault = "130",
            min = 0)
        double electronicDelay,
    @Setting(doc = "A coupler's length; assumed.", byDefault = "50um", min = 1e-7)
        Length couplerLength,
    @Setting(doc = "A phase shifter's length; assumed.", byDefault = "200um", min = 0)
        Length shifterLength,
    @Setting(doc = "A crossing's length; assumed.", byDefault = "10um", min = 0)
        Length crossingLength,
    @Setting(doc = "The distance between waveguides; assumed.", byDefault = "50um", min = 1e-7)
        Length pitch,
    @Setting(doc = "The waveguides' group index; assumed.", byDefault = "4.2", min = 1)
        double groupIndex) {}
