package org.lightloop.model.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Seeds;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.report.Figure;
import org.lightloop.api.settings.Setting;
import org.lightloop.compute.statistics.LeastSquares;
import org.osgi.service.component.annotations.Component;

/**
 * The calibration {@code heaters}: each attenuator's alpha and phi0, and the crosstalk. Each heater
 * is swept with the others off, and then with the others at random voltages, which reveals how it
 * moves their phases. All sweeps are fitted together.
 */
@Component
public final class HeatersCalibrator implements Calibrator<HeatersCalibrator.Settings> {
  static final String NAME = "heaters";

  /** A misfit above this share of one attenuator's light means that the model does not hold. */
  private static final double WORST_MISFIT = 0.05;

  /** The settings of {@code heaters}. */
  public record Settings(
      @Setting(
              doc = "The chip's inputs, attenuators and outputs.",
              byDefault = "4",
              min = 2,
              max = 32)
          int size,
      @Setting(doc = "The highest voltage of a sweep.", byDefault = "2.6", min = 0.01) double volts,
      @Setting(doc = "Voltages in a sweep.", byDefault = "40", min = 12, max = 1000) int points,
      @Setting(doc = "Sweeps of each heater.", byDefault = "4", min = 2, max = 100) int sweeps,
      @Setting(doc = "Readings averaged at each voltage.", byDefault = "8", min = 1, max = 1000)
          int readings) {}

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public List<DeviceNeed> needs() {
    return ChipBench.NEEDS;
  }

  @Override
  public long exposures(Settings settings) {
    return (long) settings.size * settings.sweeps * settings.points;
  }

  @Override
  public Calibration nominal(Settings settings) {
    return new Calibration(Heaters.ideal(settings.size).arrays(), Map.of());
  }

  @Override
  public Calibration measure(Settings settings, CalibrationBench bench) {
    int size = settings.size;
    List<double[]> volts = new ArrayList<>();
    List<double[]> sweeps = new ArrayList<>();
    for (int index = 0; index < size * settings.sweeps; index++) {
      List<double[]> sweep = sweep(settings, index);
      volts.addAll(sweep);
      sweeps.add(
          bench.measure(
              sweep.size(),
              devices -> {
                ChipBench chip = new ChipBench(devices, size);
                return sweep.stream()
                    .mapToDouble(each -> chip.totalPower(each, settings.readings))
                    .toArray();
              }));
    }
    double[] watts = sweeps.stream().flatMapToDouble(Arrays::stream).toArray();
    LeastSquares.Fit fit =
        LeastSquares.minimise(
            terms -> {
              Heaters trial = new Heaters(size, terms);
              return IntStream.range(0, watts.length)
                  .mapToDouble(i -> trial.totalPower(volts.get(i)) - watts[i])
                  .toArray();
            },
            firstGuess(settings, sweeps).terms());
    Heaters heaters = new Heaters(size, fit.terms());
    double misfit = fit.rmse() / heaters.throughput();
    if (!(misfit >= 0 && misfit < WORST_MISFIT)) {
      throw new BadInputException(
          "no fringes fit the heaters' sweeps; check that there is light, that the detectors are"
              + " not saturated, and that calibration.heaters.volts spans a fringe");
    }
    Map<String, DataArray> arrays = new HashMap<>(heaters.arrays());
    arrays.put(
        "sweep_volts",
        Numbers.array(
            IntStream.range(0, settings.points).mapToDouble(i -> volts.get(i)[0]).toArray(),
            settings.points));
    arrays.put(
        "sweep_watts",
        Numbers.array(Arrays.copyOf(watts, size * settings.points), size, settings.points));
    return new Calibration(arrays, summary(heaters, misfit));
  }

  @Override
  public List<Figure> plot(Calibration calibration) {
    Heaters heaters = Heaters.from(calibration);
    double[] volts = Numbers.of(calibration, "sweep_volts");
    double[] watts = Numbers.of(calibration, "sweep_watts");
    List<Figure> charts = new ArrayList<>();
    for (int heater = 0; heater < heaters.size(); heater++) {
      double[] measured = new double[volts.length];
      double[] fitted = new double[volts.length];
      double[] setting = new double[heaters.size()];
      for (int i = 0; i < volts.length; i++) {
        setting[heater] = volts[i];
        measured[i] = 1e3 * watts[heater * volts.length + i];
        fitted[i] = 1e3 * heaters.totalPower(setting);
      }
      charts.add(
          new Figure.Chart(
              "Heater " + (heater + 1),
              "volts",
              "total power, mW",
              List.of(
                  new Figure.Series("measured", volts, measured, false),
                  new Figure.Series("fitted", volts, fitted, true))));
    }
    return charts;
  }

  /** The first {@code size} sweeps leave the other heaters off. Steps are even in V^2. */
  private static List<double[]> sweep(Settings settings, int index) {
    RandomGenerator random = Seeds.stream(0, "sweep", index);
    List<double[]> sweep = new ArrayList<>();
    for (int point = 0; point < settings.points; point++) {
      double[] volts = new double[settings.size];
      Arrays.setAll(
          volts, _ -> index < settings.size ? 0 : settings.volts * Math.sqrt(random.nextDouble()));
      volts[index % settings.size] = settings.volts * Math.sqrt(point / (settings.points - 1.0));
      sweep.add(volts);
    }
    return sweep;
  }

  private static Heaters firstGuess(Settings settings, List<double[]> sweeps) {
    double[] squares =
        sweep(settings, 0).stream().mapToDouble(volts -> volts[0] * volts[0]).toArray();
    List<Fringe> fringes = new ArrayList<>();
    for (double[] watts : sweeps.subList(0, settings.size)) {
      if (Arrays.stream(watts).distinct().count() < 2) {
        throw new BadInputException(
            "the detectors show no change as heater " + (fringes.size() + 1) + " is swept");
      }
      fringes.add(Fringe.fit(squares, watts));
    }
    double[] swings = fringes.stream().mapToDouble(Fringe::swing).toArray();
    return Heaters.apart(
        fringes.stream().mapToDouble(Fringe::alpha).toArray(),
        fringes.stream().mapToDouble(Fringe::phi0).toArray(),
        swings,
        Arrays.stream(swings).sum());
  }

  private static Map<String, Double> summary(Heaters heaters, double misfit) {
    Map<String, Double> summary = new LinkedHashMap<>();
    for (int m = 0; m < heaters.size(); m++) {
      summary.put("alpha_" + (m + 1), heaters.alpha(m));
      summary.put("phi0_" + (m + 1), heaters.phi0(m));
    }
    summary.put(
        "crosstalk",
        IntStream.range(1, heaters.size())
            .mapToDouble(
                m ->
                    (heaters.coupling(m - 1, m) / heaters.alpha(m)
                            + heaters.coupling(m, m - 1) / heaters.alpha(m - 1))
                        / 2)
            .average()
            .orElseThrow());
    summary.put("throughput_mw", 1e3 * heaters.throughput());
    summary.put("misfit", misfit);
    return summary;
  }
}
