package org.lightloop.compute.kernel;

import static org.lightloop.compute.kernel.Addresses.bytes;

import java.util.function.Consumer;
import org.lightloop.api.data.Floats;

/**
 * Walks a convolution's input in blocks of tiles, on all cores. In a volume a block moves down
 * through the slices with the last three kept in a ring, so each slice is gathered once.
 */
final class TileSweep {
  private final Lattice lattice;
  private final Tiling tiling;
  private final int inputs;
  private final int outputs;
  private final int across;
  private final int down;
  private final int tiles;
  private final int block;
  private final int reach;

  /** The bytes of one tile's row, and of one point, on the input's side and on the output's. */
  final int inputRow;

  final int outputRow;
  final long inputPoint;
  final long outputPoint;

  /** A block whose inputs are gathered in the ring, with room for its {@code outputs}. */
  record Block(int first, int tiles, int slice, long ring, long outputs, long spare, int part) {}

  TileSweep(Lattice lattice, Tiling tiling, int inputs, int outputs, int block) {
    this.lattice = lattice;
    this.tiling = tiling;
    this.inputs = inputs;
    this.outputs = outputs;
    this.block = block;
    across = Math.ceilDiv(lattice.width(), tiling.side());
    down = Math.ceilDiv(lattice.height(), tiling.side());
    tiles = lattice.batch() * down * across;
    reach = lattice.rank() - 2;
    inputRow = Addresses.padded(tiling.terms(inputs)) * Float.BYTES;
    outputRow = Addresses.padded(outputs) * Float.BYTES;
    // One vector more keeps the points out of each other's cache sets.
    inputPoint = (long) block * inputRow + Lanes.BYTES;
    outputPoint = (long) block * outputRow + Lanes.BYTES;
  }

  /** How many threads take part. */
  int parts() {
    return Cores.parts(steps());
  }

  /** The first tap in depth that lies within the volume. */
  int firstTap(int slice) {
    return Math.max(reach - slice, 0);
  }

  /** One past the last such tap. */
  int endTap(int slice) {
    return Math.min(2 * reach + 1, lattice.depth() - slice + reach);
  }

  /** Where in the ring the input of a slice's tap lies. */
  int slotOffset(int slice, int tap) {
    return Math.toIntExact((slice + tap) % (2 * reach + 1) * slotBytes());
  }

  void run(Floats input, Consumer<Block> work) {
    try (Pins pins = new Pins()) {
      long from = pins.address(input, lattice, inputs);
      long ringBytes = (2L * reach + 1) * slotBytes();
      long outputBytes = tiling.points() * outputPoint;
      long spareBytes = tiling.spareBytes(Math.max(inputs, outputs));
      Cores.split(
          steps(),
          (start, end, part) -> {
            long ring = Addresses.scratch(ringBytes + outputBytes + spareBytes);
            for (int step = start; step < end; step++) {
              int first = step / lattice.depth() * block;
              int slice = step % lattice.depth();
              Block at =
                  new Block(
                      first,
                      Math.min(block, tiles - first),
                      slice,
                      ring,
                      ring + ringBytes,
                      ring + ringBytes + outputBytes,
                      part);
              int fresh = step == start || slice == 0 ? firstTap(slice) : 2 * reach;
              for (int tap = fresh; tap < endTap(slice); tap++) {
                strips(
                    at,
                    from,
                    inputs,
                    slice + tap - reach,
                    ring + slotOffset(slice, tap),
                    inputRow,
                    inputPoint,
                    tiling::gatherInput);
              }
              work.accept(at);
            }
          });
    }
  }

  /** Visits the block's strips of an array that is shaped like the output. */
  void outputStrips(Block at, long array, Consumer<Tiling.Strip> action) {
    strips(at, array, outputs, at.slice(), at.outputs(), outputRow, outputPoint, action);
  }

  private void strips(
      Block at,
      long array,
      int channels,
      int slice,
      long rows,
      long row,
      long point,
      Consumer<Tiling.Strip> action) {
    long plane = bytes((long) lattice.height() * lattice.width() * channels);
    for (int done = 0; done < at.tiles(); ) {
      int line = (at.first() + done) / across;
      int column = (at.first() + done) % across;
      int count = Math.min(Math.min(at.tiles() - done, across - column), tiling.longestStrip());
      action.accept(
          new Tiling.Strip(
              array + ((long) (line / down) * lattice.depth() + slice) * plane,
              channels,
              line % down * tiling.side(),
              column * tiling.side(),
              count,
              rows + done * row,
              point,
              at.spare()));
      done += count;
    }
  }

  private int steps() {
    return Math.ceilDiv(tiles, block) * lattice.depth();
  }

  private long slotBytes() {
    return tiling.points() * inputPoint;
  }
}
