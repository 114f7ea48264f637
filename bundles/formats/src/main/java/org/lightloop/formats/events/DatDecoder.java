package org.lightloop.formats.events;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.lightloop.api.device.Size;

/** DAT version 2: records of a 32-bit time and a 32-bit event, all pixels' or all triggers'. */
final class DatDecoder extends WordDecoder {
  private static final int PLAIN_PIXELS = 0x00;
  private static final int CONTRAST_PIXELS = 0x0C;
  private static final int TRIGGERS = 0x0E;
  private static final int RECORD_BYTES = 8;

  /** Events may be slightly out of order, even on either side of a wrap. */
  private static final int MOST_DISORDER_MICROS = 1_000_000;

  private final boolean ofTriggers;

  private DatDecoder(Size sensor, boolean ofTriggers) {
    super(sensor);
    this.ofTriggers = ofTriggers;
  }

  /** Reads the two bytes that say what the records are. */
  static DatDecoder start(InputStream in, Size sensor) throws IOException {
    int type = in.read();
    int size = in.read();
    if (size < 0) {
      throw new EOFException();
    } else if (size != RECORD_BYTES
        || (type != PLAIN_PIXELS && type != CONTRAST_PIXELS && type != TRIGGERS)) {
      throw new DamagedStreamException(
          "its records are of type "
              + type
              + " and "
              + size
              + " bytes; only pixel events and triggers of 8 bytes are read");
    }
    return new DatDecoder(sensor, type == TRIGGERS);
  }

  @Override
  int wordBytes() {
    return RECORD_BYTES;
  }

  @Override
  void consume(ByteBuffer words) throws DamagedStreamException {
    while (words.remaining() >= RECORD_BYTES && count < FULL) {
      time(words.getInt());
      int word = words.getInt();
      if (ofTriggers) {
        trigger(word >>> 26, word & 0xF);
      } else {
        pixel(word & 0x3FFF, word >> 14 & 0x3FFF, word >>> 28 != 0);
      }
    }
  }

  private void time(int stamp) throws DamagedStreamException {
    int step = stamp - (int) micros;
    if (micros < 0) {
      micros = Integer.toUnsignedLong(stamp);
    } else if (step >= 0 || (step > -MOST_DISORDER_MICROS && micros + step >= 0)) {
      micros += step;
    } else if (Integer.compareUnsigned(stamp, (int) micros) > 0) {
      micros += Integer.toUnsignedLong(step);
    } else {
      throw backwards(-(long) step);
    }
  }
}
