package org.lightloop.device.prophesee;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.data.EventChunk;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;

/** Gathers one measurement's ON events into a frame for each trigger. Times are the camera's. */
final class FrameCutter {
  /** Lost bytes show only at the next time-high word, and those are at most this far apart. */
  private static final long TIME_STEP_MICROS = 4096;

  /** A lost trigger doubles a gap, and a false one at least halves it. */
  private static final double MOST_GAP_RATIO = 1.5;

  private final PropheseeSettings settings;
  private final Size size;
  private final long armedAt;
  private final long window;
  private final long delay;
  private final long[] starts;
  private final List<BitFrame> frames = new ArrayList<>();
  private long shortestGap = Long.MAX_VALUE;
  private long longestGap;
  private int current;
  private @Nullable String fault;

  /** Triggers before {@code armedAt} belong to an earlier measurement, however late they arrive. */
  FrameCutter(PropheseeSettings settings, Size size, int expected, long armedAt) {
    this.settings = settings;
    this.size = size;
    this.armedAt = armedAt;
    window = MICROSECONDS.convert(settings.window());
    delay = MICROSECONDS.convert(settings.delay());
    starts = new long[expected];
  }

  void add(EventChunk chunk) {
    boolean rising = settings.edge() == PropheseeSettings.Edge.RISING;
    for (EventChunk.Trigger edge : chunk.triggers()) {
      if (edge.channel() == settings.channel()
          && edge.rising() == rising
          && edge.micros() >= armedAt) {
        startFrame(edge.micros() + delay);
      }
    }
    for (int at = 0; fault == null && !frames.isEmpty() && at < chunk.count(); at++) {
      if (chunk.on()[at]) {
        spike(chunk.x()[at], chunk.y()[at], chunk.micros()[at]);
      }
    }
  }

  private void startFrame(long start) {
    int index = frames.size();
    if (index == starts.length) {
      fail("more triggers came than the " + starts.length + " that it waited for");
      return;
    }
    starts[index] = start;
    frames.add(BitFrame.dark(size));
    if (index > 0) {
      shortestGap = Math.min(shortestGap, start - starts[index - 1]);
      longestGap = Math.max(longestGap, start - starts[index - 1]);
      if (shortestGap <= 0
          || (settings.evenTriggers() && longestGap > MOST_GAP_RATIO * shortestGap)) {
        fail(
            "its triggers are from "
                + shortestGap
                + " to "
                + longestGap
                + " us apart, so one is lost or false (set even_triggers to false if that is"
                + " meant)");
      }
    }
  }

  /**
   * An event in a trigger's own microsecond may precede it in the stream, so it is not its frame's.
   */
  private void spike(int x, int y, long micros) {
    while (current + 1 < frames.size() && micros > starts[current + 1]) {
      current++;
    }
    while (current > 0 && micros <= starts[current]) {
      current--;
    }
    if (x >= size.width() || y >= size.height()) {
      fail("an event at x " + x + " and y " + y + " is outside its " + size + " pixels");
    } else if (micros > starts[current] && micros <= starts[current] + window) {
      frames.get(current).turnOn(y * size.width() + x);
    }
  }

  void fail(String cause) {
    fault = fault == null ? cause : fault;
  }

  Optional<String> fault() {
    return Optional.ofNullable(fault);
  }

  /**
   * Whether the stream has gone far enough to show any surplus trigger or lost bytes too.
   *
   * @param readAt the camera's time, at the least, when the last pattern had been shown
   */
  boolean isComplete(long streamMicros, long readAt) {
    if (frames.size() < starts.length) {
      return false;
    }
    // Among even triggers, one more would come a gap after the last. Others could come at any time.
    boolean periodic = settings.evenTriggers() && starts.length > 2;
    long shown = periodic ? readAt : readAt + MICROSECONDS.convert(settings.latency());
    long tail = Math.max(window, periodic ? (long) (MOST_GAP_RATIO * longestGap) : 0);
    long gathered = starts.length == 0 ? 0 : starts[starts.length - 1] + tail;
    return streamMicros > Math.max(shown, gathered) + TIME_STEP_MICROS;
  }

  List<BitFrame> frames() {
    return frames;
  }

  String progress() {
    return frames.size() + " of " + starts.length + " triggers";
  }
}
