package org.lightloop.model.encoder;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.model.LightReading;
import org.lightloop.api.model.Rig;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.model.encoder.bench.Alignment;
import org.lightloop.model.encoder.bench.Cells;
import org.lightloop.model.encoder.bench.Frames;
import org.lightloop.model.encoder.bench.Layout;
import org.lightloop.model.encoder.bench.Optics;
import org.lightloop.model.encoder.bench.Tap;
import org.lightloop.model.encoder.calibration.AlignmentCalibrator;
import org.lightloop.model.encoder.calibration.IntensifierCalibrator;
import org.lightloop.model.encoder.calibration.Lcds;
import org.lightloop.model.encoder.calibration.MultiplierCalibrator;
import org.lightloop.model.encoder.calibration.NeuronLines;

/** The calibrated bench: it turns weights into grey levels, and counts into the twin's units. */
final class EncoderRig implements Rig {
  /** The reference is this much dimmer or more when something is off or blocked. */
  private static final double DARK = 0.05;

  /** A grey that loads the intensifier about fully. */
  private static final float DIM = 0.12f;

  private final EncoderSettings settings;
  private final Source source;
  private final Lcds lcds;
  private final Alignment alignment;
  private final NeuronLines firstLines;
  private final NeuronLines secondLines;
  private final Optional<IntensifierCalibrator.Tube> tube;

  EncoderRig(EncoderSettings settings, Source source, Map<String, Calibration> calibrations) {
    Function<String, Calibration> made =
        kind -> Objects.requireNonNull(calibrations.get(kind), kind);
    this.settings = settings;
    this.source = source;
    lcds = Lcds.from(made.apply(Lcds.KIND));
    alignment = AlignmentCalibrator.read(made.apply(AlignmentCalibrator.KIND));
    firstLines = MultiplierCalibrator.first(made.apply(MultiplierCalibrator.KIND));
    secondLines = MultiplierCalibrator.second(made.apply(MultiplierCalibrator.KIND));
    tube =
        Optional.of(IntensifierCalibrator.KIND)
            .filter(_ -> settings.architecture() == Architecture.NONLINEAR)
            .map(made)
            .map(IntensifierCalibrator::read);
  }

  @Override
  public String name() {
    return "encoder";
  }

  @Override
  public List<DeviceNeed> needs() {
    return source.needs();
  }

  Source source() {
    return source;
  }

  /** Empty for an encoder that leaves the intensifier off. */
  Optional<IntensifierCalibrator.Tube> tube() {
    return tube;
  }

  int neuronsAcross() {
    return (int) Math.sqrt(firstLines.lines().size());
  }

  @Override
  public int referenceExposures() {
    return tube.isPresent() ? 2 : 1;
  }

  /** The level is that of a full field before the intensifier, whose own light is too noisy. */
  @Override
  public LightReading readLight(Devices devices) {
    Optics optics = open(devices, 0, 1);
    Layout layout = optics.layout();
    optics.showFirst(layout.first().uniform(lcds.first().level(1)));
    Frames field = optics.expose(List.of(grey(1)), Tap.FIRST_LCD);
    float[] counts = field.counts().getFirst();
    double level =
        IntStream.range(0, counts.length)
                .mapToDouble(neuron -> litPixels(neuron, counts[neuron]))
                .average()
                .orElseThrow()
            / settings.pixels();
    boolean dark = level < DARK;
    boolean saturated = field.saturated();
    if (tube.isPresent()) {
      optics = open(devices, tube.get().volts(), 1);
      optics.showSecond(layout.second().uniform(lcds.second().level(1)));
      Frames through = optics.expose(List.of(grey(DIM)), Tap.OUTPUT);
      dark |= output(0, through.counts().getFirst()[0]) < DARK * counts.length;
      saturated |= through.saturated();
    }
    return new LightReading(
        level,
        dark
            ? LightReading.Condition.DARK
            : saturated ? LightReading.Condition.SATURATED : LightReading.Condition.GOOD);
  }

  private float[] grey(float level) {
    float[] picture = new float[settings.pixels()];
    Arrays.fill(picture, level);
    return picture;
  }

  /** The bench with these weights on its first LCD. */
  Optics deploy(Devices devices, double lightGain, Parameter weights) {
    Optics optics =
        open(devices, tube.map(IntensifierCalibrator.Tube::volts).orElse(0.0), lightGain);
    optics.showFirst(
        optics
            .layout()
            .first()
            .mask(weights.floats().toArray(), settings.pixels(), lcds.first(), alignment));
    return optics;
  }

  void deploySecond(Optics optics, Parameter weights) {
    Cells cells = optics.layout().second();
    optics.showSecond(
        cells.mask(
            weights.floats().toArray(),
            settings.hiddenNeurons(),
            lcds.second(),
            Alignment.centred(cells)));
  }

  private Optics open(Devices devices, double volts, double lightGain) {
    Optics optics = new Optics(devices, lcds.exposures(), volts, lightGain);
    Layout layout = optics.layout();
    if (layout.side() != settings.pictureSide()) {
      throw new BadInputException(
          "'model.side' is %d, and the bench's copies are %d pixels wide"
              .formatted(settings.pictureSide(), layout.side()));
    }
    if (tube.isPresent()) {
      requireRoom("hidden", settings.hiddenNeurons(), layout.first());
    }
    requireRoom("latent", settings.latent(), tube.isPresent() ? layout.second() : layout.first());
    return optics;
  }

  private static void requireRoom(String key, int neurons, Cells cells) {
    if (neurons > cells.count()) {
      throw new BadInputException(
          "'model.%s' is %d, and the bench has %d such neurons"
              .formatted(key, neurons, cells.count()));
    }
  }

  /** For the first monitor's counts. */
  double litPixels(int neuron, float counts) {
    return firstLines.product(neuron, counts);
  }

  /** For the second monitor's counts. */
  double activation(float counts) {
    return counts / tube.orElseThrow().counts();
  }

  /** For the output camera's counts. */
  double output(int neuron, float counts) {
    return activation(secondLines.product(neuron, counts));
  }
}
