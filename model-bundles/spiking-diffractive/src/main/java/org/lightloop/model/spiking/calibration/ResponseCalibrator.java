package org.lightloop.model.spiking.calibration;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Seeds;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.calibration.OptionalCalibration;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.api.report.Figure;
import org.lightloop.api.settings.Setting;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.Placement;
import org.lightloop.model.spiking.bench.Stored;
import org.lightloop.model.spiking.bench.ThresholdTable;
import org.lightloop.model.spiking.bench.Unit;
import org.osgi.service.component.annotations.Component;

/**
 * The calibration {@code spike-response}, which no run needs: the spike rate against the light at
 * several thresholds, and how much a frame depends on the one before it.
 */
@Component(service = Calibrator.class)
public final class ResponseCalibrator extends UnitCalibrator<ResponseCalibrator.Settings> {
  private static final int POWERS = 21;
  private static final int FRAMES = 4;
  private static final int CROSSTALK_FRAMES = 6;

  /** What to measure. */
  public record Settings(
      @Setting(doc = "The model's geometry.", inline = true) Geometry geometry,
      @Setting(
              doc =
                  "Levels of the threshold light, as shares of its full power; one for each curve.",
              byDefault = "[0.015, 0.025, 0.04, 0.06]",
              min = 1e-6,
              max = 1)
          List<Double> levels,
      @Setting(doc = "Frames a second; by default the DMD's own rate.", min = 1, max = 1e6)
          Optional<Integer> frameRate) {
    public Settings {
      if (levels.isEmpty()) {
        throw new BadInputException("'levels' needs at least one level of the threshold light");
      }
    }

    double rate() {
      return frameRate.map(Integer::doubleValue).orElse(Unit.OWN_RATE);
    }
  }

  public ResponseCalibrator() {
    super("spike-response", Settings.class);
  }

  @Override
  public List<OptionalCalibration> optionalPrerequisites(Settings settings) {
    return new SetUp(settings.geometry()).before(ThresholdTable.KIND);
  }

  @Override
  public long exposures(Settings settings) {
    return (long) POWERS * settings.levels().size() * FRAMES + 2 * CROSSTALK_FRAMES;
  }

  @Override
  public Calibration measure(Settings settings, CalibrationBench bench) {
    Size window = settings.geometry().size();
    Placement placement = placement(settings.geometry(), bench);
    Dimmer dimmer = Dimmer.of(settings.geometry(), bench);
    RandomGenerator random = Seeds.stream(0, name());
    // Speckle spreads the pixels' light widely, as a trained mask does.
    GreyFrame speckle = placement.picture(Frames.grey(window, _ -> random.nextInt(Frames.LEVELS)));
    double[] levels = settings.levels().stream().mapToDouble(level -> level).toArray();
    double[] powers = IntStream.range(0, POWERS).mapToDouble(n -> n / (POWERS - 1.0)).toArray();
    double[] rates = new double[levels.length * POWERS];
    for (int column = 0; column < POWERS; column++) {
      double power = powers[column];
      List<BitFrame> frames = Collections.nCopies(FRAMES, dimmer.mirrors(power));
      double[] found =
          bench.measure(
              levels.length * FRAMES,
              devices -> {
                Unit unit = new Unit(devices);
                unit.show(speckle, dimmer.laserPower(power));
                return Arrays.stream(levels)
                    .map(
                        level ->
                            firingShare(placement.expose(unit, level, settings.rate(), frames)))
                    .toArray();
              });
      for (int row = 0; row < levels.length; row++) {
        rates[row * POWERS + column] = found[row];
      }
    }
    BitFrame pattern = Frames.where(window, _ -> random.nextBoolean());
    BitFrame dark = BitFrame.dark(window);
    List<BitFrame> sequence =
        List.of(dark, pattern, dark, pattern, Frames.where(window, _ -> true), pattern);
    Function<Double, List<BitFrame>> play =
        level ->
            bench.measure(
                CROSSTALK_FRAMES,
                devices -> {
                  Unit unit = new Unit(devices);
                  unit.show(speckle, 1);
                  return placement.expose(unit, level, settings.rate(), sequence);
                });
    Map<String, Double> summary = new LinkedHashMap<>();
    Map<String, DataArray> arrays = new TreeMap<>();
    for (String mode : List.of("locked", "unlocked")) {
      List<BitFrame> spikes = play.apply(mode.equals("locked") ? levels[0] : 0);
      summary.put("noise_" + mode, differingShare(spikes.get(1), spikes.get(3)));
      summary.put("crosstalk_" + mode, differingShare(spikes.get(3), spikes.get(5)));
      arrays.put(mode + "_after_dark", picture(spikes.get(3)));
      arrays.put(mode + "_after_bright", picture(spikes.get(5)));
    }
    arrays.put("levels", Stored.of(levels));
    arrays.put("powers", Stored.of(powers));
    arrays.put("spike_rates", Stored.of(rates, levels.length, POWERS));
    return new Calibration(arrays, summary);
  }

  private static double firingShare(List<BitFrame> frames) {
    return frames.stream().mapToInt(BitFrame::countOn).average().orElseThrow()
        / frames.getFirst().size().pixels();
  }

  private static double differingShare(BitFrame one, BitFrame other) {
    return firingShare(
        List.of(Frames.where(one.size(), pixel -> one.isOn(pixel) != other.isOn(pixel))));
  }

  private static DataArray picture(BitFrame spikes) {
    return Stored.of(Frames.grey(spikes.size(), pixel -> spikes.isOn(pixel) ? 1 : 0));
  }

  @Override
  public List<Figure> plot(Calibration calibration) {
    double[] levels = Stored.numbers(calibration, "levels");
    double[] rates = Stored.numbers(calibration, "spike_rates");
    return List.of(
        new Figure.Chart(
            "Response of the spiking neurons",
            "light (share of full power)",
            "spikes for each pixel and frame",
            IntStream.range(0, levels.length)
                .mapToObj(
                    row ->
                        new Figure.Series(
                            String.format(Locale.ROOT, "threshold light at %.3g", levels[row]),
                            Stored.numbers(calibration, "powers"),
                            Arrays.copyOfRange(rates, row * POWERS, (row + 1) * POWERS),
                            true))
                .toList()),
        gallery(
            "One pattern after two others, with and without the threshold light",
            calibration,
            "locked_after_dark",
            "locked_after_bright",
            "unlocked_after_dark",
            "unlocked_after_bright"));
  }
}
