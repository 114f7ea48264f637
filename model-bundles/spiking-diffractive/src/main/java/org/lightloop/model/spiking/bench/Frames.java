package org.lightloop.model.spiking.bench;

import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;

/** Makes and walks through frames, pixel by pixel. */
public final class Frames {
  /** The grey levels in one turn of phase. */
  public static final int LEVELS = 256;

  private Frames() {}

  public static BitFrame where(Size size, IntPredicate isOn) {
    BitFrame frame = BitFrame.dark(size);
    for (int pixel = 0; pixel < size.pixels(); pixel++) {
      if (isOn.test(pixel)) {
        frame.turnOn(pixel);
      }
    }
    return frame;
  }

  /** Levels wrap round at 256. */
  public static GreyFrame grey(Size size, IntUnaryOperator level) {
    byte[] levels = new byte[size.pixels()];
    for (int pixel = 0; pixel < levels.length; pixel++) {
      levels[pixel] = (byte) level.applyAsInt(pixel);
    }
    return new GreyFrame(size, levels);
  }

  public static GreyFrame flat(Size size) {
    return new GreyFrame(size, new byte[size.pixels()]);
  }

  /** A picture with its top left corner here on a panel that is otherwise 0. */
  public static GreyFrame pasted(GreyFrame picture, Size panel, int left, int top) {
    byte[] levels = new byte[panel.pixels()];
    int width = picture.size().width();
    for (int row = 0; row < picture.size().height(); row++) {
      System.arraycopy(
          picture.levels(), row * width, levels, (top + row) * panel.width() + left, width);
    }
    return new GreyFrame(panel, levels);
  }

  public static void forEachOn(BitFrame frame, IntConsumer pixel) {
    long[] words = frame.words();
    for (int word = 0; word < words.length; word++) {
      for (long rest = words[word]; rest != 0; rest &= rest - 1) {
        pixel.accept(word * Long.SIZE + Long.numberOfTrailingZeros(rest));
      }
    }
  }

  public static Point centreOf(int pixel, Size size) {
    int row = pixel / size.width();
    return new Point(pixel % size.width() + 0.5, row + 0.5);
  }

  public static Point middle(Size size) {
    return new Point(size.width() / 2.0, size.height() / 2.0);
  }
}
