package org.lightloop.model.spiking;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.api.model.CorrectedTwin;
import org.lightloop.api.model.CorrectionOptions;
import org.lightloop.api.model.QueuedStage;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Bits;
import org.lightloop.model.spiking.bench.Placement;
import org.lightloop.model.spiking.bench.Stored;
import org.lightloop.model.spiking.bench.ThresholdTable;
import org.lightloop.model.spiking.calibration.MasksCommand;

/** One layer: a binary pattern, an 8-bit phase mask, free space, and pixels that fire or do not. */
final class SpikingStage implements Stage, QueuedStage {
  private static final double LOWEST_THRESHOLD = 0.01;

  /** A threshold moves every pixel at once, so it takes smaller steps than a phase. */
  private static final double THRESHOLD_RATE = 0.2;

  private final String name;
  private final OpticalUnit unit;
  private final Size window;
  private final Parameter phase;
  private final Parameter logThreshold;

  SpikingStage(String name, OpticalUnit unit, double firstThreshold, RunState state) {
    this.name = name;
    this.unit = unit;
    window = unit.space().window();
    phase = state.parameter(name + "/phase", new int[] {window.height(), window.width()}, _ -> {});
    logThreshold =
        state
            .parameter(
                name + "/log_threshold",
                new int[] {1},
                value -> value.set(0, (float) StrictMath.log(firstThreshold)))
            .withRate(THRESHOLD_RATE)
            .within(StrictMath.log(LOWEST_THRESHOLD), StrictMath.log(unit.highestThreshold()));
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(phase, logThreshold);
  }

  Parameter phase() {
    return phase;
  }

  GreyFrame picture() {
    return PhaseMask.picture(phase.floats(), window);
  }

  @Override
  public Tensor twin(Tensor input) {
    return detection(fields(input)).spikes();
  }

  /** The ideal fields at the sensor. */
  Tensor fields(Tensor input) {
    return new Diffraction(input, PhaseMask.ideal(input.tape().use(phase)), unit.propagator())
        .fields(null);
  }

  /** The ideal sensor. */
  Detection detection(Tensor fields) {
    return new Detection(fields, thresholds(fields.tape(), null), null);
  }

  Tensor thresholds(Tape tape, @Nullable Tensor logMap) {
    return Detection.thresholds(tape.use(logThreshold), logMap, window);
  }

  @Override
  public OpticalUnit rig() {
    return unit;
  }

  @Override
  public int[] outputShape(int[] inputShape) {
    return inputShape.clone();
  }

  @Override
  public void measure(Devices devices, double lightGain, Tensor input, Tensor output) {
    encode(input).expose(devices, lightGain, Optional.empty()).accept(output);
  }

  @Override
  public Optional<QueuedStage> queued() {
    return Optional.of(this);
  }

  @Override
  public String rateCalibration() {
    return ThresholdTable.KIND;
  }

  @Override
  public Shot encode(Tensor input) {
    Placement placement = unit.placement();
    List<BitFrame> patterns =
        IntStream.range(0, input.size(0))
            .mapToObj(n -> placement.pattern(Bits.above(input.sample(n), 0.5f, window)))
            .toList();
    GreyFrame picture = placement.picture(picture());
    double threshold = StrictMath.exp(logThreshold.floats().get(0));
    return (devices, lightGain, pace) -> {
      List<BitFrame> frames = unit.expose(devices, picture, threshold * lightGain, patterns, pace);
      return output -> {
        for (int n = 0; n < frames.size(); n++) {
          Bits.unpack(placement.spikes(frames.get(n)), output.sample(n));
        }
      };
    };
  }

  /** The mask's phases, the picture that the SLM is sent for them, and what light they are for. */
  Map<String, DataArray> deployment() {
    return Map.of(
        name + MasksCommand.PHASE,
        Stored.of(picture()),
        name + MasksCommand.AS_SENT,
        Stored.of(unit.placement().picture(picture())),
        MasksCommand.WAVELENGTH,
        Stored.of(new double[] {unit.space().wavelength()}));
  }

  @Override
  public Optional<CorrectedTwin> correctedTwin(CorrectionOptions options, RunState state) {
    return Optional.of(new CorrectedStage(this, options, state));
  }
}
