package org.lightloop.compute.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import org.lightloop.api.data.Floats;

/** Element-by-element arithmetic on runs of equal length. A target may be one of the sources. */
public final class Elements {
  private Elements() {}

  /** {@code to = x * scale + offset}. */
  public static void affine(Floats x, float scale, float offset, Floats to) {
    try (Pins pins = new Pins()) {
      int n = to.length();
      long xAt = pins.address(x, n);
      long toAt = pins.address(to, n);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        Lanes.store(Lanes.load(xAt, i, n).mul(scale).add(offset), toAt, i, n);
      }
    }
  }

  /** {@code to += x * scale}. */
  public static void addScaled(Floats x, float scale, Floats to) {
    try (Pins pins = new Pins()) {
      int n = to.length();
      long xAt = pins.address(x, n);
      long toAt = pins.address(to, n);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        Lanes.addTo(Lanes.load(xAt, i, n).mul(scale), toAt, i, n);
      }
    }
  }

  /** {@code to = x * y}. */
  public static void multiply(Floats x, Floats y, Floats to) {
    try (Pins pins = new Pins()) {
      int n = to.length();
      long xAt = pins.address(x, n);
      long yAt = pins.address(y, n);
      long toAt = pins.address(to, n);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        Lanes.store(Lanes.load(xAt, i, n).mul(Lanes.load(yAt, i, n)), toAt, i, n);
      }
    }
  }

  /** {@code to = exp(x)}. */
  public static void exp(Floats x, Floats to) {
    try (Pins pins = new Pins()) {
      int n = to.length();
      long xAt = pins.address(x, n);
      long toAt = pins.address(to, n);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        Lanes.store(Lanes.exp(Lanes.load(xAt, i, n)), toAt, i, n);
      }
    }
  }

  /** {@code to = 1 / (1 + exp(-x))}, kept above 1e-13 so that products of it stay normal. */
  public static void sigmoid(Floats x, Floats to) {
    try (Pins pins = new Pins()) {
      int n = to.length();
      long xAt = pins.address(x, n);
      long toAt = pins.address(to, n);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        Lanes.store(Lanes.sigmoid(Lanes.load(xAt, i, n).max(-30f)), toAt, i, n);
      }
    }
  }

  /** {@code to = max(x, 0)}. */
  public static void rectify(Floats x, Floats to) {
    try (Pins pins = new Pins()) {
      int n = to.length();
      long xAt = pins.address(x, n);
      long toAt = pins.address(to, n);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        FloatVector value = Lanes.load(xAt, i, n);
        Lanes.store(value.blend(0, value.lt(0)), toAt, i, n);
      }
    }
  }

  /** {@code to += x} wherever {@code gate} is above zero. */
  public static void addWherePositive(Floats x, Floats gate, Floats to) {
    try (Pins pins = new Pins()) {
      int n = to.length();
      long xAt = pins.address(x, n);
      long gateAt = pins.address(gate, n);
      long toAt = pins.address(to, n);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        VectorMask<Float> open = Lanes.all(0).lt(Lanes.load(gateAt, i, n));
        Lanes.addTo(Lanes.all(0).blend(Lanes.load(xAt, i, n), open), toAt, i, n);
      }
    }
  }

  /** {@code to} is 1 where {@code x} is above {@code level}, and 0 elsewhere. */
  public static void step(Floats x, float level, Floats to) {
    try (Pins pins = new Pins()) {
      int n = to.length();
      long xAt = pins.address(x, n);
      long toAt = pins.address(to, n);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        Lanes.store(Lanes.all(0).blend(1, Lanes.all(level).lt(Lanes.load(xAt, i, n))), toAt, i, n);
      }
    }
  }

  /** The sum of {@code x * y}. */
  public static float dot(Floats x, Floats y) {
    try (Pins pins = new Pins()) {
      int n = x.length();
      long xAt = pins.address(x, n);
      long yAt = pins.address(y, n);
      FloatVector sum = Lanes.all(0);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        sum = Lanes.load(xAt, i, n).fma(Lanes.load(yAt, i, n), sum);
      }
      return Lanes.sum(sum);
    }
  }

  public static float sum(Floats x) {
    try (Pins pins = new Pins()) {
      int n = x.length();
      long xAt = pins.address(x, n);
      FloatVector sum = Lanes.all(0);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        sum = sum.add(Lanes.load(xAt, i, n));
      }
      return Lanes.sum(sum);
    }
  }
}
