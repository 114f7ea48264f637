package org.lightloop.compute.kernel;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.lightloop.api.data.Floats;

/**
 * Loads, stores and elementary functions on the widest vectors that the processor has.
 * config/jvm.options makes the JIT inline every method here. Results are the same before and after
 * compilation: sums have a fixed order, and functions are polynomials.
 */
final class Lanes {
  static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  static final int COUNT = SPECIES.length();
  static final int BYTES = COUNT * Float.BYTES;

  /** A constant segment lets the JIT drop its checks; kernels check lengths on entry instead. */
  private static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private static final ByteOrder ORDER = ByteOrder.nativeOrder();
  private static final float LN2 = 0.69314718f;

  /** Adding and subtracting this rounds a float to the nearest whole number. */
  private static final float ROUNDER = 0x1.8p23f;

  static {
    org.slf4j.LoggerFactory.getLogger(Lanes.class)
        .info(
            "Kernels use {}-bit vectors, the widest that this processor and JVM offer",
            SPECIES.vectorBitSize());
  }

  private Lanes() {}

  static FloatVector all(float value) {
    return FloatVector.broadcast(SPECIES, value);
  }

  static FloatVector load(long address) {
    return FloatVector.fromMemorySegment(SPECIES, MEMORY, address, ORDER);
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

  /** The address of {@code floats}, after checking that it is alive and of this length. */
  static long address(Floats floats, int length) {
    floats.requireLength(length);
    if (!floats.memory().scope().isAlive()) {
      throw new IllegalStateException("these floats have been freed");
    }
    return floats.memory().address();
  }

  static float sum(FloatVector value) {
    float total = 0;
    for (float lane : value.toArray()) {
      total += lane;
    }
    return total;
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
