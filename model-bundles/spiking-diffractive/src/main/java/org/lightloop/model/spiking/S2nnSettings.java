package org.lightloop.model.spiking;

import org.lightloop.api.device.Size;
import org.lightloop.api.settings.Length;
import org.lightloop.api.settings.Setting;
import org.lightloop.compute.kernel.FreeSpace;

/** The network's design. Its lengths are nominal: the real bench differs in ways it is not told. */
public record S2nnSettings(
    @Setting(
            doc = "Spiking layers; one optical unit serves them all.",
            byDefault = "4",
            min = 1,
            max = 32)
        int layers,
    @Setting(
            doc = "The side of the square window, in SLM pixels.",
            byDefault = "96",
            min = 10,
            max = 2048)
        int window,
    @Setting(doc = "The SLM's pixel pitch.", byDefault = "12.5um", min = 1e-7, max = 1e-2)
        Length pitch,
    @Setting(doc = "The laser's wavelength.", byDefault = "520nm", min = 1e-7, max = 1e-2)
        Length wavelength,
    @Setting(doc = "From the SLM to the sensor.", byDefault = "7.2cm", min = 1e-6, max = 100)
        Length distance,
    @Setting(doc = "An input pixel is lit if it is above this.", byDefault = "0.5")
        double inputLevel,
    @Setting(
            doc = "Each layer's first threshold, as a share of the illumination.",
            byDefault = "0.1",
            min = 0.01,
            max = 1)
        double threshold,
    @Setting(
            doc = "The side of a detector region, as a share of the window's.",
            byDefault = "0.1",
            min = 0.01,
            max = 0.33)
        double region,
    @Setting(doc = "The logit of a region whose pixels all fire.", byDefault = "10", min = 0)
        double logitScale,
    @Setting(
            doc = "The threshold light's intensity at full power, in units of the illumination.",
            byDefault = "4",
            min = 1.5)
        double lightFullScale) {

  FreeSpace freeSpace() {
    return new FreeSpace(
        new Size(window, window), pitch.metres(), wavelength.metres(), distance.metres());
  }
}
