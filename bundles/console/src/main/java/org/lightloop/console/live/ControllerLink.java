package org.lightloop.console.live;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.mqtt.client.CommandFailedException;
import org.lightloop.mqtt.client.ControllerClient;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The console's own MQTT connection. It shares no queue or thread with the runs, so whatever
 * happens here looks to them like any other client.
 */
public final class ControllerLink implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ControllerLink.class);
  private static final long CONNECT_MILLIS = 100;
  private static final long WATCH_SECONDS = 4;

  // The client has the first of these filters too. An overlapping one would double its messages.
  private static final List<String> FILTERS =
      List.of("controller/+", "run/+/+", "bench/+/device/+/+", "agent/+/state");

  private final Path home;
  private final Mirror mirror;
  private final ScheduledExecutorService keeper =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("lightloop-console-link").daemon().factory());
  private volatile @Nullable ControllerClient client;

  public ControllerLink(Path home, Mirror mirror) {
    this.home = home;
    this.mirror = mirror;
  }

  /** Connects in the background, since the broker may still be starting. */
  public void start() {
    keeper.execute(this::connect);
    keeper.scheduleWithFixedDelay(this::watch, WATCH_SECONDS, WATCH_SECONDS, TimeUnit.SECONDS);
  }

  public boolean isOnline() {
    ControllerClient connected = client;
    return connected != null && connected.isOnline();
  }

  /** As {@link ControllerClient#call}. */
  public Object call(String command, Map<String, ?> fields) {
    ControllerClient connected = client;
    if (connected == null) {
      throw new CommandFailedException("the controller is still starting");
    }
    return connected.call(command, fields);
  }

  /** A feed for one more browser, with the previews turned on. Empty if there are too many. */
  public Optional<Feed> join() {
    Optional<Feed> feed = mirror.join();
    feed.ifPresent(_ -> keeper.execute(this::watch));
    return feed;
  }

  @Override
  public void close() {
    mirror.close();
    synchronized (this) {
      keeper.shutdownNow();
    }
    Optional.ofNullable(client).ifPresent(ControllerClient::close);
  }

  private void connect() {
    Optional<ControllerClient> connected = ControllerClient.connect(home);
    connected.ifPresent(
        each ->
            FILTERS.forEach(filter -> each.bus().subscribe(Mirror.ROOT + filter, mirror::accept)));
    synchronized (this) {
      if (keeper.isShutdown()) {
        connected.ifPresent(ControllerClient::close);
      } else if (connected.isPresent()) {
        client = connected.get();
      } else {
        keeper.schedule(this::connect, CONNECT_MILLIS, TimeUnit.MILLISECONDS);
      }
    }
  }

  private void watch() {
    try {
      if (mirror.isWatched() && isOnline()) {
        call("run/watch", Map.of());
        call("bench/watch", Map.of());
      }
    } catch (BadInputException | CommandFailedException e) {
      LOG.debug("The previews were not turned on: {}", e.getMessage());
    }
  }
}
