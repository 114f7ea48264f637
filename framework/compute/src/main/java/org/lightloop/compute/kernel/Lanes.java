package org.lightloop.compute.kernel;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.function.IntUnaryOperator;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.slf4j.LoggerFactory;

/**
 * Loads, stores and elementary functions on the widest vectors that the processor has.
 * config/jvm.options makes the JIT inline every method here. Results are the same before and after
 * compilation: sums have a fixed order, and functions are polynomials.
 */
final class Lanes {
  static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  static final int COUNT = SPECIES.length();
  static final int BYTES = COUNT * Float.BYTES;

  /** Whether there are AVX-512's thirty-two registers. In sixteen, twelve running sums spill. */
  static final boolean ROOMY = COUNT >= 16;

  /**
   * The vectors along one row of a tile of running sums. Its third is used only if there is room.
   */
  static final int ROW = ROOMY ? 3 : 2;

  /** A constant segment lets the JIT drop its checks; kernels check lengths on entry instead. */
  private static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private static final VectorSpecies<Integer> INTS = SPECIES.withLanes(int.class);
  private static final long FIRST_PAGE = 4096;
  private static final ByteOrder ORDER = ByteOrder.nativeOrder();
  private static final float LN2 = 0.69314718f;

  /** Adding and subtracting this rounds a float to the nearest whole number. */
  private static final float ROUNDER = 0x1.8p23f;

  private static final FloatVector ZIP_LOW = indices(lane -> lane / 2 + lane % 2 * COUNT);
  private static final FloatVector ZIP_HIGH = ZIP_LOW.add(COUNT / 2);
  private static final FloatVector EVEN_LANES = indices(lane -> 2 * lane);
  private static final FloatVector ODD_LANES = EVEN_LANES.add(1);

  static {
    LoggerFactory.getLogger(Lanes.class)
        .info(
            "Kernels use {}-bit vectors, the widest that this processor and JVM offer",
            SPECIES.vectorBitSize());
  }

  private Lanes() {}

  static FloatVector all(float value) {
    return FloatVector.broadcast(SPECIES, value);
  }

  /**
   * The same address, in a range from which the JIT can prove that nearby accesses need no check.
   */
  static long plausible(long address) {
    return (address - FIRST_PAGE & (1L << 57) - 1) + FIRST_PAGE;
  }

  static FloatVector load(long address) {
    return FloatVector.fromMemorySegment(SPECIES, MEMORY, address, ORDER);
  }

  static FloatVector load(float[] values, int at) {
    return FloatVector.fromArray(SPECIES, values, at);
  }

  /** One float in every lane. Read as an int, it costs one instruction instead of two. */
  static FloatVector broadcast(long address) {
    return IntVector.broadcast(INTS, MEMORY.get(ValueLayout.JAVA_INT_UNALIGNED, address))
        .reinterpretAsFloats();
  }

  static void store(FloatVector value, long address) {
    value.intoMemorySegment(MEMORY, address, ORDER);
  }

  /** Loads from index {@code at} of {@code length} floats; lanes past the end are zero. */
  static FloatVector load(long base, int at, int length) {
    long address = base + (long) at * Float.BYTES;
    if (at + COUNT <= length) {
      return load(address);
    }
    return FloatVector.fromMemorySegment(
        SPECIES, MEMORY, address, ORDER, SPECIES.indexInRange(at, length));
  }

  /** Stores at index {@code at} of {@code length} floats; lanes past the end are dropped. */
  static void store(FloatVector value, long base, int at, int length) {
    long address = base + (long) at * Float.BYTES;
    if (at + COUNT <= length) {
      store(value, address);
    } else {
      value.intoMemorySegment(MEMORY, address, ORDER, SPECIES.indexInRange(at, length));
    }
  }

  static void addTo(FloatVector value, long base, int at, int length) {
    store(value.add(load(base, at, length)), base, at, length);
  }

