package org.lightloop.api.host;

import java.time.Duration;
import java.util.Map;
import org.lightloop.api.control.Command;

/**
 * Whether anybody looks at previews. MQTT does not tell a publisher of its subscribers, so a
 * watcher says so by a command, and repeats it for as long as it watches.
 */
public final class Audience {
  private static final Duration STAY = Duration.ofSeconds(10);

  private volatile boolean present;
  private volatile long lastHeard;

  /** The command by which watchers announce themselves. */
  public Command command(String name) {
    return Command.of(
        name,
        _ -> {
          lastHeard = System.nanoTime();
          present = true;
          return Map.of("seconds", STAY.toSeconds());
        });
  }

  /** Cheap enough to ask at every measurement. */
  public boolean isPresent() {
    return present && System.nanoTime() - lastHeard < STAY.toNanos();
  }
}
