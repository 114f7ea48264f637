package org.lightloop.app.segmentation;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.stream.IntStream;

/**
 * A prepared scan and its label, mapped from a temporary file that has no name any more. Patches
 * are paged in from disk as they are cut, so a data set need not fit in memory.
 *
 * @param landmarks the indices of some foreground voxels, evenly spread
 */
record TrainingScan(Box box, MemorySegment image, MemorySegment label, int[] landmarks) {
  private static final int LANDMARKS = 1000;

  static TrainingScan of(Prepared prepared, Scan truth) {
    Box box = prepared.box();
    byte[] marks = new byte[box.voxels()];
    new Stretch(truth.box(), box)
        .run(
            (z, y, x) -> truth.at(z, y, x) > 0 ? 1 : 0,
            (z, y, x, share) -> marks[box.index(z, y, x)] = (byte) Math.round(share));
    int[] marked = IntStream.range(0, marks.length).filter(i -> marks[i] != 0).toArray();
    int count = Math.min(LANDMARKS, marked.length);
    ByteBuffer bytes = ByteBuffer.allocate(3 * marks.length).order(ByteOrder.nativeOrder());
    bytes.put(2 * marks.length, marks).asShortBuffer().put(prepared.halves());
    try (FileChannel file =
        FileChannel.open(
            Files.createTempFile("lightloop-scan", null), READ, WRITE, DELETE_ON_CLOSE)) {
      while (bytes.hasRemaining()) {
        file.write(bytes);
      }
      MemorySegment mapped =
          file.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), Arena.ofAuto());
      return new TrainingScan(
          box,
          mapped,
          mapped.asSlice(2L * marks.length),
          IntStream.range(0, count)
              .map(i -> marked[(int) ((long) i * marked.length / count)])
              .toArray());
    } catch (IOException e) {
      throw new UncheckedIOException(
          "a prepared scan cannot be kept in the temporary folder: " + e.getMessage(), e);
    }
  }

  /** Zero outside the scan. */
  double imageAt(int z, int y, int x) {
    return contains(z, y, x)
        ? Float.float16ToFloat(image.getAtIndex(ValueLayout.JAVA_SHORT, box.index(z, y, x)))
        : 0;
  }

  float labelAt(int z, int y, int x) {
    return contains(z, y, x) ? label.get(ValueLayout.JAVA_BYTE, box.index(z, y, x)) : 0;
  }

  private boolean contains(int z, int y, int x) {
    return z >= 0 && z < box.depth() && y >= 0 && y < box.height() && x >= 0 && x < box.width();
  }
}