  static float sum(FloatVector value) {
    float total = 0;
    for (float lane : value.toArray()) {
      total += lane;
    }
    return total;
  }

  /** The third vector of a {@link #ROW} that begins at this address. */
  static FloatVector loadThird(long row) {
    return ROOMY ? load(row + 2L * BYTES) : all(0);
  }

  static FloatVector fmaThird(FloatVector a, FloatVector b, FloatVector sum) {
    return ROOMY ? a.fma(b, sum) : sum;
  }

  static void storeRow(FloatVector a, FloatVector b, FloatVector c, long row) {
    store(a, row);
    store(b, row + BYTES);
    if (ROOMY) {
      store(c, row + 2L * BYTES);
    }
  }

  /** Stores four vectors {@code step} bytes apart, or adds them to what is there. */
  static void storeColumn(
      FloatVector a, FloatVector b, FloatVector c, FloatVector d, long to, long step, boolean add) {
    storeOrAdd(a, to, add);
    storeOrAdd(b, to + step, add);
    storeOrAdd(c, to + 2 * step, add);
    storeOrAdd(d, to + 3 * step, add);
  }

  private static void storeOrAdd(FloatVector value, long to, boolean add) {
    if (add) {
      store(value.add(load(to)), to);
    } else {
      store(value, to);
    }
  }

  /** Sums across the lanes of each vector of a {@link #ROW}, into three floats. */
  static void sumRow(long row, float[] to) {
    sumThree(load(row), load(row + BYTES), loadThird(row), to, 0);
  }

  static void sumThree(FloatVector a, FloatVector b, FloatVector c, float[] to, int at) {
    FloatVector sums = addPairs(addPairs(a, b), addPairs(c, c));
    for (int spread = COUNT / 4; spread > 1; spread /= 2) {
      sums = addPairs(sums, sums);
    }
    to[at] = sums.lane(0);
    to[at + 1] = sums.lane(1);
    to[at + 2] = sums.lane(2);
  }

  private static FloatVector indices(IntUnaryOperator source) {
    float[] lanes = new float[COUNT];
    for (int lane = 0; lane < COUNT; lane++) {
      lanes[lane] = source.applyAsInt(lane);
    }
    return FloatVector.fromArray(SPECIES, lanes, 0);
  }

  /** a0, b0, a1, b1 and so on, from the lower halves. */
  static FloatVector zipLow(FloatVector a, FloatVector b) {
    return ZIP_LOW.selectFrom(a, b);
  }

  static FloatVector zipHigh(FloatVector a, FloatVector b) {
    return ZIP_HIGH.selectFrom(a, b);
  }

  /** a0 + a1, a2 + a3 and so on, then the same of b. */
  static FloatVector addPairs(FloatVector a, FloatVector b) {
    return EVEN_LANES.selectFrom(a, b).add(ODD_LANES.selectFrom(a, b));
  }

  /** The sums of neighbouring floats, from two vectors at index {@code at} of {@code length}. */
  static FloatVector loadPairs(long base, int at, int length) {
    return addPairs(load(base, at, length), load(base, at + COUNT, length));
  }

  /** This share of a, and the rest of b. */
  static FloatVector mix(float share, FloatVector a, FloatVector b) {
    return a.fma(all(share), b.mul(1 - share));
  }

  /** The real part of the complex vector at {@code re} and {@code re + im}, times a twiddle. */
  static FloatVector timesReal(long re, long im, float[] twiddles, int at) {
    return load(re).mul(twiddles[at]).sub(load(re + im).mul(twiddles[at + 1]));
  }

  static FloatVector timesImaginary(long re, long im, float[] twiddles, int at) {
    return load(re).fma(all(twiddles[at + 1]), load(re + im).mul(twiddles[at]));
  }

  /** Re(conj(a) b) for complex arrays of two planes of {@code length}. */
  static FloatVector overlap(long a, long b, int at, int length) {
    long plane = (long) length * Float.BYTES;
    return load(a, at, length)
        .fma(load(b, at, length), load(a + plane, at, length).mul(load(b + plane, at, length)));
  }

