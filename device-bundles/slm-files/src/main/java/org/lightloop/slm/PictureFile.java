package org.lightloop.slm;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;

/** An 8-bit grey picture as a file, such as a flatness correction. No gamma is ever applied. */
public final class PictureFile {
  private static final int LARGEST_SIDE = 8192;

  private PictureFile() {}

  /**
   * Reads a BMP, PNG or TIFF file.
   *
   * @throws BadInputException if it cannot be read, or has colour or more than 8 bits
   */
  public static GreyFrame read(Path file) {
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
      if (!readers.hasNext()) {
        throw new BadInputException(file + " is not a BMP, PNG or TIFF picture");
      }
      ImageReader reader = readers.next();
      try {
        reader.setInput(in);
        if (Math.max(reader.getWidth(0), reader.getHeight(0)) > LARGEST_SIDE) {
          throw new BadInputException(file + " has a side of over " + LARGEST_SIDE + " pixels");
        }
        return levels(reader.read(0), file);
      } finally {
        reader.dispose();
      }
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      String cause = Files.isRegularFile(file) ? "it is damaged or cut short" : "no such file";
      throw new BadInputException("cannot read the picture " + file + ": " + cause, e);
    }
  }

  /** The content of an 8-bit BMP file, which the vendors' programs take. */
  public static byte[] bitmap(GreyFrame picture) {
    Size size = picture.size();
    BufferedImage image =
        new BufferedImage(size.width(), size.height(), BufferedImage.TYPE_BYTE_GRAY);
    image.getRaster().setDataElements(0, 0, size.width(), size.height(), picture.levels());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "bmp", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static GreyFrame levels(BufferedImage image, Path file) {
    Raster raster = image.getRaster();
    // getRGB would brighten grey samples, which it takes for linear light.
    boolean samples =
        raster.getNumBands() < 3 && !(image.getColorModel() instanceof IndexColorModel);
    if (raster.getSampleModel().getSampleSize(0)
        > DataBuffer.getDataTypeSize(DataBuffer.TYPE_BYTE)) {
      throw new BadInputException(file + " has more than 8 bits for each pixel");
    }
    Size size = new Size(image.getHeight(), image.getWidth());
    byte[] levels = new byte[size.pixels()];
    for (int at = 0; at < levels.length; at++) {
      int x = at % size.width();
      int y = at / size.width();
      int colour = samples ? raster.getSample(x, y, 0) * 0x010101 : image.getRGB(x, y) & 0xFFFFFF;
      if (colour != (colour & 0xFF) * 0x010101) {
        throw new BadInputException(file + " has colour in it; an SLM's pictures are grey");
      }
      levels[at] = (byte) colour;
    }
    return new GreyFrame(size, levels);
  }
}
