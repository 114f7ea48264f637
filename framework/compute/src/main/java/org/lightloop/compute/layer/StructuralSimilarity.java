package org.lightloop.compute.layer;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.lightloop.api.data.Floats;

/**
 * The SSIM index of two pictures with values from 0 to 1 (Wang, Bovik, Sheikh and Simoncelli,
 * 2004): the mean of (2 mx my + C1)(2 sxy + C2) / ((mx^2 + my^2 + C1)(sxx + syy + C2)) over every
 * place where an 11 by 11 Gaussian window with sigma 1.5 fits. Smaller pictures crop the window.
 */
public final class StructuralSimilarity {
  private static final int WINDOW = 11;
  private static final double SIGMA = 1.5;
  private static final double C1 = 0.01 * 0.01;
  private static final double C2 = 0.03 * 0.03;

  private final double[] x;
  private final double[] y;
  private final int width;
  private final double[] across;
  private final double[] down;

  // The index's derivatives by each window's means of x, x^2 and xy.
  private final double[] byMean;
  private final double[] bySquare;
  private final double[] byProduct;
  private final double index;

  public StructuralSimilarity(float[] picture, float[] reference, int width) {
    if (picture.length != reference.length || picture.length % width != 0) {
      throw new IllegalArgumentException("the pictures differ in size");
    }
    this.width = width;
    x = each(picture.length, at -> picture[at]);
    y = each(picture.length, at -> reference[at]);
    across = window(width);
    down = window(picture.length / width);
    double[] mx = means(x);
    double[] my = means(y);
    double[] squares = means(each(x.length, at -> x[at] * x[at] + y[at] * y[at]));
    double[] products = means(each(x.length, at -> x[at] * y[at]));
    byMean = new double[mx.length];
    bySquare = new double[mx.length];
    byProduct = new double[mx.length];
    int places = (width - across.length + 1) * (x.length / width - down.length + 1);
    double sum = 0;
    for (int at = 0; at < mx.length; at++) {
      if (at % width + across.length <= width) {
        double light = mx[at] * mx[at] + my[at] * my[at];
        double luminance = (2 * mx[at] * my[at] + C1) / (light + C1);
        double spread = squares[at] - light + C2;
        double structure = (2 * (products[at] - mx[at] * my[at]) + C2) / spread;
        sum += luminance * structure;
        bySquare[at] = -luminance * structure / spread / places;
        byProduct[at] = 2 * luminance / spread / places;
        byMean[at] =
            2 * structure * (my[at] - luminance * mx[at]) / (light + C1) / places
                - 2 * mx[at] * bySquare[at]
                - my[at] * byProduct[at];
      }
    }
    index = sum / places;
  }

  public double index() {
    return index;
  }

  /** Adds {@code weight} times the index's gradient by the first picture. */
  void addGradient(double weight, Floats to) {
    double[] mean = scattered(byMean);
    double[] square = scattered(bySquare);
    double[] product = scattered(byProduct);
    for (int at = 0; at < x.length; at++) {
      to.add(at, (float) (weight * (mean[at] + 2 * x[at] * square[at] + y[at] * product[at])));
    }
  }

  private static double[] window(int side) {
    int taps = Math.min(WINDOW, side);
    double[] bell =
        each(
            taps,
            tap -> StrictMath.exp(-Math.powExact(2 * tap - taps + 1, 2) / (8 * SIGMA * SIGMA)));
    double total = Arrays.stream(bell).sum();
    return each(taps, tap -> bell[tap] / total);
  }

  /** Window means by the window's first pixel. Those that wrap round a row's end go unused. */
  private double[] means(double[] values) {
    return gather(gather(values, down, width), across, 1);
  }

  private double[] scattered(double[] slopes) {
    return scatter(scatter(slopes, across, 1), down, width);
  }

  private static double[] gather(double[] from, double[] taps, int stride) {
    double[] to = new double[from.length - (taps.length - 1) * stride];
    for (int tap = 0; tap < taps.length; tap++) {
      for (int at = 0, offset = tap * stride; at < to.length; at++) {
        to[at] += taps[tap] * from[at + offset];
      }
    }
    return to;
  }

  /** The transpose of {@link #gather}. */
  private static double[] scatter(double[] from, double[] taps, int stride) {
    double[] to = new double[from.length + (taps.length - 1) * stride];
    for (int tap = 0; tap < taps.length; tap++) {
      for (int at = 0, offset = tap * stride; at < from.length; at++) {
        to[at + offset] += taps[tap] * from[at];
      }
    }
    return to;
  }

  private static double[] each(int length, IntToDoubleFunction valueAt) {
    double[] values = new double[length];
    Arrays.setAll(values, valueAt);
    return values;
  }
}
