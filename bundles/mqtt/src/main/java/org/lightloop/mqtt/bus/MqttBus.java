package org.lightloop.mqtt.bus;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Message;
import org.lightloop.mqtt.protocol.Credentials;
import org.lightloop.mqtt.protocol.Json;
import org.lightloop.mqtt.protocol.Secrets;
import org.lightloop.mqtt.protocol.Topics;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The bus over MQTT 5. It connects in the background, and after every loss connects again,
 * subscribes again and publishes its retained values again.
 *
 * <p>A published payload is not copied, so it must not change afterwards. Where two different
 * filters of one bus match a topic, a broker may deliver the message once for each.
 */
public final class MqttBus implements Bus, AutoCloseable {
  /** A larger payload is refused. */
  public static final int MAX_PAYLOAD_BYTES = 16 << 20;

  /** The largest payload, with room for its topic and properties. */
  public static final int MAX_PACKET_BYTES = MAX_PAYLOAD_BYTES + (64 << 10);

  private static final Logger LOG = LoggerFactory.getLogger(MqttBus.class);
  private static final long FIRST_PAUSE_MILLIS = 20;
  private static final long LONGEST_PAUSE_MILLIS = 500;
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Supplier<Optional<Credentials>> credentials;
  private final Optional<Message> will;
  private final Inbox inbox = new Inbox();
  private final Outbox outbox = new Outbox();
  private final CompletableFuture<Optional<String>> firstFailure = new CompletableFuture<>();
  private final Thread keeper;
  private volatile @Nullable PahoLink link;
  private volatile boolean closed;

  /**
   * Starts connecting.
   *
   * @param credentials asked before each attempt; empty while there is no broker
   * @param will retained on its topic when the connection is lost or the bus is closed
   */
  public MqttBus(Supplier<Optional<Credentials>> credentials, Optional<Message> will) {
    this.credentials = credentials;
    this.will = will;
    keeper = Thread.ofPlatform().name("lightloop-mqtt-link").daemon().start(this::keepConnected);
  }

  /** Waits for the first attempt to connect, and gives the reason if it failed. */
  public Optional<String> awaitFirstAttempt() {
    return firstFailure.join();
  }

  public boolean isConnected() {
    PahoLink current = link;
    return current != null && !current.lost().isDone();
  }

  /**
   * {@inheritDoc}
   *
   * @throws BadInputException if the payload is too large or the topic is not one
   */
  @Override
  public void publish(Message message, Delivery delivery) {
    if (message.payload().length > MAX_PAYLOAD_BYTES) {
      throw new BadInputException(
          "a message of " + message.payload().length + " bytes is above the limit of 16 MiB");
    }
    if (!Topics.isPublishable(message.topic())
        || !message.responseTopic().map(Topics::isPublishable).orElse(true)) {
      throw new BadInputException("cannot publish to '" + message.topic() + "': not a valid topic");
    }
    outbox.add(message, delivery);
  }

  @Override
  public void publishDirect(String topic, byte[] payload) {
    PahoLink current = link;
    long room = current == null ? 0 : Math.min(current.maxPacket(), MAX_PAYLOAD_BYTES);
    if (current != null
        && Topics.isPublishable(topic)
        && payload.length + 4L * topic.length() + Long.BYTES <= room) {
      current.publishDirect(topic, payload);
    } else {
      // The ordinary way refuses or drops it, and says why.
      publish(Message.of(topic, payload), Delivery.BEST_EFFORT);
    }
  }

  @Override
  public void publishJson(String topic, Object value, Delivery delivery) {
    publish(Message.of(topic, Json.write(value)), delivery);
  }

  /** {@inheritDoc} While connected, it returns once the broker has answered. */
  @Override
  public Subscription subscribe(String topicFilter, Consumer<Message> listener) {
    return subscribe(topicFilter, true, false, listener);
  }

  @Override
  public Subscription subscribeDirect(String topicFilter, Consumer<Message> listener) {
    return subscribe(topicFilter, true, true, listener);
  }

  /** Subscribes to what is published from now on, and never to a message that the broker kept. */
  public Subscription subscribeToNew(String topicFilter, Consumer<Message> listener) {
    return subscribe(topicFilter, false, false, listener);
  }

