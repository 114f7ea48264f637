package org.lightloop.device.kdc101;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One message from the controller.
 *
 * @param data what follows the header, or a short message's two parameters
 */
record Reply(Kind kind, ByteBuffer data) {
  static final int HEADER = 6;

  /** The messages that the driver reads, with the length of their data. */
  enum Kind {
    INFO(0x0006, 84),
    FAULT(0x0080, 0),
    EXPLAINED_FAULT(0x0081, 68),
    ENABLED(0x0212, 0),
    POSITION(0x0412, 6),
    VELOCITY(0x0415, 14),
    HOMING(0x0442, 14),
    HOMED(0x0444, 0),
    MOVED(0x0464, 14),
    STOPPED(0x0466, 14),
    STATUS(0x0491, 14);

    final int id;
    final int length;

    Kind(int id, int length) {
      this.id = id;
      this.length = length;
    }

    static Optional<Kind> of(int id) {
      return Stream.of(values()).filter(kind -> kind.id == id).findFirst();
    }
  }

  /** The encoder's count, in a position or a status. */
  int counts() {
    return data.getInt(2);
  }

  /** Text that ends at its first zero. */
  String text(int offset, int length) {
    return StandardCharsets.US_ASCII
        .decode(data.slice(offset, length))
        .toString()
        .split("\0", 2)[0]
        .strip();
  }
}
