package org.lightloop.bench.preview;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.lightloop.api.host.Audience;
import org.lightloop.bench.device.Threads;

/**
 * Publishes what one bench's devices were given and what they read, for a few measurements a second
 * and only while somebody watches. It calls no device, and draws on a thread of its own.
 */
public final class Previews {
  private static final long INTERVAL_NANOS = Duration.ofMillis(250).toNanos();

  private final Audience audience;
  private final BiConsumer<String, Map<String, Object>> publisher;
  private final Executor drawing;
  private final AtomicBoolean busy = new AtomicBoolean();
  private volatile long lastShown = System.nanoTime() - INTERVAL_NANOS;

  /** The {@code publisher} gets a role and its preview. */
  public Previews(
      String bench, Audience audience, BiConsumer<String, Map<String, Object>> publisher) {
    this.audience = audience;
    this.publisher = publisher;
    drawing = Threads.serial("preview-" + bench);
  }

  /** Empty unless the measurement that begins now is to be shown. */
  public Optional<Glimpse> next() {
    return audience.isPresent() && !busy.get() && System.nanoTime() - lastShown >= INTERVAL_NANOS
        ? Optional.of(new Glimpse())
        : Optional.empty();
  }

  /** Takes a measurement that completed whole, and returns at once. */
  public void show(Glimpse glimpse) {
    lastShown = System.nanoTime();
    busy.set(true);
    drawing.execute(
        () -> {
          try {
            glimpse.draw(publisher);
          } finally {
            busy.set(false);
          }
        });
  }
}
