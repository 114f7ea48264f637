package org.lightloop.device.kdc101;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The APT messages that the host sends to channel 1 of a controller. All fields are little-endian.
 */
final class Request {
  static final int HOST = 0x01;
  static final int CONTROLLER = 0x50;
  static final int HAS_DATA = 0x80;

  static final byte[] INFO = brief(0x0005, 0, 0);
  static final byte[] UPDATES_OFF = brief(0x0012, 0, 0);
  static final byte[] KEEP_ALIVE = brief(0x0492, 0, 0);
  static final byte[] ENABLE = brief(0x0210, 1, 1);
  static final byte[] IS_ENABLED = brief(0x0211, 1, 0);
  static final byte[] POSITION = brief(0x0411, 1, 0);
  static final byte[] VELOCITY = brief(0x0414, 1, 0);
  static final byte[] HOMING = brief(0x0441, 1, 0);
  static final byte[] HOME = brief(0x0443, 1, 0);
  static final byte[] STOP = brief(0x0465, 1, 2);
  static final byte[] STATUS = brief(0x0490, 1, 0);

  private Request() {}

  static byte[] moveTo(int counts) {
    return withData(0x0453, counts);
  }

  static byte[] setVelocity(int acceleration, int velocity) {
    return withData(0x0413, 0, acceleration, velocity);
  }

  private static byte[] brief(int id, int first, int second) {
    return new byte[] {(byte) id, (byte) (id >> 8), (byte) first, (byte) second, CONTROLLER, HOST};
  }

  private static byte[] withData(int id, int... fields) {
    int length = Short.BYTES + fields.length * Integer.BYTES;
    ByteBuffer frame = ByteBuffer.allocate(Reply.HEADER + length).order(ByteOrder.LITTLE_ENDIAN);
    frame.putShort((short) id).putShort((short) length);
    frame.put((byte) (CONTROLLER | HAS_DATA)).put((byte) HOST).putShort((short) 1);
    frame.asIntBuffer().put(fields);
    return frame.array();
  }
}
