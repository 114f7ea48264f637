package org.lightloop.model.spiking.calibration;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.api.report.Figure;
import org.lightloop.api.settings.Setting;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.SlmCorrection;
import org.lightloop.model.spiking.bench.Stored;
import org.lightloop.model.spiking.bench.Unit;
import org.lightloop.recorded.Sweep;
import org.lightloop.recorded.SweepFile;
import org.lightloop.slm.LookUpFile;
import org.osgi.service.component.annotations.Component;

/**
 * The calibration {@code slm-phase}: the look-up table that makes the SLM's phase linear over one
 * turn. On the bench it is measured from the light that a grating leaves straight ahead.
 */
@Component(service = Calibrator.class)
public final class SlmPhaseCalibrator extends UnitCalibrator<SlmPhaseCalibrator.Settings> {
  private static final int GREYS = 33;
  private static final int FEWEST_READINGS = 12;
  private static final double WORST_FIT = 0.1;
  private static final double LEAST_TURNS = 0.7;

  /** What a file's second column is. Its first is the grey level. */
  public enum Readings {
    INTENSITY,
    TURNS,
    RADIANS,
    LOOK_UP
  }

  /** How to measure, or how to read a file. */
  public record Settings(
      @Setting(
              doc = "On the bench, the grating's period in pixels; even.",
              byDefault = "4",
              min = 2,
              max = 64)
          int period,
      @Setting(
              doc = "What a file holds; by default look-up if it ends in .lut, and else intensity.")
          Optional<Readings> holds,
      @Setting(
              doc = "The depth of the values in a look-up file.",
              byDefault = "8",
              min = 8,
              max = 16)
          int bits) {
    public Settings {
      if (period % 2 != 0) {
        throw new BadInputException("'period' must be even, not " + period);
      }
    }
  }

  public SlmPhaseCalibrator() {
    super(SlmCorrection.PHASE, Settings.class);
  }

  @Override
  public long exposures(Settings settings) {
    return Beam.EXPOSURES + GREYS * Beam.LEVEL_STEPS;
  }

  @Override
  public Calibration measure(Settings settings, CalibrationBench bench) {
    Beam beam = Beam.find(bench, SlmCorrection.of(_ -> Optional.empty()));
    // A smaller square than the brightest, which might outshine the threshold light.
    BitFrame spot = beam.square(beam.onDmd(), 1.2 * beam.blur());
    double[] greys = new double[GREYS];
    Arrays.setAll(greys, n -> Math.min(255, n * Frames.LEVELS / (GREYS - 1)));
    double[] light = new double[GREYS];
    for (int n = 0; n < GREYS; n++) {
      GreyFrame grating = beam.grating(settings.period(), (int) greys[n]);
      light[n] =
          bench.measure(
              Beam.LEVEL_STEPS,
              devices -> {
                Unit unit = new Unit(devices);
                unit.show(grating, 1);
                return beam.brightness(unit, spot);
              });
    }
    if (Arrays.stream(light).min().orElseThrow() > light[0] / 2) {
      throw new BadInputException(
          "no grating on the SLM dims the beam; check that it shows its pictures, and the light's"
              + " polarisation");
    }
    return fromIntensities(greys, light, "the light behind the SLM's gratings", "");
  }

  @Override
  public Calibration fit(Settings settings, Path recording, DataFiles files) {
    boolean namedTable = recording.toString().toLowerCase(Locale.ROOT).endsWith(".lut");
    Readings holds = settings.holds().orElse(namedTable ? Readings.LOOK_UP : Readings.INTENSITY);
    if (holds == Readings.LOOK_UP) {
      return fromTable(recording, settings.bits());
    }
    Sweep sweep = SweepFile.read(recording, "1", "2");
    int count = sweep.x().length;
    // A file of phases may end in zeros, for the grey levels beyond a turn.
    while (holds != Readings.INTENSITY && count > 0 && sweep.y()[count - 1] == 0) {
      count--;
    }
    double[] greys = Arrays.copyOf(sweep.x(), count);
    requireGreys(greys, recording);
    if (holds == Readings.INTENSITY) {
      return fromIntensities(
          greys,
          sweep.y(),
          recording.toString(),
          "; if it holds phases, set holds=turns or holds=radians");
    }
    double unit = holds == Readings.TURNS ? 1 : Math.TAU;
    double[] turns = Arrays.stream(sweep.y(), 0, count).map(phase -> phase / unit).toArray();
    PhaseCurve curve = PhaseCurve.through(greys, turns);
    for (int n = 1; n < count; n++) {
      double dip = curve.turns()[(int) greys[n]] - (turns[n] - turns[0]);
      if (dip > WORST_FIT || turns[n] - turns[n - 1] > 0.5) {
        throw new BadInputException(
            "%s: the phase falls or jumps at grey level %d; it must be unwrapped, and in %s"
                .formatted(recording, (int) greys[n], holds.name().toLowerCase(Locale.ROOT)));
      }
    }
    return fromCurve(curve, recording.toString(), new TreeMap<>(), new LinkedHashMap<>());
  }

