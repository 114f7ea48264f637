package org.lightloop.device.sim.encoder.table;

import org.lightloop.api.settings.Setting;

/** The table's size and errors. The defaults are the standard encoder bench. */
public record TableSettings(
    @Setting(
            doc = "LCD pixels along each copy of the picture.",
            byDefault = "40",
            min = 8,
            max = 128)
        int side,
    @Setting(doc = "DMD mirrors along one LCD pixel.", byDefault = "3", min = 1, max = 8)
        int mirrors,
    @Setting(doc = "Copies along the first microlens array.", byDefault = "6", min = 1, max = 16)
        int neuronsAcross,
    @Setting(doc = "Copies along the second microlens array.", byDefault = "4", min = 1, max = 8)
        int outputsAcross,
    @Setting(
            doc = "Sigma of each copy's shift, in LCD pixels.",
            byDefault = "0.7",
            min = 0,
            max = 3)
        double copyShift,
    @Setting(doc = "Sigma of each copy's blur, in LCD pixels.", byDefault = "0.8", min = 0, max = 5)
        double copyBlur,
    @Setting(doc = "Spread of gain between neurons.", byDefault = "0.1", min = 0, max = 1)
        double gainSpread,
    @Setting(
            doc = "Share of a neuron's light that each neighbour gets.",
            byDefault = "0.03",
            min = 0,
            max = 0.25)
        double crosstalk,
    @Setting(
            doc = "RMS error of transmission that one look-up table leaves.",
            byDefault = "0.02",
            min = 0,
            max = 0.2)
        double lcdError,
    @Setting(
            doc = "Ratio of an LCD's greatest transmission to its least.",
            byDefault = "400",
            min = 2)
        double extinction,
    @Setting(
            doc = "Light lost at the middle of each edge of a copy.",
            byDefault = "0.05",
            min = 0,
            max = 0.9)
        double vignetting,
    @Setting(
            doc = "RMS scatter about an intensifier curve, as a share of its top.",
            byDefault = "0.027",
            min = 0,
            max = 0.2)
        double scatter,
    @Setting(
            doc = "Gain that the whole tube loses under a full load.",
            byDefault = "0.03",
            min = 0,
            max = 1)
        double sag,
    @Setting(
            doc = "Share of the phosphor's light that lasts into the next frame.",
            byDefault = "0.01",
            min = 0,
            max = 0.5)
        double afterglow,
    @Setting(
            doc = "Load that destroys the intensifier; 1 saturates it.",
            byDefault = "100",
            min = 0)
        double damageLoad,
    @Setting(doc = "Cameras' read noise, in electrons for each pixel.", byDefault = "3", min = 0)
        double readNoise,
    @Setting(doc = "Amplitude of the lights' slow drift.", byDefault = "0.01", min = 0, max = 0.5)
        double drift) {}
