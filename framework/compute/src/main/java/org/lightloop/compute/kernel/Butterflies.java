package org.lightloop.compute.kernel;

import static org.lightloop.compute.kernel.Lanes.all;
import static org.lightloop.compute.kernel.Lanes.load;
import static org.lightloop.compute.kernel.Lanes.store;
import static org.lightloop.compute.kernel.Lanes.timesImaginary;
import static org.lightloop.compute.kernel.Lanes.timesReal;

import jdk.incubator.vector.FloatVector;

/**
 * One pass of a mixed-radix FFT over a tile. Each butterfly multiplies its inputs by twiddles and
 * takes a small DFT. Exchanging real and imaginary parts turns a forward pass into an inverse one.
 *
 * @param span the distance, in tile rows, between a butterfly's inputs
 * @param rows the tile row of each butterfly's first input
 * @param twiddles for each butterfly, the real and imaginary factor of each input but the first
 */
record Butterflies(int radix, char span, char[] rows, float[] twiddles) {
  private static final long ROW = PaddedFft.ROW_BYTES;
  private static final float SIN_THIRD = (float) StrictMath.sin(Math.TAU / 3);
  private static final float COS_FIFTH = (float) StrictMath.cos(Math.TAU / 5);
  private static final float SIN_FIFTH = (float) StrictMath.sin(Math.TAU / 5);
  private static final float COS_TWO_FIFTHS = (float) StrictMath.cos(2 * Math.TAU / 5);
  private static final float SIN_TWO_FIFTHS = (float) StrictMath.sin(2 * Math.TAU / 5);

  /**
   * @param from the address of the source's first real vector
   * @param to the same in the target, which may be the source
   * @param exchanged whether the real vector of a row is its second
   */
  void run(long from, long to, boolean exchanged) {
    switch (radix) {
      case 2 -> two(from, to, exchanged);
      case 3 -> three(from, to, exchanged);
      case 4 -> four(from, to, exchanged);
      default -> five(from, to, exchanged);
    }
  }

  private void two(long from, long to, boolean exchanged) {
    long im = exchanged ? -Lanes.BYTES : Lanes.BYTES;
    long step = span * ROW;
    for (int n = 0; n < rows.length; n++) {
      long in = Lanes.plausible(from) + rows[n] * ROW;
      long out = Lanes.plausible(to) + rows[n] * ROW;
      FloatVector ar = load(in);
      FloatVector ai = load(in + im);
      FloatVector br = timesReal(in + step, im, twiddles, 2 * n);
      FloatVector bi = timesImaginary(in + step, im, twiddles, 2 * n);
      store(ar.add(br), out);
      store(ai.add(bi), out + im);
      store(ar.sub(br), out + step);
      store(ai.sub(bi), out + step + im);
    }
  }

  private void three(long from, long to, boolean exchanged) {
    long im = exchanged ? -Lanes.BYTES : Lanes.BYTES;
    long step = span * ROW;
    for (int n = 0; n < rows.length; n++) {
      long in = Lanes.plausible(from) + rows[n] * ROW;
      long out = Lanes.plausible(to) + rows[n] * ROW;
      FloatVector ar = load(in);
      FloatVector ai = load(in + im);
      FloatVector br = timesReal(in + step, im, twiddles, 4 * n);
      FloatVector bi = timesImaginary(in + step, im, twiddles, 4 * n);
      FloatVector cr = timesReal(in + 2 * step, im, twiddles, 4 * n + 2);
      FloatVector ci = timesImaginary(in + 2 * step, im, twiddles, 4 * n + 2);
      FloatVector sumR = br.add(cr);
      FloatVector sumI = bi.add(ci);
      FloatVector evenR = sumR.fma(all(-0.5f), ar);
      FloatVector evenI = sumI.fma(all(-0.5f), ai);
      FloatVector oddR = br.sub(cr).mul(SIN_THIRD);
      FloatVector oddI = bi.sub(ci).mul(SIN_THIRD);
      store(ar.add(sumR), out);
      store(ai.add(sumI), out + im);
      store(evenR.add(oddI), out + step);
      store(evenI.sub(oddR), out + step + im);
      store(evenR.sub(oddI), out + 2 * step);
      store(evenI.add(oddR), out + 2 * step + im);
    }
  }

