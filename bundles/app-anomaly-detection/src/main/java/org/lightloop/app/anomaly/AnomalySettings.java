package org.lightloop.app.anomaly;

import java.util.Optional;
import org.lightloop.api.settings.Setting;
import org.lightloop.datasets.CaseSettings;

/** The keys of the {@code application} section for anomaly detection. */
public record AnomalySettings(
    @Setting(doc = "How anomalies are found.", byDefault = "spectral") Method method,
    @Setting(
            doc = "Neighbours of each case; if left out, 10 for spectral and 40 for surplus.",
            min = 2,
            max = 200)
        Optional<Integer> neighbours,
    @Setting(
            doc =
                "For spectral: divides the first principal component. If left out, it gets the"
                    + " spread of the second.",
            min = 1e-6)
        Optional<Double> firstComponentDivisor,
    @Setting(
            doc = "For surplus: the share of normal cases that may be flagged.",
            byDefault = "0.05",
            min = 0,
            max = 0.5)
        double falseAlarms,
    @Setting(doc = "How to read the data.") CaseSettings cases) {

  /** A way to find anomalies. */
  public enum Method {
    SPECTRAL,
    SURPLUS
  }

  Detector detector(long seed) {
    return switch (method) {
      case SPECTRAL -> new SpectralDetector(neighbours.orElse(10), firstComponentDivisor, seed);
      case SURPLUS -> new SurplusDetector(neighbours.orElse(40), falseAlarms);
    };
  }
}
