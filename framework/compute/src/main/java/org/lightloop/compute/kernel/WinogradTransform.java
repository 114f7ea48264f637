package org.lightloop.compute.kernel;

import static org.lightloop.compute.kernel.Lanes.all;
import static org.lightloop.compute.kernel.Lanes.load;
import static org.lightloop.compute.kernel.Lanes.store;

import jdk.incubator.vector.FloatVector;

/**
 * The one-dimensional transforms of Winograd's F(4, 3), y = At ((G g) * (Bt d)), which evaluates at
 * 0, 1, -1, 2, -2 and infinity. Each maps a line of vectors to another.
 */
enum WinogradTransform {
  /** Bt: six inputs to six points. */
  INPUT {
    @Override
    void apply(long from, long fromStep, long fromNext, long to, long toStep, long toNext, int n) {
      long s = fromStep & Addresses.OFFSET;
      long t = toStep & Addresses.OFFSET;
      for (int line = 0; line < n; line++, from += fromNext, to += toNext) {
        long in = Lanes.plausible(from);
        long out = Lanes.plausible(to);
        FloatVector d1 = load(in + s), d2 = load(in + 2 * s);
        FloatVector d3 = load(in + 3 * s), d4 = load(in + 4 * s);
        FloatVector evenTwo = d4.sub(d2), oddTwo = d3.sub(d1);
        FloatVector evenOne = d2.fma(all(-4), d4), oddOne = d1.fma(all(-4), d3);
        FloatVector first = load(in).sub(d2).fma(all(4), evenTwo);
        FloatVector last = oddTwo.fma(all(-4), load(in + 5 * s).sub(d3));
        store(first, out);
        store(evenOne.add(oddOne), out + t);
        store(evenOne.sub(oddOne), out + 2 * t);
        store(oddTwo.fma(all(2), evenTwo), out + 3 * t);
        store(oddTwo.fma(all(-2), evenTwo), out + 4 * t);
        store(last, out + 5 * t);
      }
    }
  },

  /** At: six points to four outputs, stored in order. */
  OUTPUT {
    @Override
    void apply(long from, long fromStep, long fromNext, long to, long toStep, long toNext, int n) {
      long s = fromStep & Addresses.OFFSET;
      long t = toStep & Addresses.OFFSET;
      for (int line = 0; line < n; line++, from += fromNext, to += toNext) {
        long in = Lanes.plausible(from);
        long out = Lanes.plausible(to);
        FloatVector m1 = load(in + s), m2 = load(in + 2 * s);
        FloatVector m3 = load(in + 3 * s), m4 = load(in + 4 * s);
        FloatVector evenOne = m1.add(m2), oddOne = m1.sub(m2);
        FloatVector evenTwo = m3.add(m4), oddTwo = m3.sub(m4);
        FloatVector last = oddTwo.fma(all(8), oddOne).add(load(in + 5 * s));
        store(load(in).add(evenOne).add(evenTwo), out);
        store(oddTwo.fma(all(2), oddOne), out + t);
        store(evenTwo.fma(all(4), evenOne), out + 2 * t);
        store(last, out + 3 * t);
      }
    }
  },

  /** A: the gradient of four outputs to six points. */
  GRADIENT {
    @Override
    void apply(long from, long fromStep, long fromNext, long to, long toStep, long toNext, int n) {
      long s = fromStep & Addresses.OFFSET;
      long t = toStep & Addresses.OFFSET;
      for (int line = 0; line < n; line++, from += fromNext, to += toNext) {
        long in = Lanes.plausible(from);
        long out = Lanes.plausible(to);
        FloatVector y0 = load(in), y1 = load(in + s), y2 = load(in + 2 * s), y3 = load(in + 3 * s);
        FloatVector evenOne = y0.add(y2), oddOne = y1.add(y3);
        FloatVector evenTwo = y2.fma(all(4), y0), oddTwo = y3.fma(all(4), y1);
        store(y0, out);
        store(evenOne.add(oddOne), out + t);
        store(evenOne.sub(oddOne), out + 2 * t);
        store(oddTwo.fma(all(2), evenTwo), out + 3 * t);
        store(oddTwo.fma(all(-2), evenTwo), out + 4 * t);
        store(y3, out + 5 * t);
      }
    }
  },

  /** G: three weights to six points. */
  WEIGHTS {
    @Override
    void apply(long from, long fromStep, long fromNext, long to, long toStep, long toNext, int n) {
      for (int line = 0; line < n; line++, from += fromNext, to += toNext) {
        FloatVector g0 = load(from), g1 = load(from + fromStep), g2 = load(from + 2 * fromStep);
        FloatVector evenOne = g0.add(g2).mul(-1 / 6f);
        FloatVector evenTwo = g2.fma(all(4), g0).mul(1 / 24f);
        store(g0.mul(0.25f), to);
        store(g1.fma(all(-1 / 6f), evenOne), to + toStep);
        store(g1.fma(all(1 / 6f), evenOne), to + 2 * toStep);
        store(g1.fma(all(1 / 12f), evenTwo), to + 3 * toStep);
        store(g1.fma(all(-1 / 12f), evenTwo), to + 4 * toStep);
        store(g2, to + 5 * toStep);
      }
    }
  },

  /** Gt: six points to the gradient of three weights. */
  WEIGHT_GRADIENT {
    @Override
    void apply(long from, long fromStep, long fromNext, long to, long toStep, long toNext, int n) {
      for (int line = 0; line < n; line++, from += fromNext, to += toNext) {
        FloatVector u1 = load(from + fromStep), u2 = load(from + 2 * fromStep);
        FloatVector u3 = load(from + 3 * fromStep), u4 = load(from + 4 * fromStep);
        FloatVector evenOne = u1.add(u2).mul(-1 / 6f), evenTwo = u3.add(u4);
        store(load(from).fma(all(0.25f), evenTwo.fma(all(1 / 24f), evenOne)), to);
        store(u2.sub(u1).fma(all(1 / 6f), u3.sub(u4).mul(1 / 12f)), to + toStep);
        store(evenTwo.fma(all(1 / 6f), evenOne).add(load(from + 5 * fromStep)), to + 2 * toStep);
      }
    }
  };

  /**
   * Transforms {@code n} lines. A step is the bytes between a line's vectors, and the next line
   * starts {@code fromNext} or {@code toNext} bytes on.
   */
  abstract void apply(
      long from, long fromStep, long fromNext, long to, long toStep, long toNext, int n);
}
