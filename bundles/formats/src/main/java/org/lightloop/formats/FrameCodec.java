package org.lightloop.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.lightloop.api.device.Size;

/**
 * Turns the packets of one video stream into grey levels from 0 to 255, row by row from the top.
 */
sealed interface FrameCodec permits PlainFrames, Mpeg4Frames {
  int BITMAP_HEADER_BYTES = 40;

  Size size();

  /** Empty if the packet only repeats the last frame. */
  Optional<byte[]> decode(byte[] packet) throws DamagedFileException;

  /** The codec for a stream's BITMAPINFOHEADER, which its palette or set-up bytes follow. */
  static FrameCodec of(ByteBuffer header) throws DamagedFileException {
    if (header.limit() < BITMAP_HEADER_BYTES) {
      throw new DamagedFileException("damaged: its video format is cut short");
    }
    long width = header.getInt(4);
    long height = header.getInt(8);
    if (width < 1 || height == 0 || width * Math.abs(height) > ImageFormat.MOST_PIXELS) {
      throw new DamagedFileException(
          "its frames are "
              + width
              + "x"
              + height
              + "; one may have "
              + ImageFormat.MOST_PIXELS
              + " pixels at most");
    }
    Size size = new Size((int) Math.abs(height), (int) width);
    byte[] extra = Arrays.copyOfRange(header.array(), BITMAP_HEADER_BYTES, header.limit());
    String name = new String(header.array(), 16, 4, ISO_8859_1).toUpperCase(Locale.ROOT);
    return switch (name) {
      case "\0\0\0\0", "DIB " -> PlainFrames.bitmap(size, header.getShort(14), height > 0, extra);
      case "Y800", "Y8  ", "GREY" -> PlainFrames.grey(size);
      case "I420", "IYUV", "YV12", "NV12" -> PlainFrames.luma(size, 1, 0);
      case "YUY2", "YUYV" -> PlainFrames.luma(size, 2, 0);
      case "UYVY" -> PlainFrames.luma(size, 2, 1);
      case "DX50", "DIVX", "XVID", "FMP4", "MP4V" -> new Mpeg4Frames(size, extra);
      default -> throw unread("the codec " + name.replaceAll("[^ -~]", "?"));
    };
  }

  static DamagedFileException unread(String what) {
    return new DamagedFileException(
        "it uses "
            + what
            + ", which is not read; convert it with"
            + " 'ffmpeg -i IN.avi -c:v rawvideo -pix_fmt gray OUT.avi'");
  }

  /** Video's luma has black at 16 and white at 235. */
  static byte fullRange(int luma) {
    return (byte) Math.clamp(Math.round((luma - 16) * 255f / 219), 0, 255);
  }
}