  private void four(long from, long to, boolean exchanged) {
    long im = exchanged ? -Lanes.BYTES : Lanes.BYTES;
    long step = span * ROW;
    for (int n = 0; n < rows.length; n++) {
      long in = Lanes.plausible(from) + rows[n] * ROW;
      long out = Lanes.plausible(to) + rows[n] * ROW;
      FloatVector ar = load(in);
      FloatVector ai = load(in + im);
      FloatVector br = timesReal(in + step, im, twiddles, 6 * n);
      FloatVector bi = timesImaginary(in + step, im, twiddles, 6 * n);
      FloatVector cr = timesReal(in + 2 * step, im, twiddles, 6 * n + 2);
      FloatVector ci = timesImaginary(in + 2 * step, im, twiddles, 6 * n + 2);
      FloatVector dr = timesReal(in + 3 * step, im, twiddles, 6 * n + 4);
      FloatVector di = timesImaginary(in + 3 * step, im, twiddles, 6 * n + 4);
      FloatVector acSumR = ar.add(cr);
      FloatVector acSumI = ai.add(ci);
      FloatVector acGapR = ar.sub(cr);
      FloatVector acGapI = ai.sub(ci);
      FloatVector bdSumR = br.add(dr);
      FloatVector bdSumI = bi.add(di);
      FloatVector bdGapR = br.sub(dr);
      FloatVector bdGapI = bi.sub(di);
      store(acSumR.add(bdSumR), out);
      store(acSumI.add(bdSumI), out + im);
      store(acGapR.add(bdGapI), out + step);
      store(acGapI.sub(bdGapR), out + step + im);
      store(acSumR.sub(bdSumR), out + 2 * step);
      store(acSumI.sub(bdSumI), out + 2 * step + im);
      store(acGapR.sub(bdGapI), out + 3 * step);
      store(acGapI.add(bdGapR), out + 3 * step + im);
    }
  }

  private void five(long from, long to, boolean exchanged) {
    long im = exchanged ? -Lanes.BYTES : Lanes.BYTES;
    long step = span * ROW;
    for (int n = 0; n < rows.length; n++) {
      long in = Lanes.plausible(from) + rows[n] * ROW;
      long out = Lanes.plausible(to) + rows[n] * ROW;
      FloatVector ar = load(in);
      FloatVector ai = load(in + im);
      FloatVector br = timesReal(in + step, im, twiddles, 8 * n);
      FloatVector bi = timesImaginary(in + step, im, twiddles, 8 * n);
      FloatVector cr = timesReal(in + 2 * step, im, twiddles, 8 * n + 2);
      FloatVector ci = timesImaginary(in + 2 * step, im, twiddles, 8 * n + 2);
      FloatVector dr = timesReal(in + 3 * step, im, twiddles, 8 * n + 4);
      FloatVector di = timesImaginary(in + 3 * step, im, twiddles, 8 * n + 4);
      FloatVector er = timesReal(in + 4 * step, im, twiddles, 8 * n + 6);
      FloatVector ei = timesImaginary(in + 4 * step, im, twiddles, 8 * n + 6);
      FloatVector beSumR = br.add(er);
      FloatVector beSumI = bi.add(ei);
      FloatVector beGapR = br.sub(er);
      FloatVector beGapI = bi.sub(ei);
      FloatVector cdSumR = cr.add(dr);
      FloatVector cdSumI = ci.add(di);
      FloatVector cdGapR = cr.sub(dr);
      FloatVector cdGapI = ci.sub(di);
      store(ar.add(beSumR).add(cdSumR), out);
      store(ai.add(beSumI).add(cdSumI), out + im);
      FloatVector evenR = cdSumR.fma(all(COS_TWO_FIFTHS), beSumR.fma(all(COS_FIFTH), ar));
      FloatVector evenI = cdSumI.fma(all(COS_TWO_FIFTHS), beSumI.fma(all(COS_FIFTH), ai));
      FloatVector oddR = cdGapR.fma(all(SIN_TWO_FIFTHS), beGapR.mul(SIN_FIFTH));
      FloatVector oddI = cdGapI.fma(all(SIN_TWO_FIFTHS), beGapI.mul(SIN_FIFTH));
      store(evenR.add(oddI), out + step);
      store(evenI.sub(oddR), out + step + im);
      store(evenR.sub(oddI), out + 4 * step);
      store(evenI.add(oddR), out + 4 * step + im);
      evenR = cdSumR.fma(all(COS_FIFTH), beSumR.fma(all(COS_TWO_FIFTHS), ar));
      evenI = cdSumI.fma(all(COS_FIFTH), beSumI.fma(all(COS_TWO_FIFTHS), ai));
      oddR = cdGapR.fma(all(-SIN_FIFTH), beGapR.mul(SIN_TWO_FIFTHS));
      oddI = cdGapI.fma(all(-SIN_FIFTH), beGapI.mul(SIN_TWO_FIFTHS));
      store(evenR.add(oddI), out + 2 * step);
      store(evenI.sub(oddR), out + 2 * step + im);
      store(evenR.sub(oddI), out + 3 * step);
      store(evenI.add(oddR), out + 3 * step + im);
    }
  }
}
