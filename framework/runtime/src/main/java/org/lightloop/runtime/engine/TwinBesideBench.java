package org.lightloop.runtime.engine;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.lightloop.api.data.Floats;
import org.lightloop.api.host.Thumbnail;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.ArrayPool;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;

/**
 * Draws a measured case beside what the ideal twin makes of the same input. The twin runs on a
 * copy, with a tape, a pool and random numbers of its own, so the run cannot tell that it was
 * watched.
 */
public final class TwinBesideBench {
  private static final long LEAST_INTERVAL_NANOS = Duration.ofSeconds(1).toNanos();

  /** All stages together take at most one part in this many of the run's time. */
  private static final int TIME_SHARE = 50;

  private final Map<String, Long> nextTurn = new HashMap<>();

  /** Empty if this stage was drawn a moment ago. Call it on the run's thread. */
  public Optional<Map<String, Object>> drawIfDue(Stage stage, Tensor input, Tensor measured) {
    long start = System.nanoTime();
    if (start - nextTurn.getOrDefault(stage.name(), start) < 0) {
      return Optional.empty();
    }
    try {
      return Optional.of(draw(stage, input, measured));
    } catch (RuntimeException e) {
      // Looking at a run must never end it.
      org.slf4j.LoggerFactory.getLogger(TwinBesideBench.class)
          .debug("no preview of {}", stage.name(), e);
      return Optional.empty();
    } finally {
      long rest = (System.nanoTime() - start) * TIME_SHARE * (nextTurn.size() + 1);
      nextTurn.put(stage.name(), start + Math.max(LEAST_INTERVAL_NANOS, rest));
    }
  }

  private static Map<String, Object> draw(Stage stage, Tensor input, Tensor measured) {
    int last = input.size(0) - 1;
    int[] shape = input.shape().clone();
    shape[0] = 1;
    try (ArrayPool pool = new ArrayPool();
        Tape tape = new Tape(pool, new SplittableRandom(0), List.of())) {
      Tensor copy = tape.empty(shape);
      copy.floats().copyFrom(input.sample(last));
      Plane plane = Plane.of(measured.shape());
      Thumbnail twin = thumbnail(plane, stage.twin(copy).floats());
      Thumbnail bench = thumbnail(plane, measured.sample(last));
      double low = Math.min(twin.low(), bench.low());
      double high = Math.max(twin.high(), bench.high());
      return Map.of(
          "stage", stage.name(), "twin", twin.toJson(low, high), "bench", bench.toJson(low, high));
    }
  }

  private static Thumbnail thumbnail(Plane plane, Floats values) {
    return new Thumbnail(plane.size(), at -> at < plane.pixels() ? values.get(at) : 0);
  }
}
