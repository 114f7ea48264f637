package org.lightloop.device.sim.chip.table;

import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.Length;
import org.lightloop.api.settings.Setting;
import org.lightloop.compute.mesh.ButterflyMesh;

/** The chip's design and the sizes of its errors. The defaults are the standard chip. */
public record ChipSettings(
    @Setting(
            doc = "Inputs, attenuators and outputs; a power of two.",
            byDefault = "4",
            min = 2,
            max = 32)
        int size,
    @Setting(doc = "The mesh P before the attenuators.", byDefault = "hadamard")
        ButterflyMesh.Transform inputMesh,
    @Setting(doc = "The mesh B after the attenuators.", byDefault = "hadamard")
        ButterflyMesh.Transform outputMesh,
    @Setting(doc = "The first input's wavelength.", byDefault = "1548nm", min = 1e-6, max = 2e-6)
        Length wavelength,
    @Setting(
            doc = "The step in wavelength from one input to the next.",
            byDefault = "1nm",
            min = 1e-11,
            max = 5e-9)
        Length spacing,
    @Setting(doc = "Each laser's power, in milliwatts.", byDefault = "1", min = 0) double laser,
    @Setting(
            doc = "Sigma of alpha about the paper's values, as a share.",
            byDefault = "0.02",
            min = 0,
            max = 0.2)
        double alphaSpread,
    @Setting(
            doc = "Each phi0 is anywhere within this many radians of zero.",
            byDefault = "1.4",
            min = 0,
            max = Math.PI)
        double phaseOffset,
    @Setting(
            doc = "Sigma of each coupler's split about one half.",
            byDefault = "0.03",
            min = 0,
            max = 0.2)
        double couplerSpread,
    @Setting(
            doc = "The change in a coupler's split for each nanometre.",
            byDefault = "0.004",
            min = 0,
            max = 0.02)
        double couplerDispersion,
    @Setting(doc = "Sigma of each fixed phase's error, in radians.", byDefault = "0.1", min = 0)
        double phaseError,
    @Setting(
            doc = "The share of a heater's phase that its neighbours get.",
            byDefault = "0.03",
            min = 0,
            max = 0.2)
        double crosstalk,
    @Setting(
            doc = "The share of a heater's phase that its neighbours' outputs get.",
            byDefault = "0.01",
            min = 0,
            max = 0.2)
        double meshHeating,
    @Setting(doc = "A coupler's loss, in dB.", byDefault = "0.3", min = 0) double couplerLoss,
    @Setting(doc = "A phase shifter's loss, in dB.", byDefault = "0.2", min = 0) double shifterLoss,
    @Setting(doc = "A crossing's loss, in dB.", byDefault = "0.1", min = 0) double crossingLoss,
    @Setting(doc = "Bits of the heaters' DAC, over 0 to 5 V.", byDefault = "12", min = 2, max = 24)
        int dacBits,
    @Setting(
            doc = "Bits of the modulators, from dark to full.",
            byDefault = "12",
            min = 1,
            max = 24)
        int modulatorBits,
    @Setting(doc = "Bits of the ADC, over 0 to 1 mW.", byDefault = "14", min = 2, max = 24)
        int adcBits,
    @Setting(
            doc = "The detectors' noise, as a share of the reading.",
            byDefault = "0.01",
            min = 0,
            max = 1)
        double noise,
    @Setting(doc = "The detectors' noise in the dark, in nanowatts.", byDefault = "10", min = 0)
        double darkNoise,
    @Setting(
            doc = "How far an attenuator's phase swings at most, in radians.",
            byDefault = "0.05",
            min = 0)
        double phaseDrift,
    @Setting(
            doc = "How far the lasers' power swings, as a share of it.",
            byDefault = "0.03",
            min = 0,
            max = 1)
        double drift,
    @Setting(doc = "The exposures in one swing.", byDefault = "200000", min = 1) long driftPeriod) {
  public ChipSettings {
    if (Integer.bitCount(size) != 1) {
      throw new BadInputException("the chip's size must be a power of two, not " + size);
    }
  }
}
