package org.lightloop.broker;

import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttMessageType;
import java.time.Duration;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTInterceptor;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.jspecify.annotations.Nullable;

/**
 * Artemis's worker threads, which keep subscriptions and retained publications from overlapping.
 * Artemis stores a retained value a moment after it delivers it, and a subscription made in that
 * moment would never get the value: a command would wait for ever for a run that has ended.
 */
final class Workers extends ThreadPoolExecutor implements MQTTInterceptor {
  private static final int THREADS = 2;

  /** Steady traffic on another port may leave no idle moment. */
  private static final Duration LONGEST_WAIT = Duration.ofMillis(500);

  private final AtomicInteger unfinished = new AtomicInteger();
  private MqttMessageType latest = MqttMessageType.SUBSCRIBE;

  Workers() {
    super(
        THREADS,
        THREADS,
        0,
        TimeUnit.SECONDS,
        new LinkedBlockingQueue<>(),
        Thread.ofPlatform().name("lightloop-broker-", 0).daemon().factory(),
        new DiscardPolicy());
  }

  @Override
  public void execute(Runnable task) {
    unfinished.incrementAndGet();
    super.execute(task);
  }

  @Override
  protected void afterExecute(Runnable task, @Nullable Throwable failure) {
    unfinished.decrementAndGet();
  }

  /** Runs on the network thread, before the packet is handed to a worker. */
  @Override
  public boolean intercept(MqttMessage packet, RemotingConnection connection) {
    MqttMessageType type = packet.fixedHeader().messageType();
    if (type == MqttMessageType.SUBSCRIBE || packet.fixedHeader().isRetain()) {
      takeTurn(type);
    }
    return true;
  }

  private synchronized void takeTurn(MqttMessageType type) {
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    while (type != latest && unfinished.get() > 0 && System.nanoTime() < deadline) {
      LockSupport.parkNanos(100_000);
    }
    latest = type;
  }
}
