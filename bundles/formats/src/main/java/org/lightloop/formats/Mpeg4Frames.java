package org.lightloop.formats;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jcodec.codecs.mpeg4.MPEG4Decoder;
import org.jcodec.codecs.mpeg4.MPEG4DecodingContext;
import org.jcodec.common.io.BitReader;
import org.jcodec.common.logging.LogLevel;
import org.jcodec.common.logging.Logger;
import org.jcodec.common.model.ColorSpace;
import org.jcodec.common.model.Picture;
import org.lightloop.api.device.Size;

/**
 * MPEG-4 part 2 (DivX, Xvid), by JCodec. JCodec gives wrong pictures for some of the codec's tools
 * without failing, so each frame's headers are read here first and those tools are refused.
 */
final class Mpeg4Frames implements FrameCodec {
  private static final int PREDICTED = 1;

  /** The stuffing after a frame's last block, and the bit reader's rounding. */
  private static final int MOST_UNREAD_BYTES = 4;

  static {
    // JCodec would print its errors and carry on. This bundle has its own copy of the logger.
    Logger.addSink(
        message -> {
          if (message.getLevel() == LogLevel.ERROR) {
            throw new IllegalStateException(message.getMessage());
          }
        });
  }

  private final Size size;
  private final MPEG4Decoder decoder = new MPEG4Decoder();
  private final MPEG4DecodingContext headers = new MPEG4DecodingContext();
  private byte[] setUp;

  Mpeg4Frames(Size size, byte[] setUp) {
    this.size = size;
    this.setUp = setUp;
  }

  @Override
  public Size size() {
    return size;
  }

  @Override
  public Optional<byte[]> decode(byte[] packet) throws DamagedFileException {
    ByteBuffer bytes =
        ByteBuffer.allocate(setUp.length + packet.length).put(setUp).put(packet).flip();
    setUp = new byte[0];
    try {
      if (!isCoded(bytes.duplicate())) {
        // The decoder must see any headers that came with it.
        decoder.decodeFrame(bytes, new byte[0][]);
        return Optional.empty();
      }
      Picture room = Picture.create(headers.mbWidth * 16, headers.mbHeight * 16, ColorSpace.YUV420);
      Picture picture = decoder.decodeFrame(bytes, room.getData());
      if (hasUnreadData(bytes)) {
        throw new DamagedFileException("damaged: it has more data than its picture needs");
      }
      return Optional.of(grey(picture));
    } catch (RuntimeException e) {
      throw new DamagedFileException("damaged, or MPEG-4 beyond the simple profile");
    }
  }

  private boolean isCoded(ByteBuffer bytes) throws DamagedFileException {
    if (!headers.readHeaders(bytes)) {
      throw new DamagedFileException("damaged: it has no MPEG-4 picture");
    }
    int start = bytes.position();
    int kind = bytes.get(start) >> 6 & 3;
    boolean coded = headers.readVOPHeader(BitReader.createBitReader(bytes));
    if (headers.width != size.width() || headers.height != size.height()) {
      throw new DamagedFileException("damaged: its size is not the video's");
    } else if (kind > PREDICTED || headers.getPackedMode()) {
      throw FrameCodec.unread("MPEG-4's B-frames or global motion");
    } else if (headers.quarterPel || headers.shape != 0 || isInterlaced()) {
      throw FrameCodec.unread("MPEG-4's quarter pixels, shapes or interlacing");
    } else if (hasSlices(bytes, start, kind == PREDICTED ? headers.fcodeForward : 1)) {
      throw FrameCodec.unread("MPEG-4's slices");
    }
    return coded;
  }

  /** A slice starts on a whole byte with 15 + {@code motionCode} zeros and a one. */
  private static boolean hasSlices(ByteBuffer bytes, int start, int motionCode) {
    for (int at = start; at + 2 < bytes.limit(); at++) {
      if (bytes.getShort(at) == 0 && (bytes.get(at + 2) & 0xFF) >> (Byte.SIZE - motionCode) == 1) {
        return true;
      }
    }
    return false;
  }

  /** Encoders may fill a packet up with zeros. */
  private static boolean hasUnreadData(ByteBuffer bytes) {
    return IntStream.range(bytes.position() + MOST_UNREAD_BYTES, bytes.limit())
        .anyMatch(at -> bytes.get(at) != 0);
  }

  private boolean isInterlaced() {
    try {
      Field interlacing = MPEG4DecodingContext.class.getDeclaredField("interlacing");
      interlacing.setAccessible(true);
      return interlacing.getBoolean(headers);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this JCodec has no field 'interlacing'", e);
    }
  }

  private byte[] grey(Picture picture) {
    byte[] signedLuma = picture.getPlaneData(0);
    byte[] grey = new byte[size.pixels()];
    for (int y = 0, to = 0; y < size.height(); y++) {
      for (int x = 0; x < size.width(); x++) {
        grey[to++] = FrameCodec.fullRange(signedLuma[y * picture.getWidth() + x] + 128);
      }
    }
    return grey;
  }
}
