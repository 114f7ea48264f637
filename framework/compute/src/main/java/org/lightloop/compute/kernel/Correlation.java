package org.lightloop.compute.kernel;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;

/**
 * The arithmetic of a convolution layer on one sample: square odd kernels, stride 1, zero padding
 * that keeps the size. Each padded plane is treated as one long row, so narrow planes fill the
 * lanes.
 */
public final class Correlation {
  /** The block of sums kept in registers; twelve fit AVX2's sixteen. */
  private static final int PLANES = 4;

  private static final int VECTORS = 3;

  private final int inputs;
  private final int outputs;
  private final int height;
  private final int width;
  private final int reach;
  private final int pitch;

  /** The positions computed for one plane: its padded rows, rounded up to whole blocks. */
  private final int positions;

  private final int planeFloats;

  /** The byte offset of each tap of each input plane. */
  private final int[] taps;

  public Correlation(int inputs, int outputs, Size size, int kernel) {
    if (kernel % 2 == 0) {
      throw new IllegalArgumentException("a kernel's side must be odd, not " + kernel);
    }
    this.inputs = inputs;
    this.outputs = outputs;
    height = size.height();
    width = size.width();
    reach = kernel / 2;
    pitch = width + reach;
    positions = roundUp(height * pitch, VECTORS * Lanes.COUNT);
    planeFloats = roundUp(positions + 2 * reach * (pitch + 1), Lanes.COUNT);
    taps = new int[inputs * kernel * kernel];
    Arrays.setAll(
        taps,
        k ->
            (k / (kernel * kernel) * planeFloats + k / kernel % kernel * pitch + k % kernel)
                * Float.BYTES);
  }

  /** Weights of shape [outputs, inputs, kernel, kernel], in the order that {@link #add} reads. */
  public float[] pack(Floats weights) {
    return pack(weights, (output, tap) -> output * taps.length + tap);
  }

  /** The same for the adjoint of a layer whose weights are [inputs, outputs, kernel, kernel]. */
  public float[] packAdjoint(Floats weights) {
    int area = taps.length / inputs;
    return pack(
        weights, (output, tap) -> (tap / area * outputs + output) * area + area - 1 - tap % area);
  }

  private float[] pack(Floats weights, IntBinaryOperator index) {
    weights.requireLength(outputs * taps.length);
    float[] packed = new float[roundUp(outputs, PLANES) * taps.length];
    for (int output = 0; output < outputs; output++) {
      for (int tap = 0; tap < taps.length; tap++) {
        packed[(output / PLANES * taps.length + tap) * PLANES + output % PLANES] =
            weights.get(index.applyAsInt(output, tap));
      }
    }
    return packed;
  }

  /** Adds the correlation of {@code input} with packed weights to {@code output}. */
  public void add(Floats input, float[] packed, Floats output) {
    long to = Lanes.address(output, outputs * height * width);
    long padded = pad(input, inputs, Scratch.floats((long) (inputs + PLANES) * planeFloats), 0);
    long sums = padded + bytes(inputs * planeFloats);
    for (int first = 0; first < outputs; first += PLANES) {
      for (int at = 0; at < positions; at += VECTORS * Lanes.COUNT) {
        sumTaps(padded + bytes(at), packed, first * taps.length, sums + bytes(at));
      }
      for (int plane = first; plane < Math.min(first + PLANES, outputs); plane++) {
        addRows(
            sums + bytes((plane - first) * planeFloats),
            pitch,
            to + bytes(plane * height * width),
            width);
      }
    }
  }

  /** Adds one sample's part of the weights' gradient. */
  public void addWeightGradient(Floats input, Floats outputGradient, Floats weightGradient) {
    weightGradient.requireLength(outputs * taps.length);
    Floats scratch = Scratch.floats((long) (inputs + roundUp(outputs, PLANES)) * planeFloats);
    long padded = pad(input, inputs, scratch, 0);
    long gradient = pad(outputGradient, outputs, scratch, inputs) + bytes(reach * (pitch + 1));
    float[] dots = new float[PLANES * VECTORS];
    for (int first = 0; first < outputs; first += PLANES) {
      for (int tap = 0; tap < taps.length; tap += VECTORS) {
        sumPositions(padded, tap, gradient + bytes(first * planeFloats), dots);
        for (int plane = first; plane < Math.min(first + PLANES, outputs); plane++) {
          for (int k = tap; k < Math.min(tap + VECTORS, taps.length); k++) {
            weightGradient.add(plane * taps.length + k, dots[(plane - first) * VECTORS + k - tap]);
          }
        }
      }
    }
  }

