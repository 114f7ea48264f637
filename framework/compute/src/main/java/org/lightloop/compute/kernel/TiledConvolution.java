package org.lightloop.compute.kernel;

import static org.lightloop.compute.kernel.Addresses.bytes;
import static org.lightloop.compute.kernel.Addresses.padded;
import static org.lightloop.compute.kernel.BlockProduct.PANEL;

import java.util.Arrays;
import org.lightloop.api.data.Floats;

/**
 * The arithmetic of a 3-wide convolution of pictures or volumes with their channels last: stride 1,
 * and zero padding that keeps the size. Weights are [outputs, taps, inputs], with the taps in
 * row-major order. The order of each sum depends only on the sizes and the number of cores.
 */
public final class TiledConvolution {
  /** With fewer tiles, transforming the weights costs more than Winograd's method saves. */
  private static final int WORTH_WINOGRAD = 32;

  /** Weights beyond this many floats do not stay in cache, so each visit should do more work. */
  private static final int CACHED_WEIGHTS = 128 * 1024;

  private final Lattice lattice;
  private final int inputs;
  private final int outputs;
  private final int depthTaps;
  private final Tiling tiling;
  private final int terms;

  public TiledConvolution(Lattice lattice, int inputs, int outputs) {
    this.lattice = lattice;
    this.inputs = inputs;
    this.outputs = outputs;
    depthTaps = lattice.rank() == 2 ? 1 : 3;
    int side = WinogradTiling.SIDE;
    boolean winograd =
        Math.min(Math.min(inputs, outputs), lattice.width()) >= side
            && (long) lattice.rows() * lattice.width() >= WORTH_WINOGRAD * side * side;
    tiling =
        winograd
            ? new WinogradTiling(lattice.height(), lattice.width())
            : new PatchTiling(lattice.height(), lattice.width());
    terms = tiling.terms(inputs);
  }

  /** The length of packed weights. */
  public int packedLength() {
    return Math.multiplyExact(tiling.points() * depthTaps * terms, padded(outputs));
  }

  /** Puts weights in the form that {@link #apply} reads. */
  public void pack(Floats weights, Floats packed) {
    pack(weights, 0, taps() * inputs, inputs, 1, packed);
  }

  /** The same for the adjoint of a layer whose weights are [inputs, taps, outputs]. */
  public void packAdjoint(Floats weights, Floats packed) {
    pack(weights, (taps() - 1) * outputs, 1, -outputs, taps() * outputs, packed);
  }

  /** Packs panel by panel, each as [point, tap in depth, term, output]. */
  private void pack(
      Floats weights, int origin, long outputStep, long tapStep, long inputStep, Floats packed) {
    try (Pins pins = new Pins()) {
      long from = pins.address(weights, outputs * taps() * inputs) + bytes(origin);
      long to = pins.address(packed, packedLength());
      Cores.forEach(
          Math.ceilDiv(padded(outputs), PANEL) * depthTaps,
          item -> {
            int first = item / depthTaps * PANEL;
            int depthTap = item % depthTaps;
            int width = Math.min(PANEL, padded(outputs) - first);
            long tapBytes = bytes((long) inputs * width);
            long plain = Addresses.scratch(3 * Tiling.TAPS * tapBytes);
            for (int tap = 0; tap < Tiling.TAPS; tap++) {
              arrange(
                  from + bytes(first * outputStep + (depthTap * Tiling.TAPS + tap) * tapStep),
                  bytes(inputStep),
                  bytes(outputStep),
                  Math.clamp(outputs - first, 0, width),
                  width,
                  plain + tap * tapBytes);
            }
            tiling.spreadWeights(
                plain,
                inputs * width,
                panel(to, first, width, 0) + bytes((long) depthTap * terms * width),
                bytes((long) depthTaps * terms * width),
                plain + Tiling.TAPS * tapBytes);
          });
    }
  }

  private void arrange(long from, long inputStep, long outputStep, int used, int width, long to) {
    for (int input = 0; input < inputs; input++, from += inputStep, to += bytes(width)) {
      if (used < width) {
        Addresses.clear(to, width);
      }
      if (outputStep == Float.BYTES) {
        Addresses.copy(from, to, used);
      } else {
        for (int output = 0; output < used; output++) {
          Addresses.set(to + bytes(output), Addresses.get(from + output * outputStep));
        }
      }
    }
  }

  /** Writes the correlation of {@code input} with packed weights. */
  public void apply(Floats input, Floats packed, Floats output) {
    try (Pins pins = new Pins()) {
      long weights = pins.address(packed, packedLength());
      long to = pins.address(output, lattice, outputs);
      TileSweep sweep = sweep(16);
      int[][] tables = new int[depthTaps][depthTaps * terms];
      for (int slice = 0; slice < depthTaps; slice++) {
        for (int tap = 0; tap < depthTaps; tap++) {
          for (int k = 0, slot = sweep.slotOffset(slice, tap); k < terms; k++) {
            tables[slice][tap * terms + k] = slot + k * Float.BYTES;
          }
        }
      }
      sweep.run(
          input,
          block -> {
            multiply(sweep, block, tables[block.slice() % depthTaps], weights);
            sweep.outputStrips(block, to, tiling::scatterOutput);
          });
    }
  }

