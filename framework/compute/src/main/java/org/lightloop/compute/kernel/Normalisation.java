package org.lightloop.compute.kernel;

import static org.lightloop.compute.kernel.Addresses.bytes;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;

/**
 * The passes of batch normalisation over values whose channels take turns. Each channel's numbers
 * are repeated to a period of whole vectors, so any count of channels fills the lanes.
 */
public final class Normalisation {
  private static final int LEAST_PERIOD = 512;

  /** Sums move from floats to doubles after this many periods. */
  private static final int PERIODS_PER_SUM = 256;

  private final Floats input;
  private final int channels;
  private final int run;
  private final int period;

  /** Two numbers for each channel. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Pair(double[] first, double[] second) {}

  /** The map x to activation((x - mean) scale + shift), with an entry for each channel. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Affine(double[] mean, double[] scale, double[] shift, Activation activation) {}

  /** Works on {@code length} floats from a byte offset, and may add to two periods of sums. */
  private interface Pass {
    void run(long offset, int length, long sums);
  }

  /** {@code run} values of one channel lie together: 1 if the channels are last, else a plane. */
  public Normalisation(Floats input, int channels, int run) {
    this.input = input;
    this.channels = channels;
    this.run = run;
    int turn = channels * run;
    int least = turn / Math.min(Integer.lowestOneBit(turn), Lanes.COUNT) * Lanes.COUNT;
    period = Math.ceilDiv(LEAST_PERIOD, least) * least;
  }

  /** Each channel's mean and variance. */
  public Pair moments() {
    try (Pins pins = new Pins()) {
      // Sums about a typical value, so that a large mean does not swamp the variance.
      double[] pivot = new double[channels];
      int middle = input.length() / (channels * run) / 2 * channels * run + run / 2;
      Arrays.setAll(pivot, c -> input.get(middle + c * run));
      float[] pivots = repeat(pivot);
      long x = pins.address(input, input.length());
      Pair means = means((offset, n, sums) -> addMoments(x + offset, n, pivots, sums));
      for (int c = 0; c < channels; c++) {
        means.second[c] = Math.max(means.second[c] - means.first[c] * means.first[c], 0);
        means.first[c] += pivot[c];
      }
      return means;
    }
  }

  /** Writes the map's values. {@code output} may be the input. */
  public void apply(Affine map, Floats output) {
    try (Pins pins = new Pins()) {
      long x = pins.address(input, input.length());
      long y = pins.address(output, input.length());
      Repeated repeated = new Repeated(map);
      forEachPeriod((offset, n, _) -> repeated.apply(x + offset, y + offset, n));
    }
  }

  /**
   * Multiplies {@code gradient} by the activation's slope.
   *
   * @return each channel's mean of the new gradient, and of its product with x - mean
   */
  public Pair passActivation(Affine map, Floats gradient) {
    try (Pins pins = new Pins()) {
      long x = pins.address(input, input.length());
      long g = pins.address(gradient, input.length());
      Repeated repeated = new Repeated(map);
      return means((offset, n, sums) -> repeated.passActivation(x + offset, g + offset, n, sums));
    }
  }

  /** Writes {@code gradient} times {@code gain}, plus the linear map of the input. */
  public void carryBack(Floats gradient, double[] gain, Affine map, Floats inputGradient) {
    try (Pins pins = new Pins()) {
      long x = pins.address(input, input.length());
      long g = pins.address(gradient, input.length());
      long to = pins.address(inputGradient, input.length());
      float[] gains = repeat(gain);
      Repeated repeated = new Repeated(map);
      forEachPeriod(
          (offset, n, _) -> repeated.carryBack(x + offset, g + offset, gains, to + offset, n));
    }
  }

  private void addMoments(long x, int n, float[] pivots, long sums) {
    for (int i = 0; i < n; i += Lanes.COUNT) {
      FloatVector centred = Lanes.load(x, i, n).sub(Lanes.load(pivots, i));
      Lanes.addTo(centred, sums, i, n);
      Lanes.addTo(centred.mul(centred), sums + bytes(period), i, n);
    }
  }

