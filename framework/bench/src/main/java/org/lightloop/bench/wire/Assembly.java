package org.lightloop.bench.wire;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Joins the parts of one letter at a time. A repeated part is ignored; a gap ends the letter. */
final class Assembly {
  private static final long MOST_BYTES =
      Math.min(Letter.LARGEST_BYTES, Runtime.getRuntime().maxMemory() / 3);
  private static final int MOST_PARTS = 1 << 20;

  private @Nullable Packet first;
  private Body body = new Body();
  private int received;

  Optional<Letter> add(Packet packet) {
    int part = packet.number("part", 0);
    Packet start = first;
    if (start == null || start.id() != packet.id() || start.attempt() != packet.attempt()) {
      if (part != 0) {
        return Optional.empty();
      }
      start = packet;
      first = packet;
      body = new Body();
      received = 0;
    }
    if (part != received) {
      return Optional.empty();
    }
    body.add(packet.data());
    if (body.remaining() > MOST_BYTES || ++received > MOST_PARTS) {
      throw Fields.malformed("at most " + MOST_BYTES + " bytes in one call");
    } else if (received < start.number("parts", 1)) {
      return Optional.empty();
    }
    Letter whole = new Letter(start.header(), body);
    first = null;
    body = new Body();
    return Optional.of(whole);
  }
}
