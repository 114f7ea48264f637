package org.lightloop.compute.kernel;

import static org.lightloop.compute.kernel.Addresses.bytes;

import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;

/** A weighted sum of each pixel's channels, which lie last: a 1 x 1 convolution with one output. */
public record Projection(Lattice lattice, int channels) {
  public void apply(Floats input, Floats weights, float bias, Floats output) {
    try (Pins pins = new Pins()) {
      long x = pins.address(input, lattice, channels);
      long w = pins.address(weights, channels);
      long y = pins.address(output, lattice, 1);
      Cores.forEach(
          lattice.rows(),
          row ->
              projectRow(
                  x + lattice.rowOffset(row, channels), w, bias, y + lattice.rowOffset(row, 1)));
    }
  }

  /** Writes the input's gradient. */
  public void inputGradient(Floats gradient, Floats weights, Floats inputGradient) {
    try (Pins pins = new Pins()) {
      long g = pins.address(gradient, lattice, 1);
      long w = pins.address(weights, channels);
      long to = pins.address(inputGradient, lattice, channels);
      Cores.forEach(
          lattice.rows(),
          row ->
              spreadRow(g + lattice.rowOffset(row, 1), w, to + lattice.rowOffset(row, channels)));
    }
  }

  /** Adds to the weights' gradient. */
  public void addWeightGradient(Floats input, Floats gradient, Floats weightGradient) {
    try (Pins pins = new Pins()) {
      long x = pins.address(input, lattice, channels);
      long g = pins.address(gradient, lattice, 1);
      float[][] sums = new float[Cores.parts(lattice.rows())][Addresses.padded(channels)];
      Cores.forEachInPart(
          lattice.rows(),
          (row, part) ->
              sumRow(
                  x + lattice.rowOffset(row, channels), g + lattice.rowOffset(row, 1), sums[part]));
      for (float[] sum : sums) {
        for (int c = 0; c < channels; c++) {
          weightGradient.add(c, sum[c]);
        }
      }
    }
  }

  private void projectRow(long from, long weights, float bias, long to) {
    int n = channels;
    int last = lattice.width() - 1;
    float[] sums = new float[last + 3];
    for (int x = 0; x <= last; x += 3) {
      FloatVector a = Lanes.all(0), b = a, c = a;
      for (int i = 0; i < n; i += Lanes.COUNT) {
        FloatVector w = Lanes.load(weights, i, n);
        a = Lanes.load(from + x * bytes(n), i, n).fma(w, a);
        b = Lanes.load(from + Math.min(x + 1, last) * bytes(n), i, n).fma(w, b);
        c = Lanes.load(from + Math.min(x + 2, last) * bytes(n), i, n).fma(w, c);
      }
      Lanes.sumThree(a, b, c, sums, x);
    }
    for (int x = 0; x <= last; x++) {
      Addresses.set(to + bytes(x), sums[x] + bias);
    }
  }

  private void spreadRow(long gradient, long weights, long to) {
    int n = channels;
    for (int i = 0; i < n; i += Lanes.COUNT) {
      FloatVector w = Lanes.load(weights, i, n);
      for (int x = 0; x < lattice.width(); x++) {
        Lanes.store(w.mul(Lanes.broadcast(gradient + bytes(x))), to + x * bytes(n), i, n);
      }
    }
  }

  private void sumRow(long from, long gradient, float[] sums) {
    int n = channels;
    for (int i = 0; i < n; i += Lanes.COUNT) {
      FloatVector sum = Lanes.all(0);
      for (int x = 0; x < lattice.width(); x++) {
        sum = Lanes.load(from + x * bytes(n), i, n).fma(Lanes.broadcast(gradient + bytes(x)), sum);
      }
      sum.add(Lanes.load(sums, i)).intoArray(sums, i);
    }
  }
}
