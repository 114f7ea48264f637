package org.lightloop.device.kdc101;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.lightloop.api.device.DeviceException;
import org.lightloop.device.kdc101.Reply.Kind;

/** Cuts bytes into messages. APT has no checksum or sync byte, so only a header can be judged. */
final class ReplyParser {
  private static final int LONGEST_DATA = 255;
  private static final byte[] INFO_HEADER = {0x06, 0x00, 0x54, 0x00, (byte) 0x81, 0x50};

  private final ByteBuffer held = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN).flip();
  private boolean seeking;

  /** Takes up to 512 bytes, once {@link #next} has come up empty. */
  void add(byte[] bytes, int count) {
    held.compact().put(bytes, 0, count).flip();
  }

  /** Drops what is held, and whatever comes before the next info message. */
  void seekInfo() {
    held.clear().flip();
    seeking = true;
  }

  /**
   * The next whole message that the driver knows.
   *
   * @throws DeviceException at a header that no controller would send
   */
  Optional<Reply> next() {
    while (held.remaining() >= Reply.HEADER) {
      int start = held.position();
      if (seeking && !held.slice(start, Reply.HEADER).equals(ByteBuffer.wrap(INFO_HEADER))) {
        held.get();
        continue;
      }
      seeking = false;
      Optional<Kind> kind = Kind.of(Short.toUnsignedInt(held.getShort(start)));
      int destination = Byte.toUnsignedInt(held.get(start + 4));
      int length =
          destination < Request.HAS_DATA ? 0 : Short.toUnsignedInt(held.getShort(start + 2));
      if ((destination & ~Request.HAS_DATA) != Request.HOST
          || held.get(start + 5) != Request.CONTROLLER
          || length > LONGEST_DATA
          || kind.filter(known -> known.length != length).isPresent()) {
        throw new DeviceException("the controller's answer is garbled");
      } else if (held.remaining() < Reply.HEADER + length) {
        break;
      }
      byte[] data = new byte[length == 0 ? 2 : length];
      held.get(length == 0 ? start + 2 : start + Reply.HEADER, data);
      held.position(start + Reply.HEADER + length);
      if (kind.isPresent()) {
        return Optional.of(
            new Reply(kind.get(), ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN)));
      }
    }
    return Optional.empty();
  }
}
