package org.lightloop.device.sim.diffractive.table;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.compute.kernel.Fields;
import org.lightloop.compute.kernel.FreeSpace;
import org.lightloop.compute.kernel.Noise;
import org.lightloop.compute.kernel.Propagator;
import org.lightloop.compute.kernel.Resampling;

/** From the laser to the sensor's face, with the errors that the seed gives this table. */
final class LightPath {

  private final TableSettings settings;
  private final Size window;
  private final Floats beam;
  private final Floats phaseError;
  private final Propagator space;
  private final Resampling sensor;
  private final double driftStart;

  /** The field just after the SLM, with every mirror on. */
  private final Floats mask;

  /** A field and a plane for each core. */
  private final Floats work;

  private final Panel panel;
  private final Mirrors mirrors;
  private final SensorFace face;

  /** Two planes of the sensor's lit pixels for each core. */
  private final Floats onSensor;

  LightPath(TableSettings settings, Size window, long seed) {
    panel = new Panel(settings.slm(), window);
    mirrors = new Mirrors(settings, window);
    face = new SensorFace(settings, window);
    onSensor = Floats.allocate(Cores.COUNT * 2 * face.lit().pixels());
    this.settings = settings;
    this.window = window;
    RandomGenerator random = Seeds.stream(seed, "geometry");
    double distance = settings.distance().metres() * (1 + sign(random) * settings.distanceError());
    space =
        new Propagator(
            new FreeSpace(
                window, settings.pitch().metres(), settings.wavelength().metres(), distance));
    sensor =
        new Resampling(
            window,
            new Resampling.Pose(
                sign(random) * settings.shift() * random.nextDouble(0.8, 1.2),
                sign(random) * settings.shift() * random.nextDouble(0.8, 1.2),
                sign(random) * Math.toRadians(settings.rotation())));
    driftStart = random.nextDouble();
    beam = Floats.allocate(window.pixels());
    beam.fill(i -> StrictMath.pow(settings.beamEdge(), across(i) * across(i) + down(i) * down(i)));
    phaseError = aberration(Seeds.stream(seed, "aberration"));
    RandomGenerator pixels = Seeds.stream(seed, "phase error");
    phaseError.fill(i -> phaseError.get(i) + settings.phaseError() * pixels.nextGaussian());
    mask = Floats.allocate(2 * window.pixels());
    work = Floats.allocate(Cores.COUNT * 3 * window.pixels());
    show(new GreyFrame(panel.size(), new byte[panel.size().pixels()]));
  }

  Size dmd() {
    return mirrors.size();
  }

  Size slm() {
    return panel.size();
  }

  SensorFace face() {
    return face;
  }

  private static int sign(RandomGenerator random) {
    return random.nextBoolean() ? 1 : -1;
  }

  /** From -1 at the left edge to 1 at the right. */
  private double across(int pixel) {
    return 2.0 * (pixel % window.width()) / (window.width() - 1) - 1;
  }

  private double down(int pixel) {
    int row = pixel / window.width();
    return 2.0 * row / (window.height() - 1) - 1;
  }

  /** A random polynomial of the second and third order: defocus, astigmatism, coma and trefoil. */
  private Floats aberration(RandomGenerator random) {
    double[] c = IntStream.range(0, 7).mapToDouble(_ -> random.nextGaussian()).toArray();
    double[] surface = new double[window.pixels()];
    for (int i = 0; i < surface.length; i++) {
      double x = across(i);
      double y = down(i);
      surface[i] =
          x * x * (c[0] + c[1] * x + c[2] * y)
              + y * y * (c[3] + c[4] * x + c[5] * y)
              + c[6] * x * y;
    }
    DoubleSummaryStatistics range = Arrays.stream(surface).summaryStatistics();
    Floats radians = Floats.allocate(surface.length);
    radians.fill(
        i ->
            settings.aberration()
                * (surface[i] - range.getAverage())
                / (range.getMax() - range.getMin()));
    return radians;
  }

  void show(GreyFrame picture) {
    int n = window.pixels();
    Floats phase = work.slice(2 * n, n);
    for (int i = 0; i < n; i++) {
      phase.set(i, panel.radians(picture, i) + phaseError.get(i));
    }
    Floats alone = work.slice(0, 2 * n);
    Fields.phasor(phase, alone);
    Elements.affine(alone, (float) (1 - 4 * settings.crosstalk()), 0, mask);
    addNeighbours(alone.part(0, 2), mask.part(0, 2));
    addNeighbours(alone.part(1, 2), mask.part(1, 2));
    Fields.modulate(beam, 1, mask, mask);
  }

  private void addNeighbours(Floats alone, Floats mixed) {
    exchange(alone, mixed, window.width());
    for (int row = 0; row < window.height(); row++) {
      exchange(alone.part(row, window.height()), mixed.part(row, window.height()), 1);
    }
  }

  /** Adds crosstalk, both ways, between the values that are {@code gap} apart. */
  private void exchange(Floats alone, Floats mixed, int gap) {
    int length = alone.length() - gap;
    Elements.addScaled(
        alone.slice(0, length), (float) settings.crosstalk(), mixed.slice(gap, length));
    Elements.addScaled(
        alone.slice(gap, length), (float) settings.crosstalk(), mixed.slice(0, length));
  }

  /** The noisy intensity on each lit sensor pixel; valid until this {@code part} asks again. */
  Floats light(BitFrame pattern, double laserLevel, long clock, long noiseKey, int part) {
    int n = window.pixels();
    Floats field = work.slice(part * 3 * n, 2 * n);
    Floats plane = work.slice((part * 3 + 2) * n, n);
    mirrors.image(pattern, plane);
    Fields.modulate(plane, 1, mask, field);
    space.propagate(field, field);
    Fields.overlap(field, field, plane);
    sensor.apply(plane, field.part(0, 2));
    Floats planes = onSensor.part(part, Cores.COUNT);
    Floats seen = face.sample(field.part(0, 2), planes.part(0, 2));
    Floats gain = planes.part(1, 2);
    double swing =
        StrictMath.sin(Math.TAU * (driftStart + (double) clock / settings.driftPeriod()));
    float power = (float) (laserLevel * settings.laser() * (1 + settings.drift() * swing));
    Noise.gaussian(noiseKey, gain);
    Elements.affine(gain, power * (float) settings.noise(), power, gain);
    Elements.multiply(seen, gain, seen);
    return seen;
  }
}
