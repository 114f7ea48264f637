package org.lightloop.formats.events;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.lightloop.api.data.EventChunk;
import org.lightloop.api.device.Size;

/** Turns the words of one format into events, keeping its state from one buffer to the next. */
abstract sealed class WordDecoder permits Evt2Decoder, Evt3Decoder, DatDecoder {
  private static final int CAPACITY = 1 << 13;

  /** Leaves room for the twelve events that one word can hold. */
  static final int FULL = CAPACITY - 12;

  private final long[] times = new long[CAPACITY];
  private final int[] columns = new int[CAPACITY];
  private final int[] rows = new int[CAPACITY];
  private final boolean[] polarities = new boolean[CAPACITY];
  private final List<EventChunk.Trigger> triggers = new ArrayList<>();
  private final int height;
  private final int width;

  int count;

  /** The stream's time so far; negative until its first time word. */
  long micros = -1;

  long irregularities;

  WordDecoder(Size sensor) {
    height = sensor.height();
    width = sensor.width();
  }

  /** Consumes whole words until they run out or the chunk is full. */
  final EventChunk decode(ByteBuffer words) throws DamagedStreamException {
    count = 0;
    triggers.clear();
    consume(words);
    return new EventChunk(count, times, columns, rows, polarities, List.copyOf(triggers));
  }

  abstract void consume(ByteBuffer words) throws DamagedStreamException;

  abstract int wordBytes();

  /** Whether the last word announced events that have not come yet. */
  boolean isWithinEvent() {
    return false;
  }

  final void pixel(int x, int y, boolean on) throws DamagedStreamException {
    if (x >= width || y >= height) {
      throw outside(x, y);
    }
    int at = count++;
    times[at] = micros;
    columns[at] = x;
    rows[at] = y;
    polarities[at] = on;
  }

  final void trigger(int channel, int value) {
    triggers.add(new EventChunk.Trigger(micros, channel, value != 0));
  }

  /**
   * Follows a time-high word. A fall by half its range or more is a wrap, and a smaller one damage.
   *
   * @param bits how many bits {@code high} has
   * @param lowBits how many bits of the time lie beneath them
   */
  final void timeHigh(int high, int bits, int lowBits) throws DamagedStreamException {
    if (micros < 0) {
      micros = (long) high << lowBits;
      return;
    }
    long range = 1L << bits;
    long step = high - ((micros >> lowBits) & (range - 1));
    if (step < 0 && -step < range / 2) {
      throw backwards(-step << lowBits);
    }
    step &= range - 1;
    if (step > 0) {
      irregularities += step > 1 ? 1 : 0;
      micros = ((micros >> lowBits) + step) << lowBits;
    }
  }

  final DamagedStreamException backwards(long fall) {
    return new DamagedStreamException(
        "damaged: after " + micros + " us its time runs backwards by " + fall + " us");
  }

  private DamagedStreamException outside(int x, int y) {
    return new DamagedStreamException(
        "damaged: the event at "
            + micros
            + " us has x "
            + x
            + " and y "
            + y
            + ", outside "
            + width
            + "x"
            + height
            + " pixels");
  }
}