  private void forEachPeriod(Pass pass) {
    Cores.split(Math.ceilDiv(input.length(), period), (from, to, _) -> visit(pass, from, to, 0));
  }

  private void visit(Pass pass, int from, int to, long sums) {
    for (int index = from; index < to; index++) {
      pass.run(
          bytes((long) index * period), Math.min(period, input.length() - index * period), sums);
    }
  }

  private Pair means(Pass pass) {
    int periods = Math.ceilDiv(input.length(), period);
    double[][] totals = new double[Cores.parts(periods)][2 * period];
    Cores.split(
        periods,
        (from, to, part) -> {
          Floats sums = Scratch.floats(2L * period);
          for (int first = from; first < to; first += PERIODS_PER_SUM) {
            sums.clear();
            visit(pass, first, Math.min(first + PERIODS_PER_SUM, to), sums.memory().address());
            for (int i = 0; i < 2 * period; i++) {
              totals[part][i] += sums.get(i);
            }
          }
        });
    Pair means = new Pair(new double[channels], new double[channels]);
    double share = (double) channels / input.length();
    for (double[] total : totals) {
      for (int start = 0; start < period; start += run) {
        for (int i = start, c = start / run % channels; i < start + run; i++) {
          means.first[c] += share * total[i];
          means.second[c] += share * total[period + i];
        }
      }
    }
    return means;
  }

  private float[] repeat(double[] values) {
    float[] repeated = new float[period];
    for (int c = 0; c < channels; c++) {
      Arrays.fill(repeated, c * run, (c + 1) * run, (float) values[c]);
    }
    for (int start = channels * run; start < period; start += channels * run) {
      System.arraycopy(repeated, 0, repeated, start, channels * run);
    }
    return repeated;
  }

  private final class Repeated {
    private final float[] mean;
    private final float[] scale;
    private final float[] shift;
    private final Activation activation;

    Repeated(Affine map) {
      mean = repeat(map.mean);
      scale = repeat(map.scale);
      shift = repeat(map.shift);
      activation = map.activation;
    }

    void apply(long x, long y, int n) {
      for (int i = 0; i < n; i += Lanes.COUNT) {
        FloatVector z =
            Lanes.load(x, i, n)
                .sub(Lanes.load(mean, i))
                .fma(Lanes.load(scale, i), Lanes.load(shift, i));
        if (activation == Activation.SILU) {
          z = z.mul(Lanes.sigmoid(z));
        } else if (activation == Activation.RELU) {
          z = z.blend(0, z.lt(0));
        }
        Lanes.store(z, y, i, n);
      }
    }

    void passActivation(long x, long gradient, int n, long sums) {
      for (int i = 0; i < n; i += Lanes.COUNT) {
        FloatVector centred = Lanes.load(x, i, n).sub(Lanes.load(mean, i));
        FloatVector z = centred.fma(Lanes.load(scale, i), Lanes.load(shift, i));
        FloatVector g = Lanes.load(gradient, i, n);
        if (activation == Activation.SILU) {
          FloatVector s = Lanes.sigmoid(z);
          g = g.mul(s.mul(z).fma(Lanes.all(1).sub(s), s));
        } else if (activation == Activation.RELU) {
          g = Lanes.all(0).blend(g, Lanes.all(0).lt(z));
        }
        Lanes.store(g, gradient, i, n);
        Lanes.addTo(g, sums, i, n);
        Lanes.addTo(g.mul(centred), sums + bytes(period), i, n);
      }
    }

    void carryBack(long x, long gradient, float[] gains, long to, int n) {
      for (int i = 0; i < n; i += Lanes.COUNT) {
        FloatVector z =
            Lanes.load(x, i, n)
                .sub(Lanes.load(mean, i))
                .fma(Lanes.load(scale, i), Lanes.load(shift, i));
        Lanes.store(Lanes.load(gradient, i, n).fma(Lanes.load(gains, i), z), to, i, n);
      }
    }
  }
}
