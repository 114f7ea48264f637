package org.lightloop.model.spiking;

import java.util.List;
import java.util.function.Consumer;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.FreeSpace;
import org.lightloop.compute.kernel.Resampling;

/**
 * The physical errors of the optical unit, fitted to measured spikes and shared by all layers: maps
 * of phase, beam and threshold, the distance, and the sensor's shift and rotation.
 */
final class PhysicalPrior {
  private static final double LARGEST_STRETCH = 0.15;

  private final FreeSpace nominal;
  private final FittedGeometry geometry;
  private final Parameter phaseError;
  private final Parameter logAmplitude;
  private final Parameter logThresholds;

  /** The distance's error, as a share of the nominal distance. */
  private final Parameter stretch;

  /** Down, right, and the rotation as the shift that it gives at the window's edge; in pixels. */
  private final Parameter pose;

  PhysicalPrior(OpticalUnit unit, RunState state) {
    nominal = unit.space();
    geometry = unit.geometry();
    int[] map = {nominal.window().height(), nominal.window().width()};
    // Each rate is the term's likely size, relative to a radian of phase.
    phaseError = state.parameter("phase", map, _ -> {});
    logAmplitude = state.parameter("log_amplitude", map, _ -> {}).withRate(0.15).within(-3, 3);
    logThresholds = state.parameter("log_thresholds", map, _ -> {}).withRate(0.2).within(-6, 6);
    stretch =
        state
            .parameter("distance_error", new int[] {1}, _ -> {})
            .withRate(0.03)
            .within(-LARGEST_STRETCH, LARGEST_STRETCH);
    pose = state.parameter("pose", new int[] {3}, _ -> {});
  }

  List<Parameter> parameters() {
    return List.of(phaseError, logAmplitude, logThresholds, stretch, pose);
  }

  Tensor fields(Tensor patterns, SpikingStage stage) {
    Tape tape = patterns.tape();
    Tensor mask =
        PhaseMask.corrected(tape.use(stage.phase()), tape.use(phaseError), tape.use(logAmplitude));
    long steps = Math.round(stretch.floats().get(0) / FittedGeometry.DISTANCE_STEP);
    Tensor distance = tape.use(stretch);
    return new Diffraction(patterns, mask, geometry.propagator(steps))
        .fields(
            distance.needsGradient()
                ? new Diffraction.Stretch(
                    distance, geometry.propagator(steps + 1), FittedGeometry.DISTANCE_STEP)
                : null);
  }

  Detection detection(Tensor fields, SpikingStage stage) {
    Tensor fitted = fields.tape().use(pose);
    Consumer<Resampling.Pose> addGradient =
        gradient -> {
          fitted.gradient().add(0, (float) gradient.down());
          fitted.gradient().add(1, (float) gradient.right());
          fitted.gradient().add(2, (float) (gradient.angle() / halfWidth()));
        };
    return new Detection(
        fields,
        stage.thresholds(fields.tape(), fields.tape().use(logThresholds)),
        new Detection.Placement(
            geometry.resampling(sensorPose()), fitted.needsGradient() ? addGradient : null));
  }

  /**
   * Takes the fitted phase errors out of a mask, and adds the prism that steers the light onto the
   * shifted sensor and the lens that focuses it at the fitted distance.
   */
  void compensate(Floats phase) {
    Size window = nominal.window();
    Resampling.Pose sensor = sensorPose();
    double distance = nominal.distance() * (1 + stretch.floats().get(0));
    double radians = Math.PI * nominal.pitch() * nominal.pitch() / nominal.wavelength();
    for (int i = 0; i < window.pixels(); i++) {
      int row = i / window.width();
      double y = row - (window.height() - 1) / 2.0;
      double x = i % window.width() - (window.width() - 1) / 2.0;
      double prism = 2 * (y * sensor.down() + x * sensor.right()) / distance;
      double lens = (x * x + y * y) * (1 / nominal.distance() - 1 / distance);
      phase.add(i, (float) (radians * (prism + lens)) - phaseError.floats().get(i));
    }
  }

  private Resampling.Pose sensorPose() {
    Floats values = pose.floats();
    return new Resampling.Pose(values.get(0), values.get(1), values.get(2) / halfWidth());
  }

  private double halfWidth() {
    return nominal.window().width() / 2.0;
  }
}
