package org.lightloop.model.spiking;

import java.util.List;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.compute.kernel.Fields;
import org.lightloop.model.spiking.bench.Frames;

/** What the SLM does to the light, as a complex array of shape [2, height, width]. */
final class PhaseMask {
  static final int LEVELS = Frames.LEVELS;

  private PhaseMask() {}

  /** The SLM's picture for these phases. */
  static GreyFrame picture(Floats radians, Size size) {
    float perRadian = 1 / (float) (Math.TAU / LEVELS);
    byte[] levels = new byte[size.pixels()];
    for (int i = 0; i < levels.length; i++) {
      levels[i] = (byte) (int) Math.rint(radians.get(i) * perRadian);
    }
    return new GreyFrame(size, levels);
  }

  /** exp(i phase) at 8 bits. The gradient passes straight through the rounding. */
  static Tensor ideal(Tensor phase) {
    Tensor mask = phase.tape().result(new int[] {2, phase.size(0), phase.size(1)}, phase);
    Floats rounded = mask.floats().part(0, 2);
    Fields.quantise(phase.floats(), LEVELS, rounded);
    Fields.phasor(rounded, mask.floats());
    phase
        .tape()
        .onBackward(
            mask, () -> Fields.addPhaseGradient(mask.floats(), mask.gradient(), phase.gradient()));
    return mask;
  }

  /** exp(logAmplitude + i (phase + phaseError)), with the phase at 8 bits. */
  static Tensor corrected(Tensor phase, Tensor phaseError, Tensor logAmplitude) {
    Tape tape = phase.tape();
    Tensor mask =
        tape.result(new int[] {2, phase.size(0), phase.size(1)}, phase, phaseError, logAmplitude);
    Floats plane = tape.empty(phase.shape()).floats();
    Fields.quantise(phase.floats(), LEVELS, plane);
    Elements.addScaled(phaseError.floats(), 1, plane);
    Fields.phasor(plane, mask.floats());
    Elements.exp(logAmplitude.floats(), plane);
    Fields.modulate(plane, 1, mask.floats(), mask.floats());
    tape.onBackward(
        mask,
        () -> {
          for (Tensor angle : List.of(phase, phaseError)) {
            if (angle.needsGradient()) {
              Fields.addPhaseGradient(mask.floats(), mask.gradient(), angle.gradient());
            }
          }
          if (logAmplitude.needsGradient()) {
            Fields.addOverlap(mask.floats(), mask.gradient(), logAmplitude.gradient());
          }
        });
    return mask;
  }
}
