package org.lightloop.model.spiking.calibration;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.model.spiking.bench.Affine;
import org.lightloop.model.spiking.bench.Bisection;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.Placement;
import org.lightloop.model.spiking.bench.Point;
import org.lightloop.model.spiking.bench.Registration;
import org.lightloop.model.spiking.bench.SlmCorrection;
import org.lightloop.model.spiking.bench.Unit;

/**
 * Shows chequerboards on the DMD and on the SLM, and sees where each square falls on the sensor. On
 * the SLM, a white square is flat and all else is a grating that sends the light aside.
 */
final class Survey {
  private static final int LADDER_STEPS = 7;
  private static final int CENTRING_EXPOSURES = Beam.LEVEL_STEPS + 2 * Beam.EDGE_STEPS;

  private final CalibrationBench bench;
  private final Geometry geometry;
  private final SlmCorrection correction;
  private final Beam beam;
  private final Ladder ladder;
  private final GreyFrame black;

  /**
   * A registration, and how well it fits.
   *
   * @param error the root mean square miss of the squares, in SLM pixels
   */
  record Outcome(Registration registration, double error) {}

  Survey(CalibrationBench bench, Geometry geometry) {
    this.bench = bench;
    this.geometry = geometry;
    correction = SlmCorrection.of(bench::earlierIfAny);
    beam = Beam.find(bench, correction);
    ladder = ladder(beam.level());
    // The coarsest grating that still sends its light well clear of a square.
    int half = (int) (geometry.blur() * geometry.blur() / (1.2 * geometry.window()));
    black = beam.grating(2 * Math.max(1, half), Frames.LEVELS / 2);
  }

  private static Ladder ladder(double beamLevel) {
    return new Ladder(0.3 * beamLevel, Math.sqrt(2), LADDER_STEPS);
  }

  static long exposures() {
    Ladder ladder = ladder(1);
    return Beam.EXPOSURES
        + CENTRING_EXPOSURES
        + IntStream.of(4, 16).map(n -> 2 * ladder.exposures(n) + n * ladder.exposures(1)).sum()
        + 2 * ladder.exposures(1);
  }

  /** A small board finds how the devices are turned, and one that fills the window measures. */
  Outcome register() {
    Point middle = Frames.middle(geometry.size());
    Point onSlm = bench.measure(CENTRING_EXPOSURES, devices -> centreOnSlm(new Unit(devices)));
    Registration guess =
        placed(
            onSlm,
            Affine.scaling(beam.blur() / geometry.blur(), onSlm, beam.onDmd()),
            Affine.scaling(1, onSlm, beam.onSensor()));
    Chequerboard small = new Chequerboard(geometry.window(), 2);
    BitFrame whole =
        beam.square(guess.toDmd().apply(middle), 3 * small.side() * guess.toDmd().scale());
    Registration rough = measure(small, guess, _ -> whole).registration();

    Affine fromSlm = Affine.scaling(1, new Point(rough.left(), rough.top()), new Point(0, 0));
    Affine slmToSensor = fromSlm.then(rough.toSensor());
    Point reach = slmToSensor.reach(geometry.window());
    Point centre =
        new Point(
            within(beam.onSensor().x(), reach.x(), beam.sensor().width()),
            within(beam.onSensor().y(), reach.y(), beam.sensor().height()));
    Registration centred =
        placed(slmToSensor.inverse().apply(centre), fromSlm.then(rough.toDmd()), slmToSensor);
    Chequerboard full = new Chequerboard(geometry.window(), 4);
    return measure(full, centred, square -> full.mirrors(square, 2, centred.toDmd(), beam.dmd()));
  }

  /** The nearest centre that keeps what reaches this far from it on a device's side. */
  private static double within(double centre, double reach, int side) {
    return 2 * reach >= side ? side / 2.0 : Math.clamp(centre, reach, side - reach);
  }

  /** The window around a point of the SLM, given the maps from the SLM's pixels. */
  private Registration placed(Point centre, Affine slmToDmd, Affine slmToSensor) {
    double half = geometry.window() / 2.0;
    int left = (int) Math.round(within(centre.x(), half, beam.slm().width()) - half);
    int top = (int) Math.round(within(centre.y(), half, beam.slm().height()) - half);
    Affine toSlm = Affine.scaling(1, new Point(0, 0), new Point(left, top));
    return new Registration(
        beam.slm(),
        left,
        top,
        beam.dmd(),
        toSlm.then(slmToDmd),
        beam.sensor(),
        toSlm.then(slmToSensor));
  }

  /** Moves the edge of the grating across the SLM each way, until it halves the DMD's spot. */
  private Point centreOnSlm(Unit unit) {
    BitFrame spot = beam.spot();
    unit.show(correction.apply(Frames.flat(beam.slm())), 1);
    double level = 1.2 * Beam.EDGE_SHARE * beam.brightness(unit, spot);
    Predicate<Predicate<Point>> isDark =
        white -> {
          unit.show(picture(white), 1);
          return !beam.fires(unit, level, spot);
        };
    return new Point(
        new Bisection(0, beam.slm().width())
            .narrowed(Beam.EDGE_STEPS, edge -> isDark.test(at -> at.x() < edge))
            .middle(),
        new Bisection(0, beam.slm().height())
            .narrowed(Beam.EDGE_STEPS, edge -> isDark.test(at -> at.y() < edge))
            .middle());
  }

