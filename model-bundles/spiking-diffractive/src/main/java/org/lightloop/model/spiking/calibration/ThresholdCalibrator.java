package org.lightloop.model.spiking.calibration;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.calibration.OptionalCalibration;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.report.Figure;
import org.lightloop.api.settings.Setting;
import org.lightloop.compute.kernel.Bits;
import org.lightloop.compute.kernel.Fields;
import org.lightloop.compute.kernel.Propagator;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.Placement;
import org.lightloop.model.spiking.bench.Stored;
import org.lightloop.model.spiking.bench.ThresholdTable;
import org.lightloop.model.spiking.bench.Unit;
import org.osgi.service.component.annotations.Component;

/**
 * The calibration {@code spike-threshold}: for each frame rate and laser power, the level of the
 * threshold light at which half of a lit square fires behind a flat mask. The square is half as
 * wide as the window, so a readout that loses rows at speed still has time for it.
 */
@Component(service = Calibrator.class)
public final class ThresholdCalibrator extends UnitCalibrator<ThresholdCalibrator.Settings> {
  private static final int SEARCH_STEPS = 12;

  /** The second of two frames counts, so that it has one before it as in a sequence. */
  private static final int FRAMES = 2;

  private static final int EXPOSURES_A_POINT = FRAMES * SEARCH_STEPS;

  /** Half of the square is one part in this many of the window. */
  private static final int PARTS = 8;

  /** The points of the table. */
  public record Settings(
      @Setting(doc = "The model's geometry.", inline = true) Geometry geometry,
      @Setting(
              doc = "Frame rates, in frames a second. The DMD's own is added.",
              byDefault = "[250, 350, 500, 700, 1000, 1400, 2000, 2500, 3000, 3649]",
              min = 1,
              max = 1e6)
          List<Integer> rates,
      @Setting(
              doc = "Laser powers, as shares of the full power.",
              byDefault = "[0.03, 0.06, 0.125, 0.25, 0.5, 1]",
              min = 0.001,
              max = 1)
          List<Double> powers) {
    public Settings {
      powers = powers.stream().distinct().sorted().toList();
      if (powers.isEmpty()) {
        throw new BadInputException("'powers' needs at least one laser power");
      }
    }
  }

  public ThresholdCalibrator() {
    super(ThresholdTable.KIND, Settings.class);
  }

  @Override
  public List<OptionalCalibration> optionalPrerequisites(Settings settings) {
    return new SetUp(settings.geometry()).before(name());
  }

  /** One row fewer is measured if the DMD's own rate is among the others. */
  @Override
  public long exposures(Settings settings) {
    return (settings.rates().size() + 1L) * settings.powers().size() * EXPOSURES_A_POINT;
  }

  @Override
  public Calibration measure(Settings settings, CalibrationBench bench) {
    Geometry geometry = settings.geometry();
    Placement placement = placement(geometry, bench);
    Dimmer dimmer = Dimmer.of(geometry, bench);
    double own = bench.measure(0, devices -> new Unit(devices).frameRate());
    double[] rates =
        DoubleStream.concat(
                DoubleStream.of(own), settings.rates().stream().mapToDouble(rate -> rate))
            .distinct()
            .sorted()
            .toArray();
    double[] powers = settings.powers().stream().mapToDouble(power -> power).toArray();
    double[] intensities = new double[powers.length];
    double[] levels = new double[rates.length * powers.length];
    GreyFrame flat = placement.picture(Frames.flat(geometry.size()));
    Propagator space = new Propagator(geometry.space());
    for (int column = 0; column < powers.length; column++) {
      // Behind a flat mask the mirrors' amplitudes add, not their intensities.
      BitFrame pattern = middleOf(dimmer.mirrors(Math.sqrt(powers[column])));
      double laser = dimmer.laserPower(powers[column]);
      intensities[column] = laser * medianIntensity(space, pattern);
      double[] found =
          bench.measure(
              rates.length * EXPOSURES_A_POINT,
              devices -> {
                Unit unit = new Unit(devices);
                unit.show(flat, laser);
                return DoubleStream.of(rates)
                    .map(rate -> level(unit, placement, rate, pattern))
                    .toArray();
              });
      for (int row = 0; row < rates.length; row++) {
        levels[row * powers.length + column] = found[row];
      }
    }
    ThresholdTable table = new ThresholdTable(rates, intensities, levels);
    Map<String, DataArray> arrays = new TreeMap<>(table.arrays());
    arrays.put("powers", Stored.of(powers));
    Map<String, Double> summary = new LinkedHashMap<>();
    for (int row = 0; row < rates.length; row++) {
      summary.put(
          "level_" + label(rates[row]).replace(' ', '_'), levels[(row + 1) * powers.length - 1]);
    }
    return new Calibration(arrays, summary);
  }

