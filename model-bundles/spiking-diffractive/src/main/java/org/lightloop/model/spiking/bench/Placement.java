package org.lightloop.model.spiking.bench;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.compute.kernel.FreeSpace;

/**
 * The model's window on calibrated devices. With no calibration, frames pass untouched. Immutable.
 *
 * <p>A sensor at the wrong distance is met with a lens on the SLM. In the Fresnel approximation it
 * then sees the intended picture, magnified by the ratio of the distances.
 */
public final class Placement {
  public static final String DISTANCE = "spike-distance";
  public static final String DISTANCE_ARRAY = "distance";

  private static final int OCTAVES = 14;

  /** The least level of the threshold light that {@link #levelWhere} tries. */
  public static final double LOWEST_LEVEL = 1.0 / (1 << OCTAVES);

  private final FreeSpace space;
  private final Size window;
  private final Registration places;
  private final SlmCorrection correction;
  private final byte[] lens;
  private final @Nullable Footprint footprint;

  /** The sensor's pixel for each of the window's; none if they are the same. */
  private final int[] sensorPixels;

  /** The sensor is {@code stretch} times as far away as the model has it. */
  public Placement(FreeSpace space, Registration places, SlmCorrection correction, double stretch) {
    this.space = space;
    window = space.window();
    this.places = places;
    this.correction = correction;
    lens = lens(space, stretch).levels();
    boolean coincident = places.equals(Registration.coincident(window));
    footprint = coincident ? null : new Footprint(window, places.toDmd(), places.dmd());
    Point middle = Frames.middle(window);
    Affine toSensor = Affine.scaling(stretch, middle, middle).then(places.toSensor());
    sensorPixels = new int[coincident && stretch == 1 ? 0 : window.pixels()];
    Size sensor = places.sensor();
    Arrays.setAll(
        sensorPixels,
        pixel -> {
          Point at = toSensor.apply(Frames.centreOf(pixel, window));
          return Math.clamp((int) at.y(), 0, sensor.height() - 1) * sensor.width()
              + Math.clamp((int) at.x(), 0, sensor.width() - 1);
        });
  }

  /** With those of the calibrations that were {@code made}. */
  public static Placement of(FreeSpace space, Function<String, Optional<Calibration>> made) {
    return new Placement(
        space,
        made.apply(Registration.KIND)
            .map(Registration::of)
            .orElseGet(() -> Registration.coincident(space.window())),
        SlmCorrection.of(made),
        made.apply(DISTANCE)
            .map(found -> Stored.array(found, DISTANCE_ARRAY).real(0) / space.distance())
            .orElse(1.0));
  }

  /** A thin lens that brings what belongs at the model's distance to {@code stretch} times it. */
  private static GreyFrame lens(FreeSpace space, double stretch) {
    double perSquare =
        Frames.LEVELS
            * space.pitch()
            * space.pitch()
            / (2 * space.wavelength() * space.distance())
            * (1 - 1 / stretch);
    Point middle = Frames.middle(space.window());
    return Frames.grey(
        space.window(),
        pixel -> {
          Point at = Frames.centreOf(pixel, space.window()).plus(-middle.x(), -middle.y());
          return (int) Math.round(perSquare * (at.x() * at.x() + at.y() * at.y()));
        });
  }

  /** The same for a sensor at another distance. */
  public Placement at(double stretch) {
    return new Placement(space, places, correction, stretch);
  }

  public Size window() {
    return window;
  }

  /** Refuses devices of other sizes than this placement is for. */
  public void requireFit(Unit unit) {
    requireSize(Unit.DMD, unit.dmd(), places.dmd());
    requireSize(Unit.SLM, unit.slm(), places.slm());
    requireSize(Unit.SENSOR, unit.sensor(), places.sensor());
  }

  private void requireSize(String role, Size actual, Size expected) {
    if (actual.width() < window.width() || actual.height() < window.height()) {
      throw new BadInputException(
          "model.window is %s pixels, but the bench's '%s' has only %s"
              .formatted(window, role, actual));
    } else if (!actual.equals(expected)) {
      throw new BadInputException(
          "the bench's '%s' has %s pixels and not %s; measure the %s calibration for it"
              .formatted(role, actual, expected, Registration.KIND));
    }
  }

  /** What the SLM is sent for a mask of the window. */
  public GreyFrame picture(GreyFrame mask) {
    byte[] levels = mask.levels().clone();
    for (int i = 0; i < levels.length; i++) {
      levels[i] += lens[i];
    }
    return correction.apply(
        Frames.pasted(new GreyFrame(window, levels), places.slm(), places.left(), places.top()));
  }

  /** What the DMD is sent for a pattern of the window. */
  public BitFrame pattern(BitFrame pattern) {
    return footprint == null ? pattern : footprint.place(pattern);
  }

  /** The window's spikes in a frame of the sensor. */
  public BitFrame spikes(BitFrame frame) {
    if (sensorPixels.length == 0) {
      return frame;
    }
    BitFrame spikes = BitFrame.dark(window);
    long[] from = frame.words();
    long[] to = spikes.words();
    for (int i = 0; i < sensorPixels.length; i++) {
      to[i >>> 6] |= (from[sensorPixels[i] >>> 6] >>> sensorPixels[i] & 1) << i;
    }
    return spikes;
  }

  /** Exposes patterns of the window, and returns its spikes. */
  public List<BitFrame> expose(Unit unit, double level, double frameRate, List<BitFrame> patterns) {
    return unit.expose(level, frameRate, patterns.stream().map(this::pattern).toList()).stream()
        .map(this::spikes)
        .toList();
  }

  /** The light's level at which {@code count} pixels fire in the last frame of a sequence. */
  public double levelWhere(
      Unit unit, double frameRate, List<BitFrame> patterns, int count, int steps) {
    return StrictMath.pow(
        2,
        new Bisection(-OCTAVES, 0)
            .narrowed(
                steps,
                octave ->
                    expose(unit, StrictMath.pow(2, octave), frameRate, patterns).getLast().countOn()
                        > count)
            .middle());
  }
}
