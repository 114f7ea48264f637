package org.lightloop.bench.wire;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** One letter on its way out. Its parts follow each other without waiting, within a window. */
final class Dispatch {
  static final int PARTS_FOR_EACH_ACK = 32;

  // Measured: with larger parts mosquitto spends its time getting and returning memory.
  private static final int PART_BYTES = 40_000;
  private static final int WINDOW_PARTS = 256;
  private static final long STALL_NANOS = Duration.ofSeconds(2).toNanos();

  private final ObjectNode header;
  private final long id;
  private final int attempt;
  private final Thread sender = Thread.currentThread();
  private volatile int acknowledged;

  Dispatch(Packet.Type type, String session, long id, int attempt) {
    this.id = id;
    this.attempt = attempt;
    header = Packet.header(type, session, id, attempt);
  }

  /** Stops early if nothing is acknowledged for a while: the caller's pings then find the loss. */
  void send(Letter letter, Consumer<byte[]> out, BooleanSupplier ended) {
    Body body = letter.body().fromStart();
    int parts = (int) Math.max(1, Math.ceilDiv(body.remaining(), PART_BYTES));
    for (int part = 0; part < parts && awaitRoom(part, ended); part++) {
      ObjectNode line = header.deepCopy();
      if (parts > 1) {
        line.put("part", part).put("parts", parts);
      }
      if (part == 0) {
        line.setAll(letter.fields());
      }
      out.accept(Packet.write(line, body, (int) Math.min(PART_BYTES, body.remaining())));
    }
  }

  void acknowledge(Packet ack) {
    if (ack.id() == id && ack.attempt() == attempt) {
      acknowledged = ack.number("part", 0);
      LockSupport.unpark(sender);
    }
  }

  private boolean awaitRoom(int part, BooleanSupplier ended) {
    long start = System.nanoTime();
    while (part - acknowledged >= WINDOW_PARTS) {
      if (ended.getAsBoolean()
          || sender.isInterrupted()
          || System.nanoTime() - start > STALL_NANOS) {
        return false;
      }
      LockSupport.parkNanos(STALL_NANOS / 100);
    }
    return true;
  }
}