  private void multiply(TileSweep sweep, TileSweep.Block block, int[] table, long weights) {
    for (int point = 0; point < tiling.points(); point++) {
      for (int first = 0; first < outputs; first += PANEL) {
        int width = Math.min(PANEL, padded(outputs) - first);
        new BlockProduct(table, sweep.inputRow, width * Float.BYTES, sweep.outputRow)
            .multiply(
                block.ring() + point * sweep.inputPoint,
                panel(weights, first, width, point),
                block.outputs() + point * sweep.outputPoint + bytes(first),
                block.tiles(),
                width,
                sweep.firstTap(block.slice()) * terms,
                sweep.endTap(block.slice()) * terms,
                false);
      }
    }
  }

  /** The length of the working memory of {@link #weightGradient}. */
  public int sumsLength() {
    return Math.multiplyExact(gradientSweep().parts(), partLength());
  }

  /** Writes the gradient of the weights. */
  public void weightGradient(Floats input, Floats outputGradient, Floats sums, Floats gradient) {
    try (Pins pins = new Pins()) {
      long from = pins.address(outputGradient, lattice, outputs);
      long parts = pins.address(sums, sumsLength());
      TileSweep sweep = gradientSweep();
      int[] table = new int[blockTiles(32)];
      Arrays.setAll(table, tile -> tile * sweep.outputRow);
      BlockProduct product = new BlockProduct(table, Float.BYTES, sweep.inputRow, sweep.inputRow);
      Cores.forEach(sweep.parts(), part -> sums.part(part, sweep.parts()).clear());
      sweep.run(
          input,
          block -> {
            sweep.outputStrips(block, from, tiling::gatherGradient);
            accumulate(sweep, block, product, parts + bytes((long) block.part() * partLength()));
          });
      collect(sums, sweep.parts(), pins.address(gradient, outputs * taps() * inputs));
    }
  }

  /** Adds to one thread's sums, which are [point, tap in depth, output, term]. */
  private void accumulate(TileSweep sweep, TileSweep.Block block, BlockProduct product, long sums) {
    for (int point = 0; point < tiling.points(); point++) {
      for (int tap = sweep.firstTap(block.slice()); tap < sweep.endTap(block.slice()); tap++) {
        long rows = block.ring() + sweep.slotOffset(block.slice(), tap) + point * sweep.inputPoint;
        long to = sums + bytes(((long) point * depthTaps + tap) * matrixLength());
        for (int first = 0; first < terms; first += PANEL) {
          product.multiply(
              block.outputs() + point * sweep.outputPoint,
              rows + bytes(first),
              to + bytes(first),
              outputs,
              Math.min(PANEL, padded(terms) - first),
              0,
              block.tiles(),
              true);
        }
      }
    }
  }

  private void collect(Floats sums, int parts, long gradient) {
    Cores.split(
        partLength() / Lanes.COUNT,
        (from, to, _) -> {
          int start = from * Lanes.COUNT;
          int length = (to - from) * Lanes.COUNT;
          for (int part = 1; part < parts; part++) {
            Elements.addScaled(
                sums.slice(part * partLength() + start, length), 1, sums.slice(start, length));
          }
        });
    long total = sums.memory().address();
    Cores.split(
        outputs,
        (from, to, _) -> {
          long spare = Addresses.scratch(tiling.spareBytes(inputs));
          for (int tap = 0; tap < depthTaps; tap++) {
            for (int output = from; output < to; output++) {
              tiling.collectWeights(
                  total + bytes((long) tap * matrixLength() + (long) output * padded(terms)),
                  bytes((long) depthTaps * matrixLength()),
                  inputs,
                  gradient + bytes(((long) output * depthTaps + tap) * Tiling.TAPS * inputs),
                  spare);
            }
          }
        });
  }

  private TileSweep gradientSweep() {
    return sweep(32);
  }

  private TileSweep sweep(int leastTiles) {
    return new TileSweep(lattice, tiling, inputs, outputs, blockTiles(leastTiles));
  }

  private int blockTiles(int least) {
    if (packedLength() > CACHED_WEIGHTS) {
      return 2 * least;
    }
    return tiling.points() == 1 && inputs < WinogradTiling.SIDE ? 128 : least;
  }

  private long panel(long packed, int first, int width, int point) {
    return packed
        + bytes(((long) first * tiling.points() + (long) point * width) * depthTaps * terms);
  }

  private int matrixLength() {
    return padded(outputs) * padded(terms) + Lanes.COUNT;
  }

  private int partLength() {
    return Math.multiplyExact(tiling.points() * depthTaps, matrixLength());
  }

  private int taps() {
    return depthTaps * Tiling.TAPS;
  }
}
