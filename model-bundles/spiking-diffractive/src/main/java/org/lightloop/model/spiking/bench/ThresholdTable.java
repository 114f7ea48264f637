package org.lightloop.model.spiking.bench;

import java.util.Locale;
import java.util.Map;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.data.DataArray;

/**
 * The level of the threshold light at which a pixel just fires, by frame rate and intensity. A
 * level is interpolated linearly in the logarithms of both, and is taken as proportional to the
 * intensity beyond the table.
 *
 * @param rates rising; 0 stands for a DMD that keeps no set rate
 * @param intensities rising, in units of the illumination at full laser power
 * @param levels a row for each rate
 */
public record ThresholdTable(double[] rates, double[] intensities, double[] levels) {
  public static final String KIND = "spike-threshold";

  public static ThresholdTable of(Calibration calibration) {
    return new ThresholdTable(
        Stored.numbers(calibration, "rates"),
        Stored.numbers(calibration, "intensities"),
        Stored.numbers(calibration, "levels"));
  }

  public Map<String, DataArray> arrays() {
    return Map.of(
        "rates", Stored.of(rates),
        "intensities", Stored.of(intensities),
        "levels", Stored.of(levels, rates.length, intensities.length));
  }

  /** Below the table's rates the pixels have all the time that they need, as at its lowest. */
  public double level(double intensity, double frameRate) {
    double highest = rates[rates.length - 1];
    if ((float) frameRate > highest) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "the %s calibration reaches %.0f frames a second, not %.0f; measure it with higher"
                  + " 'rates'",
              KIND,
              highest,
              frameRate));
    }
    int above = firstAtLeast(rates, frameRate);
    if (above == 0) {
      return StrictMath.exp(logLevel(0, intensity));
    }
    double low = rates[above - 1];
    double share =
        low == 0
            ? frameRate / rates[above]
            : StrictMath.log(frameRate / low) / StrictMath.log(rates[above] / low);
    return StrictMath.exp(
        (1 - share) * logLevel(above - 1, intensity) + share * logLevel(above, intensity));
  }

  private double logLevel(int row, double intensity) {
    int above = firstAtLeast(intensities, intensity);
    double level = levels[row * intensities.length + above];
    if (above == 0 || intensity > intensities[above]) {
      return StrictMath.log(level * intensity / intensities[above]);
    }
    double share =
        StrictMath.log(intensity / intensities[above])
            / StrictMath.log(intensities[above - 1] / intensities[above]);
    return (1 - share) * StrictMath.log(level)
        + share * StrictMath.log(levels[row * intensities.length + above - 1]);
  }

  /** The last index if there is none. */
  private static int firstAtLeast(double[] rising, double value) {
    int index = 0;
    while (index < rising.length - 1 && rising[index] < value) {
      index++;
    }
    return index;
  }
}