  private Subscription subscribe(
      String filter, boolean wantsStored, boolean direct, Consumer<Message> consumer) {
    if (!Topics.isFilter(filter)) {
      throw new BadInputException("'" + filter + "' is not a valid topic filter");
    }
    Inbox.Listener listener = new Inbox.Listener(filter, wantsStored, direct, consumer);
    CompletableFuture<?> answered;
    synchronized (inbox) {
      inbox.add(listener);
      answered = subscribeOn(link, filter);
    }
    answered.join();
    return () -> unsubscribe(filter, listener);
  }

  /** Completes when the broker has answered, or will not. */
  private static CompletableFuture<?> subscribeOn(@Nullable PahoLink on, String filter) {
    if (on == null) {
      return CompletableFuture.completedFuture(false);
    }
    try {
      return CompletableFuture.anyOf(on.subscribe(filter), on.lost())
          .completeOnTimeout(false, PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (IOException lost) {
      return on.lost();
    }
  }

  private void unsubscribe(String filter, Inbox.Listener listener) {
    synchronized (inbox) {
      PahoLink current = link;
      if (inbox.remove(listener) && !inbox.filters().contains(filter) && current != null) {
        try {
          current.unsubscribe(filter);
        } catch (IOException lost) {
          LOG.debug("The subscription to {} ended with the connection", filter);
        }
      }
    }
  }

  private void keepConnected() {
    String ownId = Secrets.generate();
    String lastFailure = "";
    long pause = FIRST_PAUSE_MILLIS;
    while (!closed) {
      String failure = "";
      long began = System.nanoTime();
      Optional<Credentials> next = Optional.empty();
      try {
        next = credentials.get();
        if (next.isPresent()) {
          failure = "lost the broker at " + next.get().endpoint() + ": " + serve(next.get(), ownId);
          lastFailure = "";
        }
      } catch (IOException | RuntimeException e) {
        failure =
            next.map(tried -> "cannot connect to the broker at " + tried.endpoint() + ": ")
                    .orElse("")
                + e.getMessage();
      }
      boolean first = firstFailure.complete(Optional.of(next.isEmpty() ? "no broker" : failure));
      // The first failure is the caller's to report; it is logged only if it lasts.
      if (!closed && !first && !failure.isEmpty() && !failure.equals(lastFailure)) {
        LOG.warn("{}; trying again", failure);
        lastFailure = failure;
      }
      boolean failedSoon = next.isPresent() && System.nanoTime() - began < 1_000_000_000L;
      pause = failedSoon ? Math.min(2 * pause, LONGEST_PAUSE_MILLIS) : FIRST_PAUSE_MILLIS;
      if (!closed) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
      }
    }
  }

  /** Holds one connection until it ends, and returns the reason. */
  private String serve(Credentials as, String ownId) throws IOException {
    // With a will the id is lasting, so that a new connection displaces a half-dead one, whose will
    // would otherwise come later and mark a live process as lost. Nobody else can work it out.
    String seed = will.map(last -> last.topic() + as.password()).orElse(ownId);
    String clientId = "lightloop" + Secrets.digest(seed).substring(0, 14);
    try (PahoLink opened = PahoLink.open(as, clientId, will, inbox)) {
      List<CompletableFuture<?>> answers = new ArrayList<>();
      synchronized (inbox) {
        link = opened;
        inbox.filters().forEach(filter -> answers.add(subscribeOn(opened, filter)));
      }
      if (closed) {
        return "closed";
      }
      // Paho sends subscriptions ahead of messages, so an answer to one of ours cannot be missed.
      outbox.attach(opened);
      answers.forEach(CompletableFuture::join);
      firstFailure.complete(Optional.empty());
      return opened.lost().join();
    } finally {
      link = null;
      outbox.detach();
    }
  }

  /** Sends what is waiting, and the will, if the broker is there. */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    try {
      will.ifPresent(last -> publish(last, Delivery.RETAINED));
      outbox.drain(PATIENCE);
      stop();
      keeper.join(PATIENCE);
    } catch (InterruptedException e) {
      stop();
      Thread.currentThread().interrupt();
    }
  }

  private void stop() {
    closed = true;
    firstFailure.complete(Optional.of("closed"));
    inbox.close();
    PahoLink current = link;
    if (current != null) {
      current.lost().complete("closed");
    }
    LockSupport.unpark(keeper);
  }
}