  private Outcome measure(Chequerboard board, Registration guess, IntFunction<BitFrame> lighting) {
    List<BitFrame> squares =
        IntStream.range(0, board.squares())
            .mapToObj(square -> board.mirrors(square, 1, guess.toDmd(), beam.dmd()))
            .toList();
    List<Point> byDmd =
        look(picture(_ -> true), squares, all -> all).stream()
            .map(seen -> centre(Unit.DMD, seen))
            .toList();
    List<Point> bySlm =
        centresBySlm(board, guess, IntStream.range(0, board.squares()).mapToObj(lighting).toList());
    Affine toSensor = Affine.fit(board.centres(), bySlm);
    Affine dmdToSensor =
        Affine.fit(board.centres().stream().map(guess.toDmd()::apply).toList(), byDmd);
    Affine toDmd = toSensor.then(dmdToSensor.inverse());
    double misses = 0;
    for (int n = 0; n < board.squares(); n++) {
      Point centre = board.centres().get(n);
      misses += StrictMath.pow(toSensor.apply(centre).distanceTo(bySlm.get(n)), 2);
      misses +=
          StrictMath.pow(
              dmdToSensor.apply(guess.toDmd().apply(centre)).distanceTo(byDmd.get(n)), 2);
    }
    double error = Math.sqrt(misses / (2 * board.squares())) / toSensor.scale();
    if (!(error < board.side() / 4.0 && toDmd.scale() > 0.1 && toDmd.scale() < 100)) {
      throw new BadInputException(
          "the chequerboard's squares do not fall on a grid on the sensor; check that the beam, the DMD and the sensor cover the window of %d pixels, and that the SLM shifts the phase"
              .formatted(geometry.window()));
    }
    return new Outcome(
        new Registration(
            beam.slm(), guess.left(), guess.top(), beam.dmd(), toDmd, beam.sensor(), toSensor),
        error);
  }

  /** What the grating itself sends to the sensor is measured too, and taken away. */
  private List<Point> centresBySlm(
      Chequerboard board, Registration guess, List<BitFrame> lighting) {
    List<float[]> strays = look(picture(_ -> false), lighting, all -> all);
    List<Point> centres = new ArrayList<>();
    for (float[] stray : strays) {
      int square = centres.size();
      GreyFrame picture =
          picture(at -> board.squareAt(at.plus(-guess.left(), -guess.top())) == square);
      float[] seen = look(picture, List.of(lighting.get(square)), all -> all).getFirst();
      for (int pixel = 0; pixel < seen.length; pixel++) {
        seen[pixel] -= stray[pixel];
      }
      centres.add(centre(Unit.SLM, seen));
    }
    return centres;
  }

  private Point centre(String role, float[] seen) {
    return Blob.centre(seen, beam.sensor())
        .orElseThrow(
            () ->
                new BadInputException(
                    "a square of the chequerboard on the '%s' does not reach the sensor; the beam and every device must cover the window of %d pixels"
                        .formatted(role, geometry.window())));
  }

  /** The whole board in the window, as the DMD shows it and as the SLM does. */
  Map<String, DataArray> boards(Registration found) {
    Size window = geometry.size();
    Chequerboard board = new Chequerboard(geometry.window(), 4);
    Placement placement = new Placement(geometry.space(), found, correction, 1);
    BitFrame white = Frames.where(window, pixel -> board.isWhite(Frames.centreOf(pixel, window)));
    List<float[]> byDmd =
        look(picture(_ -> true), List.of(placement.pattern(white)), placement::spikes);
    List<float[]> bySlm =
        look(
            picture(at -> board.isWhite(at.plus(-found.left(), -found.top()))),
            List.of(placement.pattern(Frames.where(window, _ -> true))),
            placement::spikes);
    return Map.of(
        "dmd_board", DataArray.of(byDmd.getFirst(), window.height(), window.width()),
        "slm_board", DataArray.of(bySlm.getFirst(), window.height(), window.width()));
  }

  private List<float[]> look(
      GreyFrame picture, List<BitFrame> patterns, UnaryOperator<BitFrame> view) {
    return bench.measure(
        ladder.exposures(patterns.size()),
        devices -> {
          Unit unit = new Unit(devices);
          unit.show(picture, 1);
          return ladder.pictures(unit, patterns, view);
        });
  }

  /** What the SLM is sent to be white in these places and black elsewhere. */
  private GreyFrame picture(Predicate<Point> isWhite) {
    return correction.apply(
        Frames.grey(
            beam.slm(),
            pixel -> isWhite.test(Frames.centreOf(pixel, beam.slm())) ? 0 : black.levels()[pixel]));
  }
}
