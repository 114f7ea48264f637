package org.lightloop.mqtt.bus;

import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.lightloop.api.control.Message;
import org.lightloop.mqtt.protocol.Topics;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands messages to listeners in order, on a thread where they may subscribe and publish. */
final class Inbox implements PahoLink.Receiver, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);
  private static final int MAX_WAITING_BYTES = 64 << 20;
  private static final int BYTES_BESIDE_PAYLOAD = 256;

  private final List<Listener> listeners = new CopyOnWriteArrayList<>();
  private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
  private final Semaphore room = new Semaphore(MAX_WAITING_BYTES);
  private final Thread thread =
      Thread.ofPlatform().name("lightloop-mqtt-inbox").daemon().unstarted(this::deliverAll);
  private volatile boolean closed;

  /** Compared by identity, as one consumer may subscribe twice. */
  static final class Listener {
    private final String filter;
    private final boolean wantsStored;
    private final boolean direct;
    private final Consumer<Message> consumer;

    Listener(String filter, boolean wantsStored, boolean direct, Consumer<Message> consumer) {
      this.direct = direct;
      this.filter = filter;
      this.wantsStored = wantsStored;
      this.consumer = consumer;
    }
  }

  private record Arrival(Message message, boolean stored) {
    int bytes() {
      return message.payload().length + BYTES_BESIDE_PAYLOAD;
    }
  }

  Inbox() {
    thread.start();
  }

  void add(Listener listener) {
    listeners.add(listener);
  }

  boolean remove(Listener listener) {
    return listeners.remove(listener);
  }

  Set<String> filters() {
    return listeners.stream().map(listener -> listener.filter).collect(Collectors.toSet());
  }

  /** Blocks while listeners are far behind, which slows the broker's sending. */
  @Override
  public void accept(Message message, boolean stored) throws InterruptedException {
    Arrival arrival = new Arrival(message, stored);
    room.acquire(arrival.bytes());
    arrivals.add(arrival);
  }

  /** Delivers on the calling thread a message that only direct listeners want. */
  @Override
  public boolean takeDirectly(Message message) {
    List<Listener> wanting =
        listeners.stream().filter(it -> Topics.covers(it.filter, message.topic())).toList();
    if (wanting.isEmpty() || !wanting.stream().allMatch(listener -> listener.direct)) {
      return false;
    }
    wanting.forEach(listener -> tell(listener, message));
    return true;
  }

  private void deliverAll() {
    while (!closed) {
      try {
        deliver(arrivals.take());
      } catch (InterruptedException e) {
        LOG.trace("Woken to see whether the bus has closed");
      }
    }
  }

  private void deliver(Arrival arrival) {
    room.release(arrival.bytes());
    String topic = arrival.message.topic();
    for (Listener listener : listeners) {
      if ((listener.wantsStored || !arrival.stored) && Topics.covers(listener.filter, topic)) {
        tell(listener, arrival.message);
      }
    }
  }

  private static void tell(Listener listener, Message message) {
    try {
      synchronized (listener) {
        listener.consumer.accept(message);
      }
    } catch (RuntimeException | LinkageError | AssertionError e) {
      LOG.warn("A listener to {} failed", listener.filter, e);
    }
  }

  @Override
  public void close() {
    closed = true;
    listeners.clear();
    room.release(MAX_WAITING_BYTES);
    if (Thread.currentThread() != thread) {
      thread.interrupt();
    }
  }
}
