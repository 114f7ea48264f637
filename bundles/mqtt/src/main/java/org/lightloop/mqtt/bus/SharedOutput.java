package org.lightloop.mqtt.bus;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/**
 * The bytes to a broker. Paho flushes after each packet, so its packets are written whole, and a
 * PUBLISH at QoS 0, which has no state in Paho, can go between them from any thread.
 */
final class SharedOutput extends OutputStream {
  private static final int PUBLISH_AT_QOS_0 = 0x30;

  private final OutputStream wire;
  private ByteArrayOutputStream fromPaho = new ByteArrayOutputStream();

  SharedOutput(OutputStream wire) {
    this.wire = new BufferedOutputStream(wire, 1 << 17);
  }

  @Override
  public void write(int oneByte) {
    fromPaho.write(oneByte);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    fromPaho.write(bytes, offset, length);
  }

  @Override
  public synchronized void flush() throws IOException {
    fromPaho.writeTo(wire);
    fromPaho = new ByteArrayOutputStream();
    wire.flush();
  }

  /** Packet layout: MQTT 5.0, section 3.3. */
  synchronized void publish(String topic, byte[] payload) throws IOException {
    byte[] name = topic.getBytes(StandardCharsets.UTF_8);
    ByteArrayOutputStream head = new ByteArrayOutputStream(name.length + 8);
    head.write(PUBLISH_AT_QOS_0);
    PayloadBypass.writeLength(Short.BYTES + name.length + 1 + payload.length, head);
    head.write(name.length >> 8);
    head.write(name.length);
    head.writeBytes(name);
    head.write(0); // No properties.
    head.writeTo(wire);
    wire.write(payload);
    wire.flush();
  }
}