  private long pad(Floats planes, int count, Floats scratch, int firstPlane) {
    long from = Lanes.address(planes, count * height * width);
    Floats padded = scratch.slice(firstPlane * planeFloats, count * planeFloats);
    padded.clear();
    long to = padded.memory().address();
    for (int plane = 0; plane < count; plane++) {
      addRows(
          from + bytes(plane * height * width),
          width,
          to + bytes(plane * planeFloats + reach * (pitch + 1)),
          pitch);
    }
    return to;
  }

  private void addRows(long from, int fromPitch, long to, int toPitch) {
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x += Lanes.COUNT) {
        Lanes.addTo(
            Lanes.load(from + bytes(y * fromPitch), x, width), to + bytes(y * toPitch), x, width);
      }
    }
  }

  private void sumTaps(long from, float[] packed, int firstWeight, long to) {
    FloatVector a0 = Lanes.all(0), a1 = a0, a2 = a0, b0 = a0, b1 = a0, b2 = a0;
    FloatVector c0 = a0, c1 = a0, c2 = a0, d0 = a0, d1 = a0, d2 = a0;
    for (int tap = 0; tap < taps.length; tap++) {
      long at = from + taps[tap];
      FloatVector x0 = Lanes.load(at);
      FloatVector x1 = Lanes.load(at + Lanes.BYTES);
      FloatVector x2 = Lanes.load(at + 2L * Lanes.BYTES);
      FloatVector w = Lanes.all(packed[firstWeight + PLANES * tap]);
      a0 = x0.fma(w, a0);
      a1 = x1.fma(w, a1);
      a2 = x2.fma(w, a2);
      w = Lanes.all(packed[firstWeight + PLANES * tap + 1]);
      b0 = x0.fma(w, b0);
      b1 = x1.fma(w, b1);
      b2 = x2.fma(w, b2);
      w = Lanes.all(packed[firstWeight + PLANES * tap + 2]);
      c0 = x0.fma(w, c0);
      c1 = x1.fma(w, c1);
      c2 = x2.fma(w, c2);
      w = Lanes.all(packed[firstWeight + PLANES * tap + 3]);
      d0 = x0.fma(w, d0);
      d1 = x1.fma(w, d1);
      d2 = x2.fma(w, d2);
    }
    Lanes.storeThree(a0, a1, a2, to);
    Lanes.storeThree(b0, b1, b2, to + bytes(planeFloats));
    Lanes.storeThree(c0, c1, c2, to + bytes(2 * planeFloats));
    Lanes.storeThree(d0, d1, d2, to + bytes(3 * planeFloats));
  }

  private void sumPositions(long padded, int tap, long gradient, float[] dots) {
    long first = padded + taps[tap];
    long second = padded + taps[Math.min(tap + 1, taps.length - 1)];
    long third = padded + taps[Math.min(tap + 2, taps.length - 1)];
    long plane = bytes(planeFloats);
    FloatVector a0 = Lanes.all(0), a1 = a0, a2 = a0, b0 = a0, b1 = a0, b2 = a0;
    FloatVector c0 = a0, c1 = a0, c2 = a0, d0 = a0, d1 = a0, d2 = a0;
    for (int position = 0; position < positions; position += Lanes.COUNT) {
      long at = bytes(position);
      FloatVector x0 = Lanes.load(first + at);
      FloatVector x1 = Lanes.load(second + at);
      FloatVector x2 = Lanes.load(third + at);
      FloatVector g = Lanes.load(gradient + at);
      a0 = x0.fma(g, a0);
      a1 = x1.fma(g, a1);
      a2 = x2.fma(g, a2);
      g = Lanes.load(gradient + plane + at);
      b0 = x0.fma(g, b0);
      b1 = x1.fma(g, b1);
      b2 = x2.fma(g, b2);
      g = Lanes.load(gradient + 2 * plane + at);
      c0 = x0.fma(g, c0);
      c1 = x1.fma(g, c1);
      c2 = x2.fma(g, c2);
      g = Lanes.load(gradient + 3 * plane + at);
      d0 = x0.fma(g, d0);
      d1 = x1.fma(g, d1);
      d2 = x2.fma(g, d2);
    }
    Lanes.sumThree(a0, a1, a2, dots, 0);
    Lanes.sumThree(b0, b1, b2, dots, VECTORS);
    Lanes.sumThree(c0, c1, c2, dots, 2 * VECTORS);
    Lanes.sumThree(d0, d1, d2, dots, 3 * VECTORS);
  }

  private static long bytes(int floats) {
    return (long) floats * Float.BYTES;
  }

  private static int roundUp(int value, int multiple) {
    return Math.ceilDiv(value, multiple) * multiple;
  }
}
