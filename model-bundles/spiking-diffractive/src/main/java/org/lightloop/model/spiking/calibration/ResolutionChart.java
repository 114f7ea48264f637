package org.lightloop.model.spiking.calibration;

import java.util.random.RandomGenerator;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.compute.kernel.Fields;
import org.lightloop.compute.kernel.Propagator;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.Point;

/** Elements of three bars each way, finer from one to the next, as on the 1951 USAF chart. */
final class ResolutionChart {
  private static final int ACROSS = 3;
  private static final int ROUNDS = 25;

  /** The bars' mean intensity, in units of the illumination: within the threshold light's range. */
  private static final double BRIGHTNESS = 1.2;

  private final Geometry geometry;
  private final BitFrame bars;

  ResolutionChart(Geometry geometry) {
    this.geometry = geometry;
    bars = Frames.where(geometry.size(), pixel -> isBar(Frames.centreOf(pixel, geometry.size())));
  }

  BitFrame bars() {
    return bars;
  }

  /** An element has upright bars at its top left, and lying ones at its bottom right. */
  private boolean isBar(Point place) {
    double cell = 0.84 * geometry.window() / ACROSS;
    double x = (place.x() - 0.08 * geometry.window()) / cell;
    double y = (place.y() - 0.08 * geometry.window()) / cell;
    if (Math.min(x, y) < 0 || Math.max(x, y) >= ACROSS) {
      return false;
    }
    int element = (int) y * ACROSS + (int) x;
    // In shares of a cell, down to one pixel.
    double finest = Math.min(0.1, 1 / cell);
    double width = 0.1 * StrictMath.pow(finest / 0.1, element / (ACROSS * ACROSS - 1.0));
    return isUpright(x % 1 / width, y % 1 / width)
        || isUpright((y % 1 - 0.5) / width, (x % 1 - 0.5) / width);
  }

  private static boolean isUpright(double across, double along) {
    return Math.min(across, along) >= 0 && Math.max(across, along) < 5 && (int) across % 2 == 0;
  }

  /** The mask that draws the chart at the model's distance, by Gerchberg and Saxton's method. */
  GreyFrame hologram() {
    Size window = geometry.size();
    int n = window.pixels();
    Propagator space = new Propagator(geometry.space());
    Floats field = Floats.allocate(2 * n);
    RandomGenerator random = Seeds.stream(0, "resolution chart");
    field.fill(_ -> random.nextGaussian());
    BitFrame whole = Frames.where(window, _ -> true);
    for (int round = 0; round < ROUNDS; round++) {
      keepPhase(field, bars);
      space.adjoint(field, field);
      keepPhase(field, whole);
      space.propagate(field, field);
    }
    keepPhase(field, bars);
    space.adjoint(field, field);
    // Phases that alternate by this much either way send the surplus light out of the window.
    double spoiler =
        StrictMath.acos(Math.sqrt(Math.min(1, BRIGHTNESS * bars.countOn() / (0.6 * n))));
    return Frames.grey(
        window,
        pixel -> {
          int sign = (pixel % window.width() + pixel / window.width()) % 2 * 2 - 1;
          double radians =
              StrictMath.atan2(field.get(n + pixel), field.get(pixel)) + sign * spoiler;
          return (int) Math.round(radians / Math.TAU * Frames.LEVELS);
        });
  }

  /** What a flawless bench shows of a mask, at the model's distance. */
  float[] idealPicture(GreyFrame mask) {
    int n = mask.size().pixels();
    Floats radians = Floats.allocate(n);
    radians.fill(pixel -> mask.levels()[pixel] * Math.TAU / Frames.LEVELS);
    Floats field = Floats.allocate(2 * n);
    Fields.phasor(radians, field);
    new Propagator(geometry.space()).propagate(field, field);
    Fields.overlap(field, field, radians);
    return radians.toArray();
  }

  /** Gives the field an amplitude of 1 where {@code lit}, and of 0 elsewhere. */
  private static void keepPhase(Floats field, BitFrame lit) {
    int n = lit.size().pixels();
    for (int pixel = 0; pixel < n; pixel++) {
      float re = field.get(pixel);
      float im = field.get(n + pixel);
      float scale =
          lit.isOn(pixel) ? 1 / (float) Math.sqrt(re * re + im * im + Float.MIN_NORMAL) : 0;
      field.set(pixel, re * scale);
      field.set(n + pixel, im * scale);
    }
  }
}
