package org.lightloop.model.spiking.calibration;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.model.spiking.bench.Bisection;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.Point;
import org.lightloop.model.spiking.bench.SlmCorrection;
import org.lightloop.model.spiking.bench.Unit;

/**
 * A first, rough look at a bench of which nothing is known but the devices' sizes.
 *
 * @param level of the threshold light, at which the lit part of the sensor just fires
 * @param patch the sensor's pixels around {@code onSensor}, the middle of that part
 * @param onDmd the mirror that lights them
 * @param blur the Fresnel length, in mirrors
 */
record Beam(
    Size dmd,
    Size slm,
    Size sensor,
    double level,
    Point onSensor,
    int[] patch,
    Point onDmd,
    double blur) {
  /** Halvings that narrow the widest device down to a pixel. */
  static final int EDGE_STEPS = 13;

  static final int LEVEL_STEPS = 10;

  private static final int OCTAVES = 12;
  private static final Ladder WHOLE_RANGE =
      new Ladder(StrictMath.pow(2, -OCTAVES), Math.sqrt(2), 2 * OCTAVES + 1);
  private static final int SQUARES = 36;
  private static final double SQUARE_GROWTH = 1.18;

  static final int EXPOSURES = WHOLE_RANGE.exposures(1) + 2 * EDGE_STEPS + SQUARES;

  /** Straight behind an edge, diffraction leaves a quarter of the light. */
  static final double EDGE_SHARE = 0.25;

  /** The sides, in Fresnel lengths, of squares with half the light, and the most, at the centre. */
  private static final double HALF_BRIGHT_SIDE = 0.95;

  private static final double BRIGHTEST_SIDE = 1.7;

  static Beam find(CalibrationBench bench, SlmCorrection correction) {
    return bench.measure(
        EXPOSURES,
        devices -> {
          Unit unit = new Unit(devices);
          unit.show(correction.apply(Frames.flat(unit.slm())), 1);
          return onSensor(unit).onDmd(unit);
        });
  }

  private static Beam onSensor(Unit unit) {
    Size dmd = unit.dmd();
    Size sensor = unit.sensor();
    float[] picture =
        WHOLE_RANGE.pictures(unit, List.of(Frames.where(dmd, _ -> true)), all -> all).getFirst();
    int[] lit = IntStream.range(0, picture.length).filter(pixel -> picture[pixel] > 0).toArray();
    double level = lit.length == 0 ? 0 : Blob.median(picture, lit, pixel -> picture[pixel]);
    if (level < 8 * WHOLE_RANGE.lowest()) {
      throw new BadInputException(
          "the sensor sees no light with every mirror on; check the laser, the shutter and the beam"
              + " path");
    } else if (level > 0.9) {
      throw new BadInputException(
          "the beam outshines the threshold light at its full power; lower the laser's");
    }
    int bright = 0;
    for (int pixel : lit) {
      picture[pixel] = picture[pixel] > EDGE_SHARE * level ? 1 : 0;
      bright += (int) picture[pixel];
    }
    Point centre = Blob.centre(picture, sensor).orElseThrow();
    double radius = Math.max(2.5, Math.sqrt(bright) / 60);
    int[] patch =
        IntStream.range(0, picture.length)
            .filter(pixel -> Frames.centreOf(pixel, sensor).distanceTo(centre) <= radius)
            .toArray();
    // A pixel's true level lies anywhere up to the ladder's next step.
    double typical = level * Math.sqrt(WHOLE_RANGE.ratio());
    return new Beam(dmd, unit.slm(), sensor, typical, centre, patch, Frames.middle(dmd), 0);
  }

  /** Moves a knife edge across the DMD each way, and then grows a square until it shows. */
  private Beam onDmd(Unit unit) {
    double x =
        new Bisection(0, dmd.width())
            .narrowed(
                EDGE_STEPS,
                edge -> !fires(unit, EDGE_SHARE * level, rectangle(0, 0, edge, dmd.height())))
            .middle();
    double y =
        new Bisection(0, dmd.height())
            .narrowed(
                EDGE_STEPS,
                edge -> !fires(unit, EDGE_SHARE * level, rectangle(0, 0, dmd.width(), edge)))
            .middle();
    Point centre = new Point(x, y);
    IntToDoubleFunction side = n -> 2 * StrictMath.pow(SQUARE_GROWTH, n);
    List<BitFrame> frames =
        unit.expose(
            level / 2,
            unit.leisurelyRate(),
            IntStream.range(0, SQUARES)
                .mapToObj(n -> square(centre, side.applyAsDouble(n)))
                .toList());
    int first =
        IntStream.range(0, SQUARES)
            .filter(n -> fires(frames.get(n)))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "no square on the DMD lights the middle of the beam on the sensor; check"
                            + " the beam path"));
    return new Beam(
        dmd,
        slm,
        sensor,
        level,
        onSensor,
        patch,
        centre,
        side.applyAsDouble(first) / HALF_BRIGHT_SIDE);
  }

  /** The pattern that sends most light to the patch and least elsewhere. */
  BitFrame spot() {
    return square(onDmd, BRIGHTEST_SIDE * blur);
  }

  /** The level at which half of the patch fires. Takes {@link #LEVEL_STEPS} exposures. */
  double brightness(Unit unit, BitFrame pattern) {
    return StrictMath.pow(
        2,
        new Bisection(-OCTAVES, 0)
            .narrowed(LEVEL_STEPS, octave -> fires(unit, StrictMath.pow(2, octave), pattern))
            .middle());
  }

  boolean fires(Unit unit, double lightLevel, BitFrame pattern) {
    return fires(unit.expose(lightLevel, unit.leisurelyRate(), List.of(pattern)).getFirst());
  }

  private boolean fires(BitFrame frame) {
    return 2 * IntStream.of(patch).filter(frame::isOn).count() > patch.length;
  }

  /**
   * The SLM's phases for a chequered grating, which sends light aside and so is dark straight ahead
   * if {@code step} is half a turn.
   */
  GreyFrame grating(int period, int step) {
    int half = period / 2;
    return Frames.grey(
        slm, pixel -> (pixel % slm.width() / half + pixel / slm.width() / half) % 2 * step);
  }

  BitFrame square(Point centre, double side) {
    Point corner = centre.plus(-side / 2, -side / 2);
    return rectangle(corner.x(), corner.y(), corner.x() + side, corner.y() + side);
  }

  private BitFrame rectangle(double left, double top, double right, double bottom) {
    BitFrame frame = BitFrame.dark(dmd);
    int first = Math.clamp(Math.round(left), 0, dmd.width());
    int end = Math.clamp(Math.round(right), 0, dmd.width());
    int lastRow = Math.clamp(Math.round(bottom), 0, dmd.height());
    for (int row = Math.clamp(Math.round(top), 0, dmd.height()); row < lastRow; row++) {
      for (int column = first; column < end; column++) {
        frame.turnOn(row * dmd.width() + column);
      }
    }
    return frame;
  }
}
