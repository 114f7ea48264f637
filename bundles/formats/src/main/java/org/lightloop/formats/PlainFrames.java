package org.lightloop.formats;

import java.util.Optional;
import org.lightloop.api.device.Size;

/**
 * Uncompressed frames, as camera software and ImageJ write them.
 *
 * @param step the bytes from one pixel to the next
 * @param bottomUp whether the last row comes first
 * @param padded whether each row may be filled up to four bytes
 */
record PlainFrames(Size size, int step, boolean bottomUp, boolean padded, Level level)
    implements FrameCodec {
  private static final int PALETTE_ENTRY = 4;

  /** The grey level of the pixel that starts at an index. */
  interface Level {
    byte at(byte[] packet, int index);
  }

  static PlainFrames grey(Size size) {
    return new PlainFrames(size, 1, false, true, (packet, at) -> packet[at]);
  }

  static PlainFrames luma(Size size, int step, int offset) {
    return new PlainFrames(
        size,
        step,
        false,
        step > 1,
        (packet, at) -> FrameCodec.fullRange(packet[at + offset] & 0xFF));
  }

  static PlainFrames bitmap(Size size, int bits, boolean bottomUp, byte[] palette)
      throws DamagedFileException {
    if (bits == 24 || bits == 32) {
      return new PlainFrames(size, bits / Byte.SIZE, bottomUp, true, PlainFrames::ofBlueGreenRed);
    } else if (bits != Byte.SIZE) {
      throw FrameCodec.unread("bitmaps of " + bits + " bits");
    }
    byte[] levels = new byte[256];
    for (int index = 0; index < levels.length; index++) {
      int at = index * PALETTE_ENTRY;
      levels[index] =
          at + PALETTE_ENTRY <= palette.length ? ofBlueGreenRed(palette, at) : (byte) index;
    }
    return new PlainFrames(size, 1, bottomUp, true, (packet, at) -> levels[packet[at] & 0xFF]);
  }

  private static byte ofBlueGreenRed(byte[] bytes, int at) {
    return (byte)
        Math.round(GreyLevels.luma(bytes[at + 2] & 0xFF, bytes[at + 1] & 0xFF, bytes[at] & 0xFF));
  }

  @Override
  public Optional<byte[]> decode(byte[] packet) throws DamagedFileException {
    int width = size.width();
    int height = size.height();
    // Some writers leave the padding out.
    int aligned = Math.ceilDiv(width * step, 4) * 4;
    int stride = padded && packet.length >= aligned * height ? aligned : width * step;
    if (packet.length < stride * height) {
      throw new DamagedFileException(
          "damaged: " + packet.length + " bytes are too few for " + size + " pixels");
    }
    byte[] grey = new byte[size.pixels()];
    for (int y = 0; y < height; y++) {
      int from = (bottomUp ? height - 1 - y : y) * stride;
      for (int x = 0; x < width; x++) {
        grey[y * width + x] = level.at(packet, from + x * step);
      }
    }
    return Optional.of(grey);
  }
}
