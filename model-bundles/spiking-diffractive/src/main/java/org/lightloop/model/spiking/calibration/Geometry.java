package org.lightloop.model.spiking.calibration;

import org.lightloop.api.device.Size;
import org.lightloop.api.settings.Length;
import org.lightloop.api.settings.Setting;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.compute.kernel.FreeSpace;

/** The model's geometry, which a run passes on to its calibrations. */
public record Geometry(
    @Setting(
            doc = "The side of the model's window, in SLM pixels.",
            byDefault = "96",
            min = 10,
            max = 2048)
        int window,
    @Setting(doc = "The SLM's pixel pitch.", byDefault = "12.5um", min = 1e-7, max = 1e-2)
        Length pitch,
    @Setting(doc = "The laser's wavelength.", byDefault = "520nm", min = 1e-7, max = 1e-2)
        Length wavelength,
    @Setting(
            doc = "The model's distance from the SLM to the sensor.",
            byDefault = "7.2cm",
            min = 1e-6,
            max = 100)
        Length distance) {

  Size size() {
    return new Size(window, window);
  }

  FreeSpace space() {
    return new FreeSpace(size(), pitch.metres(), wavelength.metres(), distance.metres());
  }

  /** The Fresnel length, over which an edge is blurred at the sensor, in SLM pixels. */
  double blur() {
    return Math.sqrt(wavelength.metres() * distance.metres()) / pitch.metres();
  }

  SettingTree keys() {
    return SettingTree.parse(
        "window=" + window, "pitch=" + pitch, "wavelength=" + wavelength, "distance=" + distance);
  }
}
