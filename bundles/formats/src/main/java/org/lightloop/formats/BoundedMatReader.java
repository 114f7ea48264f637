package org.lightloop.formats;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5Reader;
import us.hebi.matlab.mat.format.Mat5Tag;
import us.hebi.matlab.mat.format.Mat5Type;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Source;

/** The MAT library's reader, kept from allocating or descending as far as a file asks. */
final class BoundedMatReader extends Mat5Reader implements BufferAllocator {
  static final int MOST_ARRAYS = 100_000;
  private static final int MOST_DEPTH = 32;

  private long bytesLeft;
  private long arraysLeft = MOST_ARRAYS;
  private long allocated;
  private int depth;

  /** The source holds one uncompressed variable of at most {@code mostBytes}. */
  BoundedMatReader(Source source, long mostBytes) {
    super(source);
    bytesLeft = mostBytes;
    setBufferAllocator(this);
    disableSubsystemProcessing();
  }

  @Override
  public ByteBuffer allocate(int bytes) {
    try {
      requireRoom(bytes);
    } catch (DamagedFileException e) {
      throw new UncheckedIOException(e);
    }
    bytesLeft -= bytes;
    allocated += bytes;
    return ByteBuffer.allocate(bytes);
  }

  @Override
  public void release(ByteBuffer buffer) {}

  @Override
  protected Mat5Tag readTagWithExpectedType(Mat5Type expected) throws IOException {
    Mat5Tag tag = super.readTagWithExpectedType(expected);
    requireRoom(tag.getNumBytes());
    return tag;
  }

  @Override
  protected Array readNestedArray() throws IOException {
    if (++depth > MOST_DEPTH) {
      throw new DamagedFileException(
          "its structs and cells may nest " + MOST_DEPTH + " deep at most");
    }
    Array nested = super.readNestedArray();
    depth--;
    return nested;
  }

  @Override
  protected Array readCell(EntryHeader header) throws IOException {
    count(header, 1);
    return super.readCell(header);
  }

  @Override
  protected Array[][] readValues(EntryHeader header, int fields, String[] names)
      throws IOException {
    count(header, Math.max(1, fields));
    return super.readValues(header, fields, names);
  }

  @Override
  protected Mat5Reader createChildReader(Source compressedAgain) {
    throw new IllegalStateException("a variable is compressed twice");
  }

  private void count(EntryHeader header, int fields) throws DamagedFileException {
    arraysLeft -= Math.max(1, Integer.toUnsignedLong(header.getNumElements())) * fields;
    if (arraysLeft < 0) {
      throw tooMany();
    }
  }

  static DamagedFileException tooMany() {
    return new DamagedFileException("it may hold " + MOST_ARRAYS + " arrays at most");
  }

  private void requireRoom(int bytes) throws DamagedFileException {
    if (bytes < 0 || bytes > bytesLeft) {
      throw new DamagedFileException("damaged: a variable declares more data than the file has");
    }
    ArrayLayout.requireRoom(allocated + bytes);
  }
}
