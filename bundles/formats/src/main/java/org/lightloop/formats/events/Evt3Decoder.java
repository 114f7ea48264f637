package org.lightloop.formats.events;

import java.nio.ByteBuffer;
import org.lightloop.api.device.Size;

/** EVT 3.0: words of 16 bits that set a row, a time or a base column, or emit events there. */
final class Evt3Decoder extends WordDecoder {
  private static final int ROW = 0x0;
  private static final int SINGLE = 0x2;
  private static final int VECTOR_BASE = 0x3;
  private static final int VECTOR_12 = 0x4;
  private static final int VECTOR_8 = 0x5;
  private static final int TIME_LOW = 0x6;
  private static final int MONITORING_4 = 0x7;
  private static final int TIME_HIGH = 0x8;
  private static final int TRIGGER = 0xA;
  private static final int MONITORING = 0xE;
  private static final int MONITORING_12 = 0xF;
  private static final int PAYLOAD = 0xFFF;
  private static final int ADDRESS = 0x7FF;
  private static final int POLARITY = 0x800;
  private static final int UNKNOWN = -1;

  private int row = UNKNOWN;
  private int base = UNKNOWN;
  private boolean vectorOn;
  private int lastKind = TIME_HIGH;

  Evt3Decoder(Size sensor) {
    super(sensor);
  }

  @Override
  int wordBytes() {
    return Short.BYTES;
  }

  @Override
  boolean isWithinEvent() {
    return lastKind == ROW || lastKind == VECTOR_BASE;
  }

  @Override
  void consume(ByteBuffer words) throws DamagedStreamException {
    while (words.remaining() >= Short.BYTES && count < FULL) {
      int word = words.getChar();
      int kind = word >> 12;
      if (micros < 0 && kind != TIME_HIGH) {
        continue;
      }
      lastKind = kind;
      switch (kind) {
        case ROW -> row = word & ADDRESS;
        case SINGLE -> single(word & ADDRESS, (word & POLARITY) != 0);
        case VECTOR_BASE -> {
          base = word & ADDRESS;
          vectorOn = (word & POLARITY) != 0;
        }
        case VECTOR_12 -> vector(word & PAYLOAD, 12);
        case VECTOR_8 -> vector(word & 0xFF, 8);
        case TIME_LOW -> micros = (micros & ~PAYLOAD) | (word & PAYLOAD);
        case TIME_HIGH -> timeHigh(word & PAYLOAD, 12, 12);
        case TRIGGER -> trigger(word >> 8 & 0xF, word & 1);
        case MONITORING_4, MONITORING, MONITORING_12 -> {}
        default -> irregularities++;
      }
    }
  }

  /** A recording may start in the middle of a row, and those events have no known place. */
  private void single(int x, boolean on) throws DamagedStreamException {
    if (row != UNKNOWN) {
      pixel(x, row, on);
    }
  }

  private void vector(int mask, int length) throws DamagedStreamException {
    if (base != UNKNOWN) {
      for (int left = mask; left != 0; left &= left - 1) {
        single(base + Integer.numberOfTrailingZeros(left), vectorOn);
      }
      // The cap lies outside every sensor, and keeps a run of empty vectors from overflowing.
      base = Math.min(base + length, 1 << 30);
    }
  }
}
