package org.lightloop.compute.kernel;

import static org.lightloop.compute.kernel.PaddedFft.ROW_BYTES;

import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;

/**
 * Exact scalar diffraction from a window onto the same window: a linear convolution with the point
 * spread of free space. The carrier exp(ikz), which no detector sees, is left out.
 *
 * <p>A field is its real plane followed by its imaginary plane. One call uses one core, and any
 * number of threads may call at once: give each its own samples.
 */
public final class Propagator {
  private final int height;
  private final int width;
  private final PaddedFft vertical;
  private final PaddedFft horizontal;
  private final Floats transfer;
  private final int columnTiles;
  private final int frequencyTiles;

  /** The rows of a tile that holds a vector of vertical frequencies for each column. */
  private final int middleRows;

  /** The rows of one working tile, enough for both parities along either axis. */
  private final int workRows;

  public Propagator(FreeSpace space) {
    height = space.window().height();
    width = space.window().width();
    vertical = new PaddedFft(height);
    horizontal = new PaddedFft(width);
    transfer = TransferFunction.of(PointSpread.of(space), vertical, horizontal);
    columnTiles = Math.ceilDiv(width, Lanes.COUNT);
    frequencyTiles = Math.ceilDiv(2 * vertical.half, Lanes.COUNT);
    // An odd count keeps the tiles from all falling on the same cache sets.
    middleRows = Math.max(horizontal.half, columnTiles * Lanes.COUNT) | 1;
    workRows = Math.max(frequencyTiles * Lanes.COUNT, 2 * horizontal.half);
  }

  /** Propagates a field; {@code to} may be {@code from}. */
  public void propagate(Floats from, Floats to) {
    convolve(from, to, false);
  }

  /** Applies the adjoint, which carries a gradient back; {@code to} may be {@code from}. */
  public void adjoint(Floats from, Floats to) {
    convolve(from, to, true);
  }

  /** The kernel is symmetric, so exchanging real and imaginary planes gives the adjoint. */
  private void convolve(Floats from, Floats to, boolean exchanged) {
    try (Pins pins = new Pins()) {
      long plane = (long) height * width * Float.BYTES;
      long source = pins.address(from, 2 * height * width) + (exchanged ? plane : 0);
      long target = pins.address(to, 2 * height * width) + (exchanged ? plane : 0);
      long spectra = pins.address(transfer, transfer.length());
      long toImaginary = exchanged ? -plane : plane;
      long rows = (long) frequencyTiles * middleRows + workRows + Transposition.SPARE_ROWS;
      long work = Scratch.floats(rows * PaddedFft.ROW_FLOATS).memory().address();
      long spare = work + (long) workRows * ROW_BYTES;
      long middle = spare + (long) Transposition.SPARE_ROWS * ROW_BYTES;
      long odd = work + (long) vertical.half * ROW_BYTES;
      long middleTile = (long) middleRows * ROW_BYTES;
      long block = (long) Lanes.COUNT * ROW_BYTES;

      zero(work, 2 * vertical.half, frequencyTiles * Lanes.COUNT);
      for (int tile = 0; tile < columnTiles; tile++) {
        gather(source, toImaginary, tile * Lanes.COUNT, work);
        zero(work, height, vertical.half);
        vertical.forward(1, work, odd);
        vertical.forward(0, work, work);
        for (int f = 0; f < frequencyTiles; f++) {
          Transposition.block(work + f * block, middle + f * middleTile + tile * block, spare);
        }
      }
      for (int f = 0; f < frequencyTiles; f++) {
        filterRows(middle + f * middleTile, spectra, f, work);
      }
      for (int tile = 0; tile < columnTiles; tile++) {
        for (int f = 0; f < frequencyTiles; f++) {
          Transposition.block(middle + f * middleTile + tile * block, work + f * block, spare);
        }
        vertical.inverse(odd);
        vertical.inverse(work);
        vertical.join(work, odd, work, height);
        scatter(work, target, toImaginary, tile * Lanes.COUNT);
      }
    }
  }

  /** Forward, multiply and inverse along the rows, while the tile is in cache. */
  private void filterRows(long tile, long spectra, int index, long work) {
    long halfBytes = (long) horizontal.half * ROW_BYTES;
    long spectrum = spectra + 2 * index * halfBytes;
    zero(tile, width, horizontal.half);
    horizontal.forward(1, tile, work);
    multiply(work, spectrum + halfBytes);
    horizontal.inverse(work);
    horizontal.forward(0, tile, tile);
    multiply(tile, spectrum);
    horizontal.inverse(tile);
    horizontal.join(tile, work, tile, width);
  }

  private void multiply(long tile, long spectrum) {
    for (int n = 0; n < horizontal.half; n++) {
      long at = (long) n * ROW_BYTES;
      FloatVector re = Lanes.load(tile + at);
      FloatVector im = Lanes.load(tile + at + Lanes.BYTES);
      FloatVector byRe = Lanes.load(spectrum + at);
      FloatVector byIm = Lanes.load(spectrum + at + Lanes.BYTES);
      Lanes.store(re.mul(byRe).sub(im.mul(byIm)), tile + at);
      Lanes.store(re.fma(byIm, im.mul(byRe)), tile + at + Lanes.BYTES);
    }
  }

  private void gather(long field, long toImaginary, int column, long tile) {
    for (int y = 0; y < height; y++) {
      long line = field + (long) y * width * Float.BYTES;
      long row = tile + (long) y * ROW_BYTES;
      Lanes.store(Lanes.load(line, column, width), row);
      Lanes.store(Lanes.load(line + toImaginary, column, width), row + Lanes.BYTES);
    }
  }

  private void scatter(long tile, long field, long toImaginary, int column) {
    for (int y = 0; y < height; y++) {
      long line = field + (long) y * width * Float.BYTES;
      long row = tile + (long) y * ROW_BYTES;
      Lanes.store(Lanes.load(row), line, column, width);
      Lanes.store(Lanes.load(row + Lanes.BYTES), line + toImaginary, column, width);
    }
  }

  private static void zero(long tile, int fromRow, int toRow) {
    for (int vector = 2 * fromRow; vector < 2 * toRow; vector++) {
      Lanes.store(Lanes.all(0), tile + (long) vector * Lanes.BYTES);
    }
  }
}
