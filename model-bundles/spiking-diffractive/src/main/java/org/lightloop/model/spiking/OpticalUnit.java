package org.lightloop.model.spiking;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.api.model.LightReading;
import org.lightloop.api.model.QueuedStage;
import org.lightloop.api.model.Rig;
import org.lightloop.compute.kernel.FreeSpace;
import org.lightloop.compute.kernel.Propagator;
import org.lightloop.model.spiking.bench.Bisection;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.Placement;
import org.lightloop.model.spiking.bench.ThresholdTable;
import org.lightloop.model.spiking.bench.Unit;

/**
 * The one DMD, SLM, threshold light and event sensor that every layer uses in turn: the paper's
 * spike-based diffractive processing unit.
 */
final class OpticalUnit implements Rig {

  /** The reference search covers this many halvings of the light, from full power down. */
  private static final double SEARCH_OCTAVES = 10;

  private static final int SEARCH_STEPS = 12;

  private final FreeSpace space;
  private final Propagator propagator;
  private final double lightFullScale;
  private final FittedGeometry geometry;
  private final Placement placement;
  private final Optional<ThresholdTable> thresholds;

  /** The {@code calibrations} are those of the set-up that this bench has. */
  OpticalUnit(S2nnSettings settings, Map<String, Calibration> calibrations) {
    space = settings.freeSpace();
    propagator = new Propagator(space);
    lightFullScale = settings.lightFullScale();
    geometry = new FittedGeometry(space);
    placement = Placement.of(space, kind -> Optional.ofNullable(calibrations.get(kind)));
    thresholds = Optional.ofNullable(calibrations.get(ThresholdTable.KIND)).map(ThresholdTable::of);
  }

  FreeSpace space() {
    return space;
  }

  Propagator propagator() {
    return propagator;
  }

  FittedGeometry geometry() {
    return geometry;
  }

  /** The highest threshold that a layer may learn. It leaves the light room to follow drift. */
  double highestThreshold() {
    return 0.75 * lightFullScale;
  }

  @Override
  public String name() {
    return "diffractive unit";
  }

  @Override
  public List<DeviceNeed> needs() {
    return Unit.NEEDS;
  }

  Placement placement() {
    return placement;
  }

  /**
   * Shows the DMD's patterns through the SLM's picture, and returns the sensor's frames of the
   * pixels whose light passed the threshold.
   */
  List<BitFrame> expose(
      Devices devices,
      GreyFrame picture,
      double threshold,
      List<BitFrame> patterns,
      Optional<QueuedStage.Pace> pace) {
    Unit unit = new Unit(devices);
    double level =
        pace.map(set -> level(unit, threshold, set))
            .orElseGet(() -> level(unit, threshold, unit::frameRate));
    if (level > 1) {
      throw new BadInputException(
          "a layer's threshold needs %s%% of the threshold light's full power; lower the laser's, and measure the %s calibration again"
              .formatted((long) Math.ceil(100 * level), ThresholdTable.KIND));
    }
    unit.show(picture, 1);
    return unit.expose(
        level, pace.map(QueuedStage.Pace::frameRate).orElse(Unit.OWN_RATE), patterns);
  }

  /** The threshold light resets each pixel's reference level; it fires one contrast step above. */
  private double level(Unit unit, double threshold, DoubleSupplier frameRate) {
    return thresholds
        .map(table -> table.level(threshold, frameRate.getAsDouble()))
        .orElseGet(() -> threshold / (1 + unit.contrast()) / lightFullScale);
  }

  /** A run that was trained without a table takes only the change with the rate from this one. */
  private double level(Unit unit, double threshold, QueuedStage.Pace pace) {
    ThresholdTable table = ThresholdTable.of(pace.calibration());
    double own = unit.frameRate();
    return level(unit, threshold, () -> own)
        * table.level(threshold, pace.tunedFor())
        / table.level(threshold, own);
  }

  @Override
  public int referenceExposures() {
    return SEARCH_STEPS;
  }

  /**
   * Finds by bisection the threshold at which half the pixels fire, with every mirror on. The
   * frames are slow, so that a change of the frame rate is not taken for drift.
   */
  @Override
  public LightReading readLight(Devices devices) {
    Unit unit = new Unit(devices);
    placement.requireFit(unit);
    Size window = space.window();
    List<BitFrame> allOn = List.of(Frames.where(window, _ -> true));
    double rate = thresholds.isPresent() ? unit.leisurelyRate() : Unit.OWN_RATE;
    unit.show(placement.picture(Frames.flat(window)), 1);
    Bisection found =
        new Bisection(-SEARCH_OCTAVES, 0)
            .narrowed(
                SEARCH_STEPS,
                octave -> {
                  double level =
                      level(unit, lightFullScale * StrictMath.pow(2, octave), () -> rate);
                  return 2 * placement.expose(unit, level, rate, allOn).getFirst().countOn()
                      > window.pixels();
                });
    LightReading.Condition condition =
        found.low() == -SEARCH_OCTAVES
            ? LightReading.Condition.DARK
            : found.high() == 0 ? LightReading.Condition.SATURATED : LightReading.Condition.GOOD;
    return new LightReading(lightFullScale * StrictMath.pow(2, found.middle()), condition);
  }
}
