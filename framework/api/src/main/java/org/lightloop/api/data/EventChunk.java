package org.lightloop.api.data;

import java.util.List;

/**
 * The next events of a recording, in the file's order. Only the first {@code count} entries of each
 * array are events. The arrays are reused for the next chunk, so copy what must last.
 *
 * @param micros each event's time on the camera's clock, with wraps undone and no shift to zero
 * @param x the column, from the left
 * @param y the row, from the top
 * @param on whether the pixel became brighter
 * @param triggers the edges on the camera's trigger inputs in this part of the file
 */
public record EventChunk(
    int count, long[] micros, int[] x, int[] y, boolean[] on, List<Trigger> triggers) {
  /** An edge on a trigger input, timed by the same clock as the pixels' events. */
  public record Trigger(long micros, int channel, boolean rising) {}
}
