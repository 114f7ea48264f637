package org.lightloop.mqtt.bus;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Message;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Messages on their way out. It has no thread: a publisher hands its message straight to the link
 * if the window has room, and each finished message lets the next one in.
 */
final class Outbox {
  private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);
  private static final long MAX_WAITING_BYTES = 64 << 20;
  private static final Duration HOLD = Duration.ofSeconds(30);

  /** An upper bound on a packet's fixed header, lengths and property tags. */
  private static final int FRAMING_BYTES = 32;

  private final Deque<Entry> waiting = new ArrayDeque<>();
  private final Set<Entry> inFlight = new LinkedHashSet<>();
  private final Map<String, Message> retained = new LinkedHashMap<>();
  private @Nullable PahoLink link;
  private long waitingBytes;
  private boolean overflowing;

  /** Compared by identity, as the same message may be sent twice. */
  private static final class Entry {
    final Message message;
    final Bus.Delivery delivery;
    final long since = System.nanoTime();

    Entry(Message message, Bus.Delivery delivery) {
      this.message = message;
      this.delivery = delivery;
    }

    long bytes() {
      int topics = message.topic().length() + message.responseTopic().orElse("").length();
      return message.payload().length + message.correlation().length + topics + FRAMING_BYTES;
    }

    /** Retained values need no holding, since the latest of each is sent on connection. */
    boolean outlivesLink() {
      return delivery == Bus.Delivery.AT_LEAST_ONCE
          || (delivery == Bus.Delivery.RETAINED && message.payload().length == 0);
    }
  }

  synchronized void add(Message message, Bus.Delivery delivery) {
    if (delivery == Bus.Delivery.RETAINED) {
      retained.remove(message.topic());
      if (message.payload().length > 0) {
        retained.put(message.topic(), message);
      }
    }
    Entry entry = new Entry(message, delivery);
    if (link != null || entry.outlivesLink()) {
      enqueue(entry);
      send();
      shed();
    }
  }

  synchronized void attach(PahoLink connected) {
    List<Entry> held = new ArrayList<>(inFlight);
    held.addAll(waiting);
    inFlight.clear();
    waiting.clear();
    waitingBytes = 0;
    long oldest = System.nanoTime() - HOLD.toNanos();
    for (Entry entry : held) {
      boolean fresh = entry.delivery == Bus.Delivery.RETAINED || entry.since - oldest > 0;
      if (entry.outlivesLink() && fresh) {
        enqueue(new Entry(entry.message, entry.delivery));
      }
    }
    retained.values().forEach(message -> enqueue(new Entry(message, Bus.Delivery.RETAINED)));
    link = connected;
    send();
  }

  synchronized void detach() {
    link = null;
    notifyAll();
  }

  /** Waits until all is sent, the link is gone or the time is up. */
  synchronized void drain(Duration limit) throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    while (link != null && !inFlight.isEmpty() && System.nanoTime() < deadline) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }

  private void enqueue(Entry entry) {
    waiting.add(entry);
    waitingBytes += entry.bytes();
  }

  private Entry dequeue() {
    Entry entry = waiting.remove();
    waitingBytes -= entry.bytes();
    return entry;
  }

  /** Drops the oldest messages, so that a stalled broker cannot exhaust memory. */
  private void shed() {
    if (waitingBytes > MAX_WAITING_BYTES && !overflowing) {
      LOG.warn("The broker is not taking messages; the oldest are being dropped");
    }
    overflowing = waitingBytes > MAX_WAITING_BYTES || (overflowing && !waiting.isEmpty());
    Map<String, Entry> current = new LinkedHashMap<>();
    while (waitingBytes > MAX_WAITING_BYTES) {
      Entry dropped = dequeue();
      if (retained.get(dropped.message.topic()) == dropped.message) {
        current.put(dropped.message.topic(), dropped);
      }
    }
    current.values().forEach(this::enqueue);
  }

  private void send() {
    PahoLink to = link;
    while (to != null && !waiting.isEmpty() && inFlight.size() < to.window()) {
      Entry entry = dequeue();
      if (entry.bytes() > to.maxPacket()) {
        LOG.warn(
            "Dropped a message to {}: the broker takes at most {} bytes",
            entry.message.topic(),
            to.maxPacket());
        continue;
      }
      inFlight.add(entry);
      try {
        to.publish(entry.message, entry.delivery, () -> finished(entry));
      } catch (IOException lost) {
        detach();
        return;
      }
    }
  }

  private synchronized void finished(Entry entry) {
    inFlight.remove(entry);
    send();
    if (inFlight.isEmpty()) {
      notifyAll();
    }
  }
}
