package org.lightloop.device.sim.diffractive.table;

import org.lightloop.api.settings.Length;
import org.lightloop.api.settings.Setting;
import org.lightloop.api.settings.SettingTree;

/**
 * The table's nominal geometry and the sizes of its errors. The defaults are the standard bench.
 */
public record TableSettings(
    @Setting(
            doc = "The side of the square that the beam lights, in SLM pixels.",
            byDefault = "96",
            min = 2,
            max = 2048)
        int window,
    @Setting(doc = "The SLM's pixel pitch.", byDefault = "12.5um", min = 1e-7, max = 1e-2)
        Length pitch,
    @Setting(doc = "The laser's wavelength.", byDefault = "520nm", min = 1e-7, max = 1e-2)
        Length wavelength,
    @Setting(
            doc = "The intended distance from the SLM to the sensor.",
            byDefault = "7.2cm",
            min = 1e-6,
            max = 100)
        Length distance,
    @Setting(doc = "The laser's power; 1 is what the model expects.", byDefault = "1", min = 0)
        double laser,
    @Setting(
            doc = "The threshold light's intensity at full power, in units of the illumination.",
            byDefault = "4",
            min = 0)
        double lightFullScale,
    @Setting(
            doc = "The relative rise in intensity that makes a pixel fire.",
            byDefault = "0.25",
            min = 0.01)
        double contrast,
    @Setting(
            doc = "Sigma of each SLM pixel's fixed phase error, in radians.",
            byDefault = "0.44",
            min = 0)
        double phaseError,
    @Setting(doc = "A smooth aberration, in radians from peak to valley.", byDefault = "1", min = 0)
        double aberration,
    @Setting(
            doc = "The share of a pixel's field that each of its four neighbours gives.",
            byDefault = "0.02",
            min = 0,
            max = 0.2)
        double crosstalk,
    @Setting(
            doc = "The sensor's shift on each axis, in pixels, to within a fifth.",
            byDefault = "1",
            min = 0,
            max = 100)
        double shift,
    @Setting(doc = "The sensor's rotation, in degrees.", byDefault = "0.2", min = 0, max = 45)
        double rotation,
    @Setting(
            doc = "How far the distance is off, as a share of it.",
            byDefault = "0.03",
            min = 0,
            max = 0.5)
        double distanceError,
    @Setting(
            doc = "The beam's amplitude at the middle of each edge.",
            byDefault = "0.86",
            min = 0.01,
            max = 1)
        double beamEdge,
    @Setting(
            doc = "The relative spread of thresholds between sensor pixels.",
            byDefault = "0.1",
            min = 0,
            max = 1)
        double thresholdSpread,
    @Setting(
            doc = "The relative noise in each pixel's intensity.",
            byDefault = "0.05",
            min = 0,
            max = 1)
        double noise,
    @Setting(
            doc = "The share of sensor pixels that are hot or dead.",
            byDefault = "0.001",
            min = 0,
            max = 1)
        double badPixels,
    @Setting(
            doc = "How far the laser's power swings, as a share of it.",
            byDefault = "0.03",
            min = 0,
            max = 1)
        double drift,
    @Setting(
            doc = "The exposures in one swing of the laser's power.",
            byDefault = "200000",
            min = 1)
        long driftPeriod,
    @Setting(doc = "How the sensor's pixels follow a display that keeps a frame rate.")
        TimingSettings timing,
    @Setting(doc = "The DMD, as the SLM sees it.") GridSettings dmd,
    @Setting(doc = "The SLM's panel.") PanelSettings slm,
    @Setting(doc = "The sensor, as the SLM sees it.") GridSettings sensor) {

  /** Text that differs for any two different tables. A section at its defaults adds nothing. */
  String fingerprint() {
    TableSettings standard = SettingTree.EMPTY.bind(TableSettings.class);
    return toString()
        .replace(", timing=" + standard.timing, "")
        .replace(", dmd=" + standard.dmd, "")
        .replace(", slm=" + standard.slm, "")
        .replace(", sensor=" + standard.sensor, "");
  }
}
