package org.lightloop.device.aravis;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** The monochrome formats of GenICam. */
public enum PixelFormat {
  MONO8("Mono8", 0x01080001, 8),
  MONO10("Mono10", 0x01100003, 10),
  MONO12("Mono12", 0x01100005, 12),
  MONO16("Mono16", 0x01100007, 16),
  /** Two pixels in three bytes, low bits first. */
  MONO12P("Mono12p", 0x010C0047, 12),
  /** Two pixels in three bytes, of which the middle one has the low bits of both. */
  MONO12_PACKED("Mono12Packed", 0x010C0006, 12);

  private static final ValueLayout.OfShort WORD =
      ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  final String feature;
  final int code;
  final int depth;

  PixelFormat(String feature, int code, int depth) {
    this.feature = feature;
    this.code = code;
    this.depth = depth;
  }

  /** The bits that a pixel takes up in a frame. */
  int stride() {
    return code >> 16 & 0xFF;
  }

  /** Unpacks {@code length} pixels of a frame, from the pixel {@code first}. */
  void unpack(MemorySegment frame, int first, short[] counts, int to, int length) {
    if (stride() == Short.SIZE) {
      MemorySegment.copy(frame, WORD, 2L * first, counts, to, length);
      return;
    }
    for (int pixel = 0; pixel < length; pixel++) {
      long at = first + pixel;
      counts[to + pixel] =
          (short) (this == MONO8 ? frame.get(ValueLayout.JAVA_BYTE, at) & 0xFF : packed(frame, at));
    }
  }

  private int packed(MemorySegment frame, long pixel) {
    int word = frame.get(WORD, pixel * 3 / 2) & 0xFFFF;
    if (pixel % 2 == 1) {
      return word >> 4;
    }
    return this == MONO12P ? word & 0xFFF : (word & 0xFF) << 4 | word >> 8 & 0xF;
  }
}