  private static BitFrame middleOf(BitFrame pattern) {
    Chequerboard middle = new Chequerboard(pattern.size().width(), 2);
    return Frames.where(
        pattern.size(),
        pixel ->
            pattern.isOn(pixel) && middle.squareAt(Frames.centreOf(pixel, pattern.size())) >= 0);
  }

  /** On a flawless bench, the intensity that as many pixels exceed as make half of the square. */
  private static double medianIntensity(Propagator space, BitFrame pattern) {
    Floats field = Floats.allocate(2 * pattern.size().pixels());
    Bits.unpack(pattern, field.part(0, 2));
    space.propagate(field, field);
    Fields.overlap(field, field, field.part(0, 2));
    float[] intensities = field.part(0, 2).toArray();
    Arrays.sort(intensities);
    return intensities[intensities.length - intensities.length / PARTS];
  }

  private static double level(Unit unit, Placement placement, double rate, BitFrame pattern) {
    double level =
        placement.levelWhere(
            unit,
            rate,
            Collections.nCopies(FRAMES, pattern),
            pattern.size().pixels() / PARTS,
            SEARCH_STEPS);
    if (level < 1.01 * Placement.LOWEST_LEVEL) {
      throw new BadInputException(
          "too little of the sensor fires (%s); check the light, or leave the highest 'rates' and the lowest 'powers' out of the %s calibration"
              .formatted(label(rate), ThresholdTable.KIND));
    } else if (level > 0.99) {
      throw new BadInputException(
          "the beam outshines the threshold light at its full power; lower the laser's");
    }
    return level;
  }

  private static String label(double rate) {
    return rate == 0 ? "untimed" : Math.round(rate) + " fps";
  }

  @Override
  public List<Figure> plot(Calibration calibration) {
    ThresholdTable table = ThresholdTable.of(calibration);
    double[] powers = Stored.numbers(calibration, "powers");
    double[] timed = DoubleStream.of(table.rates()).filter(rate -> rate > 0).toArray();
    List<Figure.Series> byPower =
        IntStream.range(0, powers.length)
            .mapToObj(
                n ->
                    new Figure.Series(
                        String.format(Locale.ROOT, "laser at %.3g", powers[n]),
                        timed,
                        DoubleStream.of(timed)
                            .map(rate -> table.level(table.intensities()[n], rate))
                            .toArray(),
                        true))
            .toList();
    List<Figure.Series> byRate =
        DoubleStream.of(table.rates())
            .mapToObj(
                rate ->
                    new Figure.Series(
                        label(rate),
                        powers,
                        DoubleStream.of(table.intensities())
                            .map(each -> table.level(each, rate))
                            .toArray(),
                        true))
            .toList();
    String level = "threshold light (share of full power)";
    Figure power =
        new Figure.Chart(
            "Threshold against laser power", "laser (share of full power)", level, byRate);
    return timed.length == 0
        ? List.of(power)
        : List.of(
            new Figure.Chart("Threshold against frame rate", "frames a second", level, byPower),
            power);
  }
}
