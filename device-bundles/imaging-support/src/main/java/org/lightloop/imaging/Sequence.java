package org.lightloop.imaging;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.DeviceException;

/**
 * The frames of one measurement, gathered while its patterns are still being shown. Only their
 * order ties frames to patterns, so one too few or too many discards them all.
 */
final class Sequence {
  private static final Duration POLL = Duration.ofMillis(5);
  private static final long CONFIRM_NANOS = Duration.ofMillis(250).toNanos();

  private final int wanted;
  private final Trigger trigger;
  private final long timeoutNanos;
  private final long surplusNanos;
  private final Function<short[], CameraFrame> pooling;
  private final List<CameraFrame> frames = new ArrayList<>();
  private final CompletableFuture<Boolean> armed = new CompletableFuture<>();
  private volatile boolean asked;

  Sequence(
      int wanted,
      Trigger trigger,
      Transfer transfer,
      double exposureSeconds,
      Function<short[], CameraFrame> pooling) {
    this.wanted = wanted;
    this.trigger = trigger;
    this.pooling = pooling;
    long exposure = Math.round(exposureSeconds * 1e9);
    timeoutNanos = exposure + transfer.timeout().toNanos();
    surplusNanos = trigger == Trigger.SOFTWARE ? 0 : exposure + transfer.surplusWait().toNanos();
  }

  /** Completes when the camera is ready for its first trigger. */
  CompletableFuture<Boolean> armed() {
    return armed;
  }

  /** Says that every hardware trigger has been sent. Time-outs count from here. */
  void ask() {
    asked = true;
  }

  /**
   * Runs on the camera's thread, from arming until the frames are complete or it is interrupted.
   */
  List<CameraFrame> gather(FrameSource source, short[] counts) {
    try (Running _ = source::stop) {
      try {
        source.start();
        armed.complete(true);
      } catch (RuntimeException e) {
        armed.completeExceptionally(e);
        throw e;
      }
      while (!asked) {
        take(source, counts, POLL);
      }
      while (frames.size() < wanted) {
        awaitFrame(source, counts);
      }
      long end = System.nanoTime() + surplusNanos;
      do {
        take(
            source,
            counts,
            Duration.ofNanos(Math.clamp(end - System.nanoTime(), 0, POLL.toNanos())));
      } while (System.nanoTime() - end < 0);
      return frames;
    }
  }

  private void awaitFrame(FrameSource source, short[] counts) {
    if (trigger == Trigger.SOFTWARE) {
      source.trigger();
    }
    long start = System.nanoTime();
    long confirmed = start;
    while (!take(source, counts, POLL)) {
      long now = System.nanoTime();
      if (now - start > timeoutNanos) {
        String advice =
            trigger == Trigger.SOFTWARE
                ? ""
                : frames.isEmpty()
                    ? "; check the trigger cable, or set trigger=software for a still scene"
                    : "; the patterns may come faster than the camera reads out";
        throw new DeviceException(frames.size() + " of " + wanted + " frames came" + advice);
      } else if (now - confirmed > CONFIRM_NANOS) {
        source.confirm();
        confirmed = System.nanoTime();
      }
    }
  }

  private boolean take(FrameSource source, short[] counts, Duration wait) {
    if (Thread.currentThread().isInterrupted()) {
      throw new DeviceException("the frames are no longer wanted");
    } else if (!source.next(counts, wait)) {
      return false;
    } else if (frames.size() == wanted || (trigger == Trigger.SOFTWARE && !asked)) {
      throw new DeviceException(
          "the camera took more frames than it had triggers for; something else triggers it");
    }
    return frames.add(pooling.apply(counts));
  }

  private interface Running extends AutoCloseable {
    @Override
    void close();
  }
}
