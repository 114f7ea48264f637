package org.lightloop.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Message;
import org.lightloop.bench.device.Threads;

/** A broker in memory that can lose and repeat messages. */
public final class MemoryBus implements Bus {
  private record Listener(Pattern filter, Consumer<Message> listener) {}

  public final Map<String, Message> retained = new ConcurrentHashMap<>();
  public final List<Message> sent = new CopyOnWriteArrayList<>();
  public volatile ToIntFunction<Message> copies = _ -> 1;

  private final List<Listener> listeners = new CopyOnWriteArrayList<>();
  private final ExecutorService network = Threads.serial("memory-bus");

  @Override
  public void publish(Message message, Delivery delivery) {
    sent.add(message);
    if (delivery == Delivery.RETAINED) {
      retained.compute(message.topic(), (_, _) -> message.payload().length == 0 ? null : message);
    }
    for (int i = copies.applyAsInt(message); i > 0; i--) {
      listeners.forEach(listener -> deliver(message, listener));
    }
  }

  @Override
  public void publishJson(String topic, Object value, Delivery delivery) {
    byte[] json = new ObjectMapper().valueToTree(value).toString().getBytes(StandardCharsets.UTF_8);
    publish(Message.of(topic, json), delivery);
  }

  @Override
  public Subscription subscribe(String filter, Consumer<Message> consumer) {
    Listener listener =
        new Listener(Pattern.compile(filter.replace("+", "[^/]+").replace("#", ".*")), consumer);
    listeners.add(listener);
    retained.values().forEach(message -> deliver(message, listener));
    return () -> listeners.remove(listener);
  }

  /** Returns once all that was published so far has been delivered. */
  public void awaitDelivery() {
    CompletableFuture.runAsync(() -> {}, network).join();
  }

  public static String text(Message message) {
    return message == null ? "" : new String(message.payload(), StandardCharsets.ISO_8859_1);
  }

  private void deliver(Message message, Listener listener) {
    if (listener.filter.matcher(message.topic()).matches()) {
      network.execute(() -> listener.listener.accept(message));
    }
  }
}
