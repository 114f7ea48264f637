package org.lightloop.compute.kernel;

import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;

/**
 * Threshold neurons that respond to log intensity. Both smooth forms use the margin {@code m =
 * log(I + floor) - log(T + floor)}; the floor keeps dark pixels from having unbounded gradients.
 */
public record Spikes(float floor) {
  /** What {@link #crossEntropy} sums over the pixels. */
  public record Fit(double loss, double sharpnessGradient) {}

  /** {@code to} is 1 where the intensity is above its threshold, and 0 elsewhere. */
  public static void fire(Floats intensity, Floats thresholds, Floats to) {
    try (Pins pins = new Pins()) {
      int n = to.length();
      long lightAt = pins.address(intensity, n);
      long levelAt = pins.address(thresholds, n);
      long toAt = pins.address(to, n);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        Lanes.store(
            Lanes.all(0).blend(1, Lanes.load(levelAt, i, n).lt(Lanes.load(lightAt, i, n))),
            toAt,
            i,
            n);
      }
    }
  }

  /**
   * The surrogate gradient of {@link #fire}: that of sigmoid(2m). Replaces {@code intensity} by its
   * gradient and adds to {@code thresholdGradient}.
   */
  public void surrogate(
      Floats intensity, Floats thresholds, Floats spikeGradient, Floats thresholdGradient) {
    try (Pins pins = new Pins()) {
      int n = intensity.length();
      long lightAt = pins.address(intensity, n);
      long levelAt = pins.address(thresholds, n);
      long spikeAt = pins.address(spikeGradient, n);
      long sumAt = pins.address(thresholdGradient, n);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        // sigmoid(2m) = a^2 / (a^2 + b^2), which needs no logarithm.
        FloatVector a = Lanes.load(lightAt, i, n).add(floor);
        FloatVector b = Lanes.load(levelAt, i, n).add(floor);
        FloatVector squares = a.fma(a, b.mul(b));
        FloatVector common =
            Lanes.load(spikeAt, i, n).mul(a).mul(b).mul(2).div(squares.mul(squares));
        Lanes.store(common.mul(b), lightAt, i, n);
        Lanes.addTo(common.mul(a).neg(), sumAt, i, n);
      }
    }
  }

  /**
   * The cross-entropy between firing with probability sigmoid(sharpness m) and measured spikes,
   * times {@code weight}. Replaces {@code intensity} by its gradient and adds to {@code
   * thresholdGradient}.
   */
  public Fit crossEntropy(
      Floats intensity,
      Floats thresholds,
      Floats measured,
      float sharpness,
      float weight,
      Floats thresholdGradient) {
    try (Pins pins = new Pins()) {
      int n = intensity.length();
      long lightAt = pins.address(intensity, n);
      long levelAt = pins.address(thresholds, n);
      long spikeAt = pins.address(measured, n);
      long sumAt = pins.address(thresholdGradient, n);
      FloatVector loss = Lanes.all(0);
      FloatVector bySharpness = Lanes.all(0);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        FloatVector weights = Lanes.all(0).blend(weight, Lanes.SPECIES.indexInRange(i, n));
        FloatVector a = Lanes.load(lightAt, i, n).add(floor);
        FloatVector b = Lanes.load(levelAt, i, n).add(floor);
        FloatVector margin = Lanes.log(a.div(b));
        // The sign is +1 where no spike came, so that a positive logit is a wrong prediction.
        FloatVector sign = Lanes.load(spikeAt, i, n).mul(-2).add(1);
        FloatVector logit = margin.mul(sharpness).mul(sign).max(-30f).min(30f);
        FloatVector odds = Lanes.exp(logit);
        FloatVector slope = odds.div(odds.add(1)).mul(sign).mul(weights);
        loss = Lanes.log(odds.add(1)).fma(weights, loss);
        bySharpness = slope.fma(margin, bySharpness);
        Lanes.store(slope.mul(sharpness).div(a), lightAt, i, n);
        Lanes.addTo(slope.mul(-sharpness).div(b), sumAt, i, n);
      }
      return new Fit(Lanes.sum(loss), Lanes.sum(bySharpness));
    }
  }
}
