package org.lightloop.mqtt.server;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** The requests seen lately, so that a repeated one is answered again but not run again. */
final class RequestLog {
  /** How long a finished request is remembered. */
  static final Duration MEMORY = Duration.ofMinutes(15);

  private static final int REPLIES_KEPT = 256;
  private static final byte[] ALREADY_RUN =
      Replies.failure("this request has already run, and its reply is no longer kept", false);

  private final InstantSource clock;
  private final Set<String> running = new HashSet<>();
  private final LinkedHashMap<String, Instant> finished = new LinkedHashMap<>();
  private final LinkedHashMap<String, byte[]> replies = new LinkedHashMap<>();

  RequestLog(InstantSource clock) {
    this.clock = clock;
  }

  synchronized boolean knows(String key) {
    return running.contains(key) || finished.containsKey(key);
  }

  synchronized void begin(String key) {
    running.add(key);
  }

  synchronized void finish(String key, byte[] reply) {
    Instant now = clock.instant();
    running.remove(key);
    finished.put(key, now);
    replies.put(key, reply);
    if (replies.size() > REPLIES_KEPT) {
      replies.pollFirstEntry();
    }
    while (finished.firstEntry().getValue().isBefore(now.minus(MEMORY))) {
      finished.pollFirstEntry();
    }
    notifyAll();
  }

  /** The reply to a known request; empty while it runs, since it will then be answered anyway. */
  synchronized Optional<byte[]> replyTo(String key) {
    return running.contains(key)
        ? Optional.empty()
        : Optional.of(replies.getOrDefault(key, ALREADY_RUN));
  }

  synchronized void awaitIdle(Duration limit) throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    while (!running.isEmpty() && System.nanoTime() < deadline) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }
}
