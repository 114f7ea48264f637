package org.lightloop.bench.wire;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** The binary part of a message: arrays laid end to end, and copied once in each direction. */
public final class Body {
  private final List<MemorySegment> pieces;
  private long remaining;
  private int index;
  private long offset;

  public Body() {
    this(List.of());
  }

  private Body(List<MemorySegment> pieces) {
    this.pieces = new ArrayList<>();
    pieces.forEach(this::add);
  }

  void add(MemorySegment piece) {
    pieces.add(piece);
    remaining += piece.byteSize();
  }

  /** The same bytes, to be read from their start. */
  Body fromStart() {
    return new Body(pieces);
  }

  long remaining() {
    return remaining;
  }

  /** Fills {@code target} with the next bytes. */
  void read(MemorySegment target) {
    for (long done = 0; done < target.byteSize(); ) {
      MemorySegment piece = pieces.get(index);
      long count = Math.min(piece.byteSize() - offset, target.byteSize() - done);
      MemorySegment.copy(piece, offset, target, done, count);
      done += count;
      offset += count;
      if (offset == piece.byteSize()) {
        index++;
        offset = 0;
      }
    }
    remaining -= target.byteSize();
  }
}
