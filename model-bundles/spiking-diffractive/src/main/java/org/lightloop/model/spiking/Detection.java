package org.lightloop.model.spiking;

import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.compute.kernel.Fields;
import org.lightloop.compute.kernel.Resampling;
import org.lightloop.compute.kernel.Spikes;
import org.lightloop.compute.layer.PartialSums;

/**
 * The event sensor's twin: intensity, as a sensor that may be out of place sees it, against a
 * threshold for each pixel.
 *
 * @param fields [batch, 2, height, width]
 * @param thresholds [height, width]
 */
record Detection(Tensor fields, Tensor thresholds, @Nullable Placement placement) {
  /** The intensity, in units of the illumination, below which the log response flattens. */
  private static final Spikes NEURONS = new Spikes(0.02f);

  /**
   * Where the sensor is.
   *
   * @param poseGradient takes the gradient of the pose; null when the pose is not being fitted
   */
  record Placement(Resampling resampling, @Nullable Consumer<Resampling.Pose> poseGradient) {}

  /** exp(logThreshold + logMap) for each pixel, or exp(logThreshold) without a map. */
  static Tensor thresholds(Tensor logThreshold, @Nullable Tensor logMap, Size size) {
    Tape tape = logThreshold.tape();
    int[] shape = {size.height(), size.width()};
    Tensor levels =
        logMap == null
            ? tape.result(shape, logThreshold)
            : tape.result(shape, logThreshold, logMap);
    Floats values = levels.floats();
    if (logMap == null) {
      values.clear();
    } else {
      Elements.exp(logMap.floats(), values);
    }
    float threshold = (float) StrictMath.exp(logThreshold.floats().get(0));
    Elements.affine(values, threshold, logMap == null ? threshold : 0, values);
    tape.onBackward(
        levels,
        () -> {
          Elements.multiply(levels.gradient(), values, levels.gradient());
          if (logThreshold.needsGradient()) {
            logThreshold.gradient().add(0, Elements.sum(levels.gradient()));
          }
          if (logMap != null && logMap.needsGradient()) {
            Elements.addScaled(levels.gradient(), 1, logMap.gradient());
          }
        });
    return levels;
  }

  /** Spikes of 0 or 1, with a surrogate gradient. Where none is needed, the fields are used up. */
  Tensor spikes() {
    int batch = fields.size(0);
    Tape tape = fields.tape();
    Tensor spikes =
        tape.result(new int[] {batch, fields.size(2), fields.size(3)}, fields, thresholds);
    Tensor planes = scratch();
    Cores.forEachInPart(
        batch,
        (n, part) ->
            Spikes.fire(see(n, planes.sample(part)), thresholds.floats(), spikes.sample(n)));
    tape.release(planes);
    if (!spikes.needsGradient()) {
      tape.release(fields);
    }
    tape.onBackward(
        spikes,
        () ->
            backward(
                (n, seen, byThreshold) ->
                    NEURONS.surrogate(
                        seen, thresholds.floats(), spikes.gradient().part(n, batch), byThreshold)));
    return spikes;
  }

  /**
   * The mean cross-entropy of the firing probability against measured spikes, which have no
   * amplitude to compare. Adds its gradient.
   *
   * @param logSharpness how steeply the probability rises with log intensity; it is fitted too
   */
  double similarity(Tensor measured, Tensor logSharpness) {
    float sharpness = (float) StrictMath.exp(logSharpness.floats().get(0));
    float weight = 1f / measured.floats().length();
    Spikes.Fit[] fits = new Spikes.Fit[fields.size(0)];
    backward(
        (n, seen, byThreshold) ->
            fits[n] =
                NEURONS.crossEntropy(
                    seen, thresholds.floats(), measured.sample(n), sharpness, weight, byThreshold));
    logSharpness
        .gradient()
        .add(
            0,
            (float) (sharpness * Stream.of(fits).mapToDouble(Spikes.Fit::sharpnessGradient).sum()));
    return Stream.of(fits).mapToDouble(Spikes.Fit::loss).sum();
  }

  /** Replaces what one sample's pixels saw by its gradient, and adds to that of the thresholds. */
  private interface Response {
    void backward(int sample, Floats seen, Floats thresholdGradient);
  }

  /** Two planes for each part of the batch. */
  private Tensor scratch() {
    return fields.tape().empty(Cores.parts(fields.size(0)), 2 * thresholds.floats().length());
  }

  /** Leaves the intensity in the first plane, and returns the plane that the pixels see. */
  private Floats see(int sample, Floats planes) {
    Floats intensity = planes.part(0, 2);
    Fields.overlap(fields.sample(sample), fields.sample(sample), intensity);
    if (placement == null) {
      return intensity;
    }
    placement.resampling().apply(intensity, planes.part(1, 2));
    return planes.part(1, 2);
  }

  private void backward(Response response) {
    int batch = fields.size(0);
    int pixels = thresholds.floats().length();
    Tensor planes = scratch();
    // Only the fit of a physical prior reads the fields again.
    Floats byField = placement == null ? fields.gradientInPlace() : fields.firstGradient();
    PartialSums byThreshold = new PartialSums(fields.tape(), batch, pixels);
    Consumer<Resampling.Pose> byPose = placement == null ? null : placement.poseGradient();
    PartialSums byWeight =
        byPose == null ? null : new PartialSums(fields.tape(), batch, Resampling.TAPS * pixels);
    Cores.forEachInPart(
        batch,
        (n, part) -> {
          Floats intensity = planes.sample(part).part(0, 2);
          Floats seen = see(n, planes.sample(part));
          response.backward(n, seen, byThreshold.of(part));
          if (placement != null) {
            if (byWeight != null) {
              placement.resampling().addWeightGradient(intensity, seen, byWeight.of(part));
            }
            placement.resampling().adjoint(seen, intensity);
          }
          Fields.modulate(intensity, 2, fields.sample(n), byField.part(n, batch));
        });
    fields.tape().release(planes);
    byThreshold.addToGradient(thresholds);
    if (placement != null && byPose != null && byWeight != null) {
      byPose.accept(placement.resampling().poseGradient(byWeight.total()));
    }
  }
}
