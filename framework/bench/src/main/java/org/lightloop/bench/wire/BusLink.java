package org.lightloop.bench.wire;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Message;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** A bus that is always there: benches go on while the real one is absent or being replaced. */
@Component(service = BusLink.class)
public final class BusLink {

  private final List<Function<Bus, Bus.Subscription>> interests = new ArrayList<>();
  private final List<Bus.Subscription> subscriptions = new ArrayList<>();
  private final Map<String, Object> retained = new HashMap<>();
  private volatile @Nullable Bus bus;

  @Reference(
      cardinality = ReferenceCardinality.OPTIONAL,
      policy = ReferencePolicy.DYNAMIC,
      unbind = "detach")
  public synchronized void attach(Bus next) {
    endSubscriptions();
    bus = next;
    interests.forEach(each -> subscriptions.add(each.apply(next)));
    retained.forEach((topic, value) -> next.publishJson(topic, value, Bus.Delivery.RETAINED));
  }

  public synchronized void detach(Bus old) {
    if (bus == old) {
      bus = null;
      endSubscriptions();
    }
  }

  /** Listens for as long as this bundle runs. */
  public void subscribe(String filter, Consumer<Message> listener) {
    add(current -> current.subscribe(filter, listener));
  }

  /** As {@link Bus#subscribeDirect}. */
  public void subscribeDirect(String filter, Consumer<Message> listener) {
    add(current -> current.subscribeDirect(filter, listener));
  }

  /** As {@link Bus#publishDirect}. */
  void sendDirect(String topic, byte[] payload) {
    Bus current = bus;
    if (current != null) {
      current.publishDirect(topic, payload);
    }
  }

  private synchronized void add(Function<Bus, Bus.Subscription> interest) {
    interests.add(interest);
    Bus current = bus;
    if (current != null) {
      subscriptions.add(interest.apply(current));
    }
  }

  /** Publishes at most once, and never blocks. */
  public void send(String topic, byte[] payload) {
    Bus current = bus;
    if (current != null) {
      current.publish(Message.of(topic, payload), Bus.Delivery.BEST_EFFORT);
    }
  }

  /** As {@link #send}, for maps, lists, strings, numbers and booleans. */
  public void sendJson(String topic, Object value) {
    Bus current = bus;
    if (current != null) {
      current.publishJson(topic, value, Bus.Delivery.BEST_EFFORT);
    }
  }

  /** Keeps JSON on a topic; an empty value clears it. */
  public synchronized void retain(String topic, Optional<?> value) {
    value.ifPresentOrElse(json -> retained.put(topic, json), () -> retained.remove(topic));
    Bus current = bus;
    if (current != null) {
      value.ifPresentOrElse(
          json -> current.publishJson(topic, json, Bus.Delivery.RETAINED),
          () -> current.publish(Message.of(topic, new byte[0]), Bus.Delivery.RETAINED));
    }
  }

  private void endSubscriptions() {
    subscriptions.forEach(Bus.Subscription::close);
    subscriptions.clear();
  }
}
