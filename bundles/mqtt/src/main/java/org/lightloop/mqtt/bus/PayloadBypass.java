package org.lightloop.mqtt.bus;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.lightloop.api.control.Message;

/**
 * The bytes from a broker, with each PUBLISH payload lifted out and an eight-byte ticket in its
 * place. Paho copies a payload three times, once a byte at a time; this way it is read once, in
 * bulk, and claimed when Paho delivers the message. Packet layout: MQTT 5.0, sections 2 and 3.3.
 */
final class PayloadBypass extends InputStream {
  private static final int PUBLISH = 3;

  private final DataInputStream wire;
  private final int maxPacket;
  private final Predicate<Message> direct;
  private final Map<Long, byte[]> lifted = new ConcurrentHashMap<>();
  private ByteBuffer packet = ByteBuffer.allocate(0);
  private long nextTicket;

  /** {@code direct} is offered each plain message at QoS 0; Paho never sees one that it takes. */
  PayloadBypass(InputStream wire, int maxPacket, Predicate<Message> direct) {
    this.direct = direct;
    this.wire = new DataInputStream(new BufferedInputStream(wire, 1 << 16));
    this.maxPacket = maxPacket;
  }

  /** The payload that a ticket stands for, once. */
  byte[] claim(byte[] ticket) {
    return Objects.requireNonNull(lifted.remove(ByteBuffer.wrap(ticket).getLong()));
  }

  @Override
  public int read() throws IOException {
    return current().get() & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    int count = Math.min(length, current().remaining());
    packet.get(into, offset, count);
    return count;
  }

  private ByteBuffer current() throws IOException {
    while (!packet.hasRemaining()) {
      packet = nextPacket();
    }
    return packet;
  }

  private ByteBuffer nextPacket() throws IOException {
    int first = wire.readUnsignedByte();
    int length = readLength();
    if (length > maxPacket) {
      throw new IOException("the broker sent " + length + " bytes, above the agreed limit");
    }
    byte[] body = first >> 4 == PUBLISH ? withTicket(first, length) : readBytes(length, length);
    if (first >> 4 == PUBLISH && body.length == 0) {
      return ByteBuffer.wrap(body);
    }
    ByteArrayOutputStream whole = new ByteArrayOutputStream(body.length + 5);
    whole.write(first);
    writeLength(body.length, whole);
    whole.writeBytes(body);
    return ByteBuffer.wrap(whole.toByteArray());
  }

  /** The packet's body with a ticket for its payload; empty if the message was taken directly. */
  private byte[] withTicket(int first, int length) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream(128);
    int topicLength = wire.readUnsignedShort();
    body.write(topicLength >> 8);
    body.write(topicLength);
    int packetIdLength = (first & 0b110) == 0 ? 0 : 2;
    byte[] topicAndId = readBytes(topicLength + packetIdLength, length);
    body.writeBytes(topicAndId);
    int propertiesLength = readLength();
    writeLength(propertiesLength, body);
    body.writeBytes(readBytes(propertiesLength, length));
    byte[] payload = readBytes(length - body.size(), length);
    boolean plain = first == PUBLISH << 4 && propertiesLength == 0;
    if (plain && direct.test(Message.of(new String(topicAndId, StandardCharsets.UTF_8), payload))) {
      return new byte[0];
    }
    lifted.put(nextTicket, payload);
    body.writeBytes(ByteBuffer.allocate(Long.BYTES).putLong(nextTicket++).array());
    return body.toByteArray();
  }

  private byte[] readBytes(int count, int packetLength) throws IOException {
    if (count < 0 || count > packetLength) {
      throw new IOException("the broker sent a malformed packet");
    }
    byte[] bytes = new byte[count];
    wire.readFully(bytes);
    return bytes;
  }

  private int readLength() throws IOException {
    int length = 0;
    for (int shift = 0; shift < 28; shift += 7) {
      int digit = wire.readUnsignedByte();
      length |= (digit & 0x7f) << shift;
      if (digit < 0x80) {
        return length;
      }
    }
    throw new IOException("the broker sent a malformed length");
  }

  static void writeLength(int length, ByteArrayOutputStream out) {
    int rest = length;
    for (; rest >= 0x80; rest >>= 7) {
      out.write(rest | 0x80);
    }
    out.write(rest);
  }
}
