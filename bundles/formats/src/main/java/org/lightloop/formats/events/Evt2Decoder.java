package org.lightloop.formats.events;

import java.nio.ByteBuffer;
import org.lightloop.api.device.Size;

/** EVT 2.0: one event in each word of 32 bits, whose top four bits are its kind. */
final class Evt2Decoder extends WordDecoder {
  private static final int DARKER = 0x0;
  private static final int BRIGHTER = 0x1;
  private static final int TIME_HIGH = 0x8;
  private static final int TRIGGER = 0xA;
  private static final int MONITORING = 0xE;
  private static final int LOW_BITS = 6;
  private static final int LOW_MASK = (1 << LOW_BITS) - 1;

  Evt2Decoder(Size sensor) {
    super(sensor);
  }

  @Override
  int wordBytes() {
    return Integer.BYTES;
  }

  @Override
  void consume(ByteBuffer words) throws DamagedStreamException {
    while (words.remaining() >= Integer.BYTES && count < FULL) {
      int word = words.getInt();
      int kind = word >>> 28;
      if (kind == TIME_HIGH) {
        timeHigh(word & 0xFFFFFFF, 28, LOW_BITS);
      } else if (micros < 0) {
        continue;
      } else if (kind == DARKER || kind == BRIGHTER) {
        timeLow(word);
        pixel(word >> 11 & 0x7FF, word & 0x7FF, kind == BRIGHTER);
      } else if (kind == TRIGGER) {
        timeLow(word);
        trigger(word >> 8 & 0x1F, word & 1);
      } else if (kind < MONITORING) {
        irregularities++;
      }
    }
  }

  private void timeLow(int word) {
    micros = (micros & ~LOW_MASK) | (word >> 22 & LOW_MASK);
  }
}