  private static void requireGreys(double[] greys, Path file) {
    if (greys.length < FEWEST_READINGS
        || greys[0] != 0
        || IntStream.range(1, greys.length)
            .anyMatch(n -> greys[n] <= greys[n - 1] || greys[n] > 255 || greys[n] % 1 != 0)) {
      throw new BadInputException(
          "%s: the first column must be at least %d whole grey levels that rise from 0 to at most 255, each with a reading"
              .formatted(file, FEWEST_READINGS));
    }
  }

  /** A vendor's table. Its values may be those of a finer converter than the picture's 8 bits. */
  static Calibration fromTable(Path file, int bits) {
    int[] values = LookUpFile.read(file);
    int largest = IntStream.of(values).max().orElseThrow();
    if (largest >= 1 << bits) {
      throw new BadInputException(
          "%s has values up to %d, which %d bits do not hold; set 'bits' to the depth of the SLM's converter, such as 11 or 12"
              .formatted(file, largest, bits));
    }
    Arrays.setAll(values, n -> (int) Math.round(values[n] * 255.0 / ((1 << bits) - 1)));
    return result(values, new TreeMap<>(), new LinkedHashMap<>());
  }

  private static Calibration fromIntensities(
      double[] greys, double[] light, String source, String hint) {
    if (Arrays.stream(light).allMatch(each -> each == light[0])) {
      throw new BadInputException(source + " does not change with the grey level");
    }
    PhaseCurve.Fit fit = PhaseCurve.fit(greys, light);
    // Over one grey level, no liquid crystal moves the light by half of its whole swing.
    double swing =
        Arrays.stream(light).max().orElseThrow() - Arrays.stream(light).min().orElseThrow();
    boolean jumps =
        IntStream.range(1, light.length)
            .anyMatch(
                n -> Math.abs(light[n] - light[n - 1]) > swing / 2 * (greys[n] - greys[n - 1]));
    if (jumps || !(fit.relativeError() < WORST_FIT)) {
      throw new BadInputException(
          source + " does not rise and fall as a grating's light does" + hint);
    }
    Map<String, Double> summary = new LinkedHashMap<>(Map.of("fit_error", fit.relativeError()));
    Map<String, DataArray> arrays = new TreeMap<>();
    arrays.put("greys", Stored.of(greys));
    arrays.put("light", Stored.of(light));
    arrays.put("fitted_light", Stored.of(fit.fitted()));
    return fromCurve(fit.curve(), source, arrays, summary);
  }

  private static Calibration fromCurve(
      PhaseCurve curve, String source, Map<String, DataArray> arrays, Map<String, Double> summary) {
    if (curve.range() < LEAST_TURNS) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "%s shows only %.2f of a turn of phase, and a mask needs a whole one",
              source,
              curve.range()));
    }
    arrays.put("turns", Stored.of(curve.turns()));
    summary.put("turns", curve.range());
    return result(curve.lookUp(), arrays, summary);
  }

  private static Calibration result(
      int[] table, Map<String, DataArray> arrays, Map<String, Double> summary) {
    arrays.put(
        SlmCorrection.LOOK_UP_ARRAY,
        Stored.of(Frames.grey(new Size(1, Frames.LEVELS), level -> table[level])));
    summary.put("grey_at_half_turn", (double) table[Frames.LEVELS / 2]);
    summary.put("highest_grey", (double) IntStream.of(table).max().orElseThrow());
    return new Calibration(arrays, summary);
  }

  @Override
  public List<Figure> plot(Calibration calibration) {
    List<Figure> figures = new ArrayList<>();
    if (calibration.arrays().containsKey("light")) {
      double[] greys = Stored.numbers(calibration, "greys");
      figures.add(
          new Figure.Chart(
              "Light behind a grating",
              "grey level",
              "light",
              List.of(
                  new Figure.Series("measured", greys, Stored.numbers(calibration, "light"), false),
                  new Figure.Series(
                      "fitted", greys, Stored.numbers(calibration, "fitted_light"), true))));
    }
    figures.add(
        new Figure.Chart(
            "Look-up table",
            "phase (turns)",
            "grey level",
            List.of(
                new Figure.Series(
                    "table",
                    IntStream.range(0, Frames.LEVELS)
                        .mapToDouble(n -> (double) n / Frames.LEVELS)
                        .toArray(),
                    Stored.numbers(calibration, SlmCorrection.LOOK_UP_ARRAY),
                    true))));
    return figures;
  }
}
