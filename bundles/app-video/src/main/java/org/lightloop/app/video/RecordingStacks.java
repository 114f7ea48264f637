package org.lightloop.app.video;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.EventChunk;
import org.lightloop.api.data.EventRecording;
import org.lightloop.api.device.Size;

/**
 * Cuts an event recording into stacks, one for each frame time. They are accumulated at the
 * sensor's resolution, padded to a square, and sampled at the stack's.
 */
final class RecordingStacks {
  /** All stacks are held until some are chosen; these are over an hour of ordinary frames. */
  private static final int MOST_STACKS = 100_000;

  private final String origin;
  private final StackSettings settings;
  private final Axis rows;
  private final Axis columns;
  private final StackAccumulator accumulator;
  private final List<Stack> stacks = new ArrayList<>();

  /**
   * Which of the sensor's rows or columns the stack samples. A small sensor's are sampled several
   * times, and counted at the first of those places.
   *
   * @param counted for each place on the sensor, where it is counted; -1 if it is not sampled
   * @param shown for each place in the stack, the count that it shows; -1 in the padding
   */
  private record Axis(int[] counted, int[] shown) {
    static Axis of(int extent, int square, int side) {
      Axis axis = new Axis(new int[extent], new int[side]);
      Arrays.fill(axis.counted, -1);
      Arrays.fill(axis.shown, -1);
      for (int place = 0; place < side; place++) {
        int source = (int) Math.floor((place + 0.5) * square / side - (square - extent) / 2.0);
        if (source >= 0 && source < extent) {
          axis.shown[place] = axis.counted[source] < 0 ? place : axis.counted[source];
          axis.counted[source] = axis.shown[place];
        }
      }
      return axis;
    }
  }

  RecordingStacks(StackSettings settings, Size sensor, String origin) {
    this.origin = origin;
    this.settings = settings;
    int square = Math.max(sensor.height(), sensor.width());
    rows = Axis.of(sensor.height(), square, settings.side());
    columns = Axis.of(sensor.width(), square, settings.side());
    accumulator = new StackAccumulator(settings.size().pixels(), settings);
  }

  /** The least sensor that holds every event, for a file that does not state its own. */
  static Size extentOf(EventRecording recording) {
    int height = 1;
    int width = 1;
    for (var chunk = recording.next(); chunk.isPresent(); chunk = recording.next()) {
      for (int i = 0; i < chunk.get().count(); i++) {
        height = Math.max(height, chunk.get().y()[i] + 1);
        width = Math.max(width, chunk.get().x()[i] + 1);
      }
    }
    return new Size(height, width);
  }

  /** Time starts at the first event. A recording shorter than a stack gives one all the same. */
  List<Stack> of(EventRecording recording) {
    long frameMicros = settings.frameTime().toNanos() / 1000;
    long frameEnd = Long.MIN_VALUE;
    for (var next = recording.next(); next.isPresent(); next = recording.next()) {
      EventChunk chunk = next.get();
      for (int i = 0; i < chunk.count(); i++) {
        long micros = chunk.micros()[i];
        if (frameEnd == Long.MIN_VALUE) {
          frameEnd = micros + frameMicros;
        } else if (micros >= frameEnd) {
          long passed = (micros - frameEnd) / frameMicros + 1;
          endFrames(passed);
          frameEnd += passed * frameMicros;
        }
        int row = rows.counted()[chunk.y()[i]];
        int column = columns.counted()[chunk.x()[i]];
        if (chunk.on()[i] && row >= 0 && column >= 0) {
          accumulator.addOn(row * settings.side() + column);
        }
      }
    }
    addStack();
    return stacks;
  }

  /** Once a silence is as long as a stack, the rest of it changes nothing. */
  private void endFrames(long count) {
    for (long ended = 0; ended < Math.min(count, settings.frames()); ended++) {
      if (accumulator.isFull()) {
        addStack();
      }
      accumulator.advance();
    }
  }

  private void addStack() {
    if (stacks.size() == MOST_STACKS) {
      throw new BadInputException(
          "%s: gives more than %d stacks; cut it, or lengthen application.stacks.frame_time"
              .formatted(origin, MOST_STACKS));
    }
    stacks.add(new Stack(List.of(Stack.plane(settings.size(), this::isLit))));
  }

  private boolean isLit(int pixel) {
    int row = rows.shown()[pixel / settings.side()];
    int column = columns.shown()[pixel % settings.side()];
    return row >= 0 && column >= 0 && accumulator.isLit(row * settings.side() + column);
  }
}
