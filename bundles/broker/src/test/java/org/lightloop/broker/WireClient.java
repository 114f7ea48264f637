package org.lightloop.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A bare MQTT 5 client, which shows the broker's reason codes and sends what a library would not.
 */
final class WireClient implements AutoCloseable {
  /** In place of a reason code: the broker hung up. */
  static final int HUNG_UP = -1;

  static final int NOT_AUTHORIZED = 0x87;

  private final Socket socket;
  private final DataInputStream in;
  private final Deque<String> deliveries = new ArrayDeque<>();

  WireClient(int port) throws IOException {
    socket = new Socket(InetAddress.ofLiteral("127.0.0.1"), port);
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(10_000);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
  }

  /** An empty user or will is left out. */
  int connect(String clientId, String user, String password, String willTopic) throws IOException {
    int flags = 0x02 | (user.isEmpty() ? 0 : 0xc0) | (willTopic.isEmpty() ? 0 : 0x24);
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    body.writeBytes(join(text("MQTT"), bytes(5, flags, 0, 60, 0), text(clientId)));
    if (!willTopic.isEmpty()) {
      body.writeBytes(join(bytes(0), text(willTopic), text("will")));
    }
    if (!user.isEmpty()) {
      body.writeBytes(join(text(user), text(password)));
    }
    return ask(0x10, body.toByteArray()).map(answer -> answer[1] & 0xff).orElse(HUNG_UP);
  }

  int publish(String topic, String payload, boolean retain) throws IOException {
    return ask(retain ? 0x33 : 0x32, join(text(topic), bytes(0, 1, 0), payload.getBytes(UTF_8)))
        .map(answer -> answer.length > 2 ? answer[2] & 0xff : 0)
        .orElse(HUNG_UP);
  }

  /** At QoS 0, so 0 means granted. */
  int subscribe(String filter) throws IOException {
    return lastCode(0x82, join(bytes(0, 1, 0), text(filter), bytes(0)));
  }

  int unsubscribe(String filter) throws IOException {
    return lastCode(0xa2, join(bytes(0, 1, 0), text(filter)));
  }

  private int lastCode(int header, byte[] body) throws IOException {
    return ask(header, body).map(answer -> answer[answer.length - 1] & 0xff).orElse(HUNG_UP);
  }

  /** The next message, as {@code topic payload}; "hung up" if there will be none. */
  String next() throws IOException {
    while (deliveries.isEmpty()) {
      if (read().isEmpty()) {
        return "hung up";
      }
    }
    return deliveries.remove();
  }

  private Optional<byte[]> ask(int header, byte[] body) throws IOException {
    ByteArrayOutputStream packet = new ByteArrayOutputStream();
    packet.write(header);
    int length = body.length;
    do {
      packet.write(length % 128 + (length >= 128 ? 128 : 0));
      length /= 128;
    } while (length > 0);
    packet.writeBytes(body);
    try {
      socket.getOutputStream().write(packet.toByteArray());
    } catch (SocketException reset) {
      return Optional.empty();
    }
    Optional<byte[]> answer = read();
    while (answer.isPresent() && answer.get().length == 0) {
      answer = read();
    }
    return answer;
  }

  /** One packet's body; no bytes for a delivery, which is queued; empty at the end. */
  private Optional<byte[]> read() throws IOException {
    try {
      int type = in.readUnsignedByte() >> 4;
      int length = 0;
      for (int shift = 0, digit = 128; digit >= 128; shift += 7) {
        digit = in.readUnsignedByte();
        length += digit % 128 << shift;
      }
      byte[] body = in.readNBytes(length);
      if (type != 3) {
        return type == 14 ? Optional.empty() : Optional.of(body);
      }
      int topicLength = ByteBuffer.wrap(body).getShort();
      int start = 3 + topicLength + body[2 + topicLength];
      deliveries.add(
          new String(body, 2, topicLength, UTF_8)
              + " "
              + new String(body, start, length - start, UTF_8));
      return Optional.of(new byte[0]);
    } catch (EOFException | SocketException ended) {
      return Optional.empty();
    }
  }

  private static byte[] text(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    return join(bytes(utf8.length >> 8, utf8.length), utf8);
  }

  private static byte[] bytes(int... values) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    IntStream.of(values).forEach(out::write);
    return out.toByteArray();
  }

  private static byte[] join(byte[]... parts) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Stream.of(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }

  /** Without a goodbye, so the will is published. */
  @Override
  public void close() throws IOException {
    socket.close();
  }
}