  /** A number in (0, 1) for each counter: an integer hash, keyed before and within its rounds. */
  static FloatVector uniform(IntVector counter, long key) {
    IntVector x = counter.add((int) key).mul(0x9E3779B1);
    x =
        x.lanewise(VectorOperators.XOR, x.lanewise(VectorOperators.LSHR, 16))
            .add((int) (key >>> 32))
            .mul(0x85EBCA6B);
    x = x.lanewise(VectorOperators.XOR, x.lanewise(VectorOperators.LSHR, 13)).mul(0xC2B2AE35);
    x = x.lanewise(VectorOperators.XOR, x.lanewise(VectorOperators.LSHR, 16));
    return x.lanewise(VectorOperators.LSHR, 9)
        .or(Float.floatToRawIntBits(1))
        .reinterpretAsFloats()
        .sub(1 - 0x1p-24f);
  }

  /** The nearest whole number, for magnitudes below 2^22. */
  static FloatVector round(FloatVector x) {
    return x.add(ROUNDER).sub(ROUNDER);
  }

  /** e^x to 3e-7 relative; x is clamped to [-87, 87]. */
  static FloatVector exp(FloatVector x) {
    FloatVector twos = x.max(-87f).min(87f).mul(1 / LN2);
    FloatVector shifted = twos.add(ROUNDER);
    FloatVector r = twos.sub(shifted.sub(ROUNDER)).mul(LN2);
    FloatVector series = r.fma(all(1 / 720f), all(1 / 120f));
    series = series.fma(r, all(1 / 24f)).fma(r, all(1 / 6f)).fma(r, all(0.5f));
    series = series.fma(r, all(1)).fma(r, all(1));
    IntVector exponent = shifted.reinterpretAsInts().lanewise(VectorOperators.LSHL, 23);
    return series.reinterpretAsInts().add(exponent).reinterpretAsFloats();
  }

  /** 1 / (1 + e^-x). Below -30 its slope would lead to subnormal products, which are very slow. */
  static FloatVector sigmoid(FloatVector x) {
    return all(1).div(exp(x.blend(-30, x.lt(-30)).neg()).add(1));
  }

  /** The natural logarithm of a positive, normal x, by the series of atanh. */
  static FloatVector log(FloatVector x) {
    IntVector bits = x.reinterpretAsInts();
    IntVector twos =
        bits.sub(Float.floatToRawIntBits(0.70710678f)).lanewise(VectorOperators.ASHR, 23);
    FloatVector mantissa = bits.sub(twos.lanewise(VectorOperators.LSHL, 23)).reinterpretAsFloats();
    FloatVector exponent =
        twos.add(Float.floatToRawIntBits(ROUNDER)).reinterpretAsFloats().sub(ROUNDER);
    FloatVector s = mantissa.sub(1).div(mantissa.add(1));
    FloatVector s2 = s.mul(s);
    FloatVector series = s2.fma(all(2 / 7f), all(2 / 5f)).fma(s2, all(2 / 3f)).fma(s2, all(2));
    return exponent.fma(all(LN2), series.mul(s));
  }

  /** sin(2 pi turns), to 3e-7. */
  static FloatVector sinTurns(FloatVector turns) {
    FloatVector near = turns.sub(round(turns));
    FloatVector quarter = near.min(all(0.5f).sub(near)).max(all(-0.5f).sub(near));
    FloatVector x = quarter.mul((float) Math.TAU);
    FloatVector x2 = x.mul(x);
    FloatVector series = x2.fma(all(-1 / 39916800f), all(1 / 362880f)).fma(x2, all(-1 / 5040f));
    return series.fma(x2, all(1 / 120f)).fma(x2, all(-1 / 6f)).fma(x2, all(1)).mul(x);
  }
}
