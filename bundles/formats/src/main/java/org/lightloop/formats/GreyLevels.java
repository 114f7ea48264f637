package org.lightloop.formats;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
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
    if (direct && image.getRaster().getNumBands() == 1 && type != NumberType.FLOAT32) {
      return asStored(image.getRaster(), type);
    }
    double white = type == NumberType.UINT8 ? 255 : type == NumberType.UINT16 ? 65535 : 1;
    float[] grey = new float[image.getWidth() * image.getHeight()];
    float[] opacity = new float[model.hasAlpha() ? grey.length : 0];
    int colours = direct ? model.getNumColorComponents() : 3;
    int bands = direct ? image.getRaster().getNumBands() : 4;
    int width = image.getWidth();
    float[] line = new float[width * bands];
    for (int y = 0; y < image.getHeight(); y++) {
      if (direct) {
        image.getRaster().getPixels(0, y, width, 1, line);
      } else {
        unpack(image.getRGB(0, y, width, 1, null, 0, width), line);
      }
      for (int at = y * width, x = 0; x < line.length; at++, x += bands) {
        grey[at] = colours == 1 ? line[x] : (float) luma(line[x], line[x + 1], line[x + 2]);
        if (opacity.length > 0) {
          opacity[at] = (float) (line[x + colours] / white);
        }
      }
    }
    layOnContrast(grey, opacity, white);
    return pack(grey, type, List.of(image.getHeight(), image.getWidth()));
  }

  private static DataArray asStored(Raster raster, NumberType type) {
    int width = raster.getWidth();
    ByteBuffer bytes =
        ByteBuffer.allocate(width * raster.getHeight() * type.bytes())
            .order(ByteOrder.LITTLE_ENDIAN);
    ShortBuffer words = bytes.asShortBuffer();
    for (int y = 0; y < raster.getHeight(); y++) {
      Object line = raster.getDataElements(0, y, width, 1, null);
      if (line instanceof short[] levels) {
        words.put(levels);
      } else {
        bytes.put(y * width, (byte[]) line);
      }
    }
    return new DataArray(type, List.of(raster.getHeight(), width), bytes);
  }

  private static void unpack(int[] argb, float[] rgba) {
    for (int at = 0; at < rgba.length; at++) {
      rgba[at] = Integer.rotateLeft(argb[at / 4], 8) >> (24 - 8 * (at % 4)) & 0xFF;
    }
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
