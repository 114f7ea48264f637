package org.lightloop.model.spiking;

import org.jspecify.annotations.Nullable;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.compute.kernel.Fields;
import org.lightloop.compute.kernel.Propagator;
import org.lightloop.compute.layer.PartialSums;

/** The field at the sensor, u = P(x m), for patterns x, a mask m and free space P. */
record Diffraction(Tensor patterns, Tensor mask, Propagator space) {
  /**
   * A distance that is being fitted. Its gradient is the difference of two propagations.
   *
   * @param farther the space for a {@code distance} that is greater by {@code step}
   */
  record Stretch(Tensor distance, Propagator farther, double step) {}

  /** Fields of shape [batch, 2, height, width]. */
  Tensor fields(@Nullable Stretch stretch) {
    int batch = patterns.size(0);
    int[] shape = {batch, 2, patterns.size(1), patterns.size(2)};
    Tape tape = patterns.tape();
    Tensor fields =
        stretch == null
            ? tape.result(shape, patterns, mask)
            : tape.result(shape, patterns, mask, stretch.distance());
    Cores.forEach(batch, n -> diffract(n, space, fields.sample(n)));
    tape.onBackward(
        fields,
        () -> {
          if (stretch != null) {
            addDistanceGradient(fields, stretch);
          }
          tape.release(fields);
          backward(fields.gradient());
        });
    return fields;
  }

  private void diffract(int sample, Propagator through, Floats field) {
    Fields.modulate(patterns.sample(sample), 1, mask.floats(), field);
    through.propagate(field, field);
  }

  /** Uses up the fields' gradient. */
  private void backward(Floats fieldGradients) {
    int batch = patterns.size(0);
    PartialSums byMask = new PartialSums(patterns.tape(), batch, mask.floats().length());
    Floats byPatterns = patterns.needsGradient() ? patterns.gradient() : null;
    Cores.forEachInPart(
        batch,
        (n, part) -> {
          Floats gradient = fieldGradients.part(n, batch);
          space.adjoint(gradient, gradient);
          Fields.addModulated(patterns.sample(n), 1, gradient, byMask.of(part));
          if (byPatterns != null) {
            Fields.addOverlap(mask.floats(), gradient, byPatterns.part(n, batch));
          }
        });
    byMask.addToGradient(mask);
  }

  private void addDistanceGradient(Tensor fields, Stretch stretch) {
    int batch = patterns.size(0);
    Tensor moved = patterns.tape().empty(Cores.parts(batch), mask.floats().length());
    PartialSums slope = new PartialSums(patterns.tape(), batch, 1);
    Cores.forEachInPart(
        batch,
        (n, part) -> {
          Floats change = moved.sample(part);
          diffract(n, stretch.farther(), change);
          Elements.addScaled(fields.sample(n), -1, change);
          slope
              .of(part)
              .add(
                  0,
                  (float)
                      (Elements.dot(change, fields.gradient().part(n, batch)) / stretch.step()));
        });
    slope.addToGradient(stretch.distance());
  }
}
