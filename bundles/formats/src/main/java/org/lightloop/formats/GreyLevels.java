package org.lightloop.formats;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.NumberType;

/** Turns a decoded image into one grey level for each pixel, without any change of gamma. */
final class GreyLevels {
  private GreyLevels() {}

  static DataArray of(BufferedImage image) {
    ColorModel model = image.getColorModel();
    // getRGB would take grey samples as linear light and brighten them, so it is for palettes.
    boolean direct =
        model instanceof ComponentColorModel
            && (model.getNumColorComponents() == 1
                || model.getColorSpace().getType() == ColorSpace.TYPE_RGB);
    NumberType type = direct ? typeOf(model) : NumberType.UINT8;
    double white = type == NumberType.UINT8 ? 255 : type == NumberType.UINT16 ? 65535 : 1;
    float[] grey = new float[image.getWidth() * image.getHeight()];
    float[] opacity = new float[model.hasAlpha() ? grey.length : 0];
    int colours = direct ? model.getNumColorComponents() : 3;
    double[] pixel = new double[4];
    for (int at = 0; at < grey.length; at++) {
      int x = at % image.getWidth();
      int y = at / image.getWidth();
      if (direct) {
        image.getRaster().getPixel(x, y, pixel);
      } else {
        int rgba = Integer.rotateLeft(image.getRGB(x, y), 8);
        Arrays.setAll(pixel, band -> rgba >> (24 - 8 * band) & 0xFF);
      }
      grey[at] = (float) (colours == 1 ? pixel[0] : luma(pixel[0], pixel[1], pixel[2]));
      if (model.hasAlpha()) {
        opacity[at] = (float) (pixel[colours] / white);
      }
    }
    layOnContrast(grey, opacity, white);
    return pack(grey, type, List.of(image.getHeight(), image.getWidth()));
  }

  /** As in ITU-R BT.601. */
  static double luma(double red, double green, double blue) {
    return 0.299 * red + 0.587 * green + 0.114 * blue;
  }

  private static NumberType typeOf(ColorModel model) {
    return switch (model.getTransferType()) {
      case DataBuffer.TYPE_BYTE -> NumberType.UINT8;
      case DataBuffer.TYPE_USHORT -> NumberType.UINT16;
      default -> NumberType.FLOAT32;
    };
  }

  /** Dark ink goes on white and light ink on black, so that neither vanishes. */
  private static void layOnContrast(float[] grey, float[] opacity, double white) {
    double lightness = 0;
    for (int at = 0; at < opacity.length; at++) {
      lightness += opacity[at] * (grey[at] - white / 2);
    }
    double ground = lightness < 0 ? white : 0;
    for (int at = 0; at < opacity.length; at++) {
      grey[at] = (float) (grey[at] * opacity[at] + ground * (1 - opacity[at]));
    }
  }

  private static DataArray pack(float[] grey, NumberType type, List<Integer> shape) {
    ByteBuffer bytes =
        ByteBuffer.allocate(grey.length * type.bytes()).order(ByteOrder.LITTLE_ENDIAN);
    for (float level : grey) {
      switch (type) {
        case UINT8 -> bytes.put((byte) Math.round(level));
        case UINT16 -> bytes.putShort((short) Math.round(level));
        default -> bytes.putFloat(level);
      }
    }
    return new DataArray(type, shape, bytes.flip());
  }
}
