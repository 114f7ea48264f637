package org.lightloop.runtime.engine;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.model.LightReading;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Rig;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.runtime.experiment.DriftSettings;

/**
 * The bench as the loop sees it: numbered measurements on a logical clock, and the light that the
 * reference frames last showed. All that it remembers is in the run's state.
 */
public final class Optics {
  private static final String CLOCK = "clock";
  private static final String MEASUREMENTS = "measurements";
  private static final String REFERENCES = "references";
  private static final String VOUCHED = "vouched";

  private final Meter meter;
  private final List<Rig> rigs;
  private final DriftSettings drift;
  private final RunState state;

  public Optics(Meter meter, Network network, DriftSettings drift, RunState root) {
    this.meter = meter;
    this.rigs = rigsOf(network);
    this.drift = drift;
    this.state = scope(root);
  }

  /** Where the measurement ids, the clock and the light levels are kept. */
  public static RunState scope(RunState root) {
    return root.scope("engine/optics");
  }

  /** How many measurements the run has made. */
  public static long measurements(RunState root) {
    return scope(root).counter(MEASUREMENTS);
  }

  /** How many of them were followed by reference frames that showed good light. */
  public static long vouchedFor(RunState root) {
    return scope(root).counter(VOUCHED);
  }

  /** The run's exposures so far, without references and repeats. */
  public static long clock(RunState root) {
    return scope(root).counter(CLOCK);
  }

  public static List<DeviceNeed> needs(Network network) {
    return rigsOf(network).stream().flatMap(rig -> rig.needs().stream()).distinct().toList();
  }

  /** The exposures of one look at the light on every rig. */
  static int referenceExposures(Network network) {
    return rigsOf(network).stream().mapToInt(Rig::referenceExposures).sum();
  }

  private static List<Rig> rigsOf(Network network) {
    Map<String, Rig> byName = new LinkedHashMap<>();
    network.stages().forEach(stage -> byName.putIfAbsent(stage.rig().name(), stage.rig()));
    return List.copyOf(byName.values());
  }

  Tensor measure(Stage stage, Tensor input) {
    Tensor output = input.tape().empty(stage.outputShape(input.shape()));
    expose(
        stage,
        input.size(0),
        (devices, gain) -> {
          stage.measure(devices, gain, input, output);
          return output;
        });
    meter.witness().saw(stage, input, output);
    return output;
  }

  /** Makes the run's next measurement. {@code work} is also given the light's gain. */
  <T> T expose(Stage stage, int samples, BiFunction<Devices, Double, T> work) {
    int exposures = samples * stage.exposuresPerSample();
    double gain = gain(stage.rig());
    Measurement measurement =
        new Measurement(
            Measurement.Purpose.RUN, state.counter(MEASUREMENTS), 0, state.counter(CLOCK));
    T result = meter.measure(measurement, exposures, devices -> work.apply(devices, gain));
    state.setCounter(MEASUREMENTS, measurement.id() + 1);
    state.setCounter(CLOCK, measurement.clock() + exposures);
    return result;
  }

  /** Whether a preflight has ever passed. */
  public boolean hasSeenLight() {
    return rigs.stream().allMatch(rig -> baseline(rig) > 0);
  }

  /**
   * Checks that every rig sees light and is not saturated. The first reading to pass is the level
   * that drift is measured from; later preflights change nothing.
   *
   * @return the time that one exposure took
   */
  public Duration preflight() {
    long start = System.nanoTime();
    List<Double> levels = read(Measurement.Purpose.PREFLIGHT, 0);
    if (!hasSeenLight()) {
      for (int i = 0; i < rigs.size(); i++) {
        setNumber("baseline", rigs.get(i), levels.get(i));
      }
    }
    int exposures = rigs.stream().mapToInt(Rig::referenceExposures).sum();
    return Duration.ofNanos((System.nanoTime() - start) / Math.max(1, exposures));
  }

  /** Takes the light as it is at the next preflight for normal, as on a new device. */
  public static void forgetLight(RunState root) {
    scope(root).scope("light").close();
  }

  /** Takes reference frames. Changes nothing if it has to suspend the run. */
  void followDrift() {
    long references = state.counter(REFERENCES);
    List<Double> levels = read(Measurement.Purpose.REFERENCE, references * rigs.size());
    state.setCounter(REFERENCES, references + 1);
    state.setCounter(VOUCHED, state.counter(MEASUREMENTS));
    for (int i = 0; i < rigs.size(); i++) {
      Rig rig = rigs.get(i);
      double ratio = levels.get(i) / baseline(rig);
      if (Math.abs(ratio / gain(rig) - 1) > drift.tolerance()) {
        setNumber("gain", rig, ratio);
        meter.witness().tell("drift", "recalibrated: " + describe(rig, ratio));
      }
    }
  }

  void makeSafe() {
    meter.lease().makeSafe();
  }

  private List<Double> read(Measurement.Purpose purpose, long firstId) {
    List<Double> levels = new ArrayList<>();
    for (Rig rig : rigs) {
      Measurement measurement =
          new Measurement(purpose, firstId + levels.size(), 0, state.counter(CLOCK));
      LightReading reading = meter.measure(measurement, rig.referenceExposures(), rig::readLight);
      if (reading.condition() == LightReading.Condition.SATURATED) {
        throw new Suspension(
            "the sensor of '" + rig.name() + "' is saturated; lower the light or the exposure",
            drift.retry());
      } else if (reading.condition() == LightReading.Condition.DARK || !(reading.level() > 0)) {
        throw new Suspension(
            "'" + rig.name() + "' sees no light; check the source, the shutter and the beam path",
            drift.retry());
      }
      double ratio = reading.level() / baseline(rig);
      if (baseline(rig) > 0 && drift.every() > 0 && Math.abs(ratio - 1) > drift.limit()) {
        throw new Suspension(describe(rig, ratio) + ", which is beyond drift.limit", drift.retry());
      }
      levels.add(reading.level());
    }
    return levels;
  }

  private static String describe(Rig rig, double ratio) {
    return "the light on '%s' is at %d%% of its level at the start"
        .formatted(rig.name(), Math.round(100 * ratio));
  }

  private double baseline(Rig rig) {
    return number("baseline", rig);
  }

  private double gain(Rig rig) {
    double gain = number("gain", rig);
    return gain == 0 ? 1 : gain;
  }

  private double number(String name, Rig rig) {
    return Double.longBitsToDouble(state.counter("light/" + rig.name() + "/" + name));
  }

  private void setNumber(String name, Rig rig, double value) {
    state.setCounter("light/" + rig.name() + "/" + name, Double.doubleToLongBits(value));
  }
}
