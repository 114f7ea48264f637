package org.lightloop.device.sim.diffractive.table;

import static org.lightloop.device.sim.diffractive.table.EventPixels.DARK;

import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;

/**
 * The event pixels during one sequence at a set frame rate. A frame is the DMD's dark time, in
 * which each pixel's signal falls, and then the pattern, towards whose intensity it rises. A pixel
 * has an event when its signal is one contrast step from its reference, and is then blind for the
 * refractory period. Rows are read in the order of their first spikes until the frame's time is up.
 * Times are in seconds.
 */
final class TimedPixels {
  private static final double NEVER = Double.POSITIVE_INFINITY;

  /** A part of the frame, in which the signal approaches a level with one time constant. */
  private record Span(double length, double constant, double remainder) {
    Span(double length, Duration constant) {
      this(length, seconds(constant), StrictMath.exp(-length / seconds(constant)));
    }

    double signalAt(double time, double from, double to) {
      return time == 0 ? from : to + (from - to) * StrictMath.exp(-time / constant);
    }

    double signalAtEnd(double from, double to) {
      return to + (from - to) * remainder;
    }

    double timeOf(double signal, double from, double to) {
      return constant * StrictMath.log((from - to) / (signal - to));
    }
  }

  private final EventPixels pixels;
  private final Size size;
  private final Span gap;
  private final Span pattern;
  private final double refractory;
  private final int rowsRead;
  private final double[] signals;
  private final double[] references;

  /** How far into the coming span each pixel is blind. */
  private final double[] blind;

  private final double[] firstSpikes;

  TimedPixels(EventPixels pixels, Size size, TimingSettings timing, double frameRate) {
    double period = 1 / frameRate;
    double dark = seconds(timing.dark());
    if (!(frameRate > 0 && period > dark)) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "%.0f frames a second leave no time for a pattern after the dark time of %.0f us",
              frameRate,
              dark * 1e6));
    }
    this.pixels = pixels;
    this.size = size;
    gap = new Span(dark, timing.fall());
    pattern = new Span(period - dark, timing.rise());
    refractory = seconds(timing.refractory());
    double share =
        timing.readout().isZero()
            ? 1
            : (period - seconds(timing.latency())) / seconds(timing.readout());
    rowsRead = (int) (Math.clamp(share, 0, 1) * size.height() + 1e-6);
    signals = new double[size.pixels()];
    references = new double[signals.length];
    blind = new double[signals.length];
    firstSpikes = new double[size.height()];
  }

  private static double seconds(Duration time) {
    return time.toNanos() / 1e9;
  }

  /** The next frame's spikes. A {@code thresholdLight} of 0 leaves the references unlocked. */
  BitFrame frame(Floats light, double thresholdLight) {
    BitFrame spikes = BitFrame.dark(size);
    Arrays.fill(firstSpikes, NEVER);
    for (int i = 0; i < signals.length; i++) {
      double intensity = Math.max(0, light.get(i));
      double time =
          thresholdLight > 0 ? fireLocked(i, intensity, thresholdLight) : fireFreely(i, intensity);
      if (time < NEVER) {
        spikes.turnOn(i);
        firstSpikes[i / size.width()] = Math.min(firstSpikes[i / size.width()], time);
      }
    }
    dropLateRows(spikes);
    return spikes;
  }

  /** The time of the pixel's spike, with its reference held at the threshold light. */
  private double fireLocked(int pixel, double intensity, double thresholdLight) {
    double threshold = (thresholdLight + DARK) * pixels.step(pixel) - DARK;
    double start = gap.signalAtEnd(signals[pixel], 0);
    double awake = Math.max(0, blind[pixel] - gap.length);
    signals[pixel] = pattern.signalAtEnd(start, intensity);
    double time = NEVER;
    if (awake < pattern.length && pattern.signalAt(awake, start, intensity) > threshold) {
      time = awake;
    } else if (awake < pattern.length && signals[pixel] > threshold) {
      time = pattern.timeOf(threshold, start, intensity);
    }
    blind[pixel] = (time < NEVER ? time + refractory : awake) - pattern.length;
    return time;
  }

  private double fireFreely(int pixel, double intensity) {
    if (pixels.step(pixel) <= 1) {
      return 0;
    }
    follow(pixel, gap, 0);
    return follow(pixel, pattern, intensity);
  }

  /**
   * Takes a pixel through a span, event by event, and returns the time of its first ON event. As it
   * wakes from each, its signal becomes its reference.
   */
  private double follow(int pixel, Span span, double target) {
    double start = signals[pixel];
    double end = span.signalAtEnd(start, target);
    boolean rising = target > start;
    double step = rising ? pixels.step(pixel) : 1 / pixels.step(pixel);
    double first = NEVER;
    double awake = blind[pixel];
    while (awake < span.length) {
      if (awake > 0) {
        references[pixel] = span.signalAt(awake, start, target);
      }
      double crossing = (references[pixel] + DARK) * step - DARK;
      if (rising ? end <= crossing : end >= crossing) {
        break;
      }
      double time = crossing > start == rising ? span.timeOf(crossing, start, target) : 0;
      first = rising ? Math.min(first, time) : first;
      awake = Math.max(awake, time) + refractory;
    }
    signals[pixel] = end;
    blind[pixel] = Math.max(0, awake - span.length);
    return first;
  }

  private void dropLateRows(BitFrame spikes) {
    if (rowsRead == size.height()) {
      return;
    }
    IntStream.range(0, size.height())
        .boxed()
        .sorted(Comparator.comparingDouble(row -> firstSpikes[row]))
        .skip(rowsRead)
        .forEach(
            row -> {
              for (int i = row * size.width(); i < (row + 1) * size.width(); i++) {
                spikes.words()[i >>> 6] &= ~(1L << i);
              }
            });
  }
}
