package org.lightloop.compute.kernel;

import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;

/**
 * Pixel-by-pixel optics. A complex array is its real plane followed by its imaginary plane, and its
 * gradient is the gradients of those planes.
 */
public final class Fields {
  private Fields() {}

  /** Rounds phases to the nearest of {@code levels} steps of a full turn, without wrapping. */
  public static void quantise(Floats radians, int levels, Floats to) {
    try (Pins pins = new Pins()) {
      int n = radians.length();
      long fromAt = pins.address(radians, n);
      long toAt = pins.address(to, n);
      float step = (float) (Math.TAU / levels);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        Lanes.store(Lanes.round(Lanes.load(fromAt, i, n).mul(1 / step)).mul(step), toAt, i, n);
      }
    }
  }

  /** {@code to = exp(i radians)}. */
  public static void phasor(Floats radians, Floats to) {
    try (Pins pins = new Pins()) {
      int n = radians.length();
      long fromAt = pins.address(radians, n);
      long re = pins.address(to, 2 * n);
      long im = re + (long) n * Float.BYTES;
      for (int i = 0; i < n; i += Lanes.COUNT) {
        FloatVector turns = Lanes.load(fromAt, i, n).mul((float) (1 / Math.TAU));
        Lanes.store(Lanes.sinTurns(turns.add(0.25f)), re, i, n);
        Lanes.store(Lanes.sinTurns(turns), im, i, n);
      }
    }
  }

  /** Adds the gradient of a field's phase, given that of the field. */
  public static void addPhaseGradient(Floats field, Floats fieldGradient, Floats to) {
    try (Pins pins = new Pins()) {
      int n = to.length();
      long plane = (long) n * Float.BYTES;
      long u = pins.address(field, 2 * n);
      long g = pins.address(fieldGradient, 2 * n);
      long toAt = pins.address(to, n);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        FloatVector turning = Lanes.load(u, i, n).mul(Lanes.load(g + plane, i, n));
        Lanes.addTo(turning.sub(Lanes.load(u + plane, i, n).mul(Lanes.load(g, i, n))), toAt, i, n);
      }
    }
  }

  /** {@code to = scale * real * field}, where {@code to} may be the field. */
  public static void modulate(Floats real, float scale, Floats field, Floats to) {
    try (Pins pins = new Pins()) {
      int n = real.length();
      long plane = (long) n * Float.BYTES;
      long x = pins.address(real, n);
      long u = pins.address(field, 2 * n);
      long toAt = pins.address(to, 2 * n);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        FloatVector amplitude = Lanes.load(x, i, n).mul(scale);
        Lanes.store(Lanes.load(u, i, n).mul(amplitude), toAt, i, n);
        Lanes.store(Lanes.load(u + plane, i, n).mul(amplitude), toAt + plane, i, n);
      }
    }
  }

  /** {@code to += scale * real * field}. */
  public static void addModulated(Floats real, float scale, Floats field, Floats to) {
    try (Pins pins = new Pins()) {
      int n = real.length();
      long plane = (long) n * Float.BYTES;
      long x = pins.address(real, n);
      long u = pins.address(field, 2 * n);
      long toAt = pins.address(to, 2 * n);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        FloatVector amplitude = Lanes.load(x, i, n).mul(scale);
        Lanes.addTo(Lanes.load(u, i, n).mul(amplitude), toAt, i, n);
        Lanes.addTo(Lanes.load(u + plane, i, n).mul(amplitude), toAt + plane, i, n);
      }
    }
  }

  /** {@code to = Re(conj(a) b)}; with one field twice, its intensity. */
  public static void overlap(Floats a, Floats b, Floats to) {
    try (Pins pins = new Pins()) {
      int n = to.length();
      long aAt = pins.address(a, 2 * n);
      long bAt = pins.address(b, 2 * n);
      long toAt = pins.address(to, n);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        Lanes.store(Lanes.overlap(aAt, bAt, i, n), toAt, i, n);
      }
    }
  }

  /** {@code to += Re(conj(a) b)}. */
  public static void addOverlap(Floats a, Floats b, Floats to) {
    try (Pins pins = new Pins()) {
      int n = to.length();
      long aAt = pins.address(a, 2 * n);
      long bAt = pins.address(b, 2 * n);
      long toAt = pins.address(to, n);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        Lanes.addTo(Lanes.overlap(aAt, bAt, i, n), toAt, i, n);
      }
    }
  }
}
