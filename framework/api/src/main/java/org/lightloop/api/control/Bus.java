package org.lightloop.api.control;

import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/** This process's connection to the MQTT broker. It reconnects and resubscribes by itself. */
@ProviderType
public interface Bus {
  /** How hard the bus tries to deliver a message. */
  enum Delivery {
    /** QoS 0, and dropped while the broker is away. */
    BEST_EFFORT,
    /** QoS 1, and held for a while if the broker is away. It may arrive twice. */
    AT_LEAST_ONCE,
    /** Kept by the broker, and sent again after a reconnection. An empty payload clears it. */
    RETAINED
  }

  /** Never waits for the broker, so a slow or absent one cannot slow a run. */
  void publish(Message message, Delivery delivery);

  /** Publishes maps, lists, strings, numbers and booleans as JSON. */
  void publishJson(String topic, Object value, Delivery delivery);

  /** The listener gets messages in order, off the network thread. It should not block for long. */
  Subscription subscribe(String topicFilter, Consumer<Message> listener);

  /**
   * Publishes at QoS 0 on the calling thread, for requests and replies that a run waits on. Blocks
   * while the broker is not reading, and may overtake messages given to {@link #publish}.
   */
  default void publishDirect(String topic, byte[] payload) {
    publish(Message.of(topic, payload), Delivery.BEST_EFFORT);
  }

  /** The listener may be called on the network thread, ahead of others. It must not block. */
  default Subscription subscribeDirect(String topicFilter, Consumer<Message> listener) {
    return subscribe(topicFilter, listener);
  }

  /** Ends a subscription. */
  @ProviderType
  interface Subscription extends AutoCloseable {
    @Override
    void close();
  }
}
