package org.lightloop.formats;

import java.awt.image.BufferedImage;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFormat;

/**
 * PNG, JPEG, BMP, GIF and TIFF, as grey levels of the file's own depth. Pages become a first axis.
 */
final class ImageFormat implements DataFormat {
  static final int MOST_PIXELS = 32_000_000;
  private static final int MOST_PAGES = 100_000;
  private static final List<String> SIGNATURES =
      List.of("89504e47", "ffd8ff", "49492a00", "4d4d002a", "424d", "47494638");

  @Override
  public String name() {
    return "image";
  }

  @Override
  public boolean recognises(byte[] head) {
    String start = HexFormat.of().formatHex(head, 0, Math.min(4, head.length));
    return SIGNATURES.stream().anyMatch(start::startsWith);
  }

  @Override
  public Map<String, DataArray> read(Path file) throws IOException {
    try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
      ImageReader reader = ImageIO.getImageReaders(in).next();
      try {
        reader.setInput(in, false, true);
        return Map.of("", stack(pages(reader)));
      } finally {
        reader.dispose();
      }
    } catch (IIOException | EOFException | RuntimeException e) {
      // The JDK's decoders throw unchecked exceptions of many kinds on damaged files.
      String detail = e.getMessage() == null ? "" : " (" + e.getMessage() + ")";
      throw new DamagedFileException(
          "unreadable image: truncated, damaged or unsupported" + detail);
    }
  }

  private static List<DataArray> pages(ImageReader reader) throws IOException {
    // The JPEG decoder only warns about lost data, and fills it with grey.
    List<String> losses = new ArrayList<>();
    reader.addIIOReadWarningListener(
        (_, warning) -> {
          if (warning.matches("(?is).*(truncated|premature end).*")) {
            losses.add(warning);
          }
        });
    List<DataArray> pages = new ArrayList<>();
    long pixels = 0;
    for (int page = 0; page == 0 || hasPage(reader, page); page++) {
      pixels += (long) reader.getWidth(page) * reader.getHeight(page);
      if (pixels > MOST_PIXELS || page >= MOST_PAGES) {
        throw new DamagedFileException(
            "an image may have " + MOST_PIXELS + " pixels and " + MOST_PAGES + " pages at most");
      }
      BufferedImage image = reader.read(page);
      if (!losses.isEmpty()) {
        throw new IIOException(losses.getFirst());
      }
      pages.add(GreyLevels.of(image));
    }
    return pages;
  }

  /** Further images in a JPEG are previews. */
  private static boolean hasPage(ImageReader reader, int page) throws IOException {
    try {
      return reader.getFormatName().startsWith("tif") && reader.getWidth(page) > 0;
    } catch (IndexOutOfBoundsException pastTheLast) {
      return false;
    }
  }

  private static DataArray stack(List<DataArray> pages) throws IOException {
    DataArray first = pages.getFirst();
    if (pages.size() == 1) {
      return first;
    }
    ByteBuffer all = ByteBuffer.allocate(first.bytes().limit() * pages.size());
    for (DataArray page : pages) {
      if (page.type() != first.type() || !page.shape().equals(first.shape())) {
        throw new DamagedFileException("its pages differ in size or depth");
      }
      all.put(page.bytes().duplicate());
    }
    List<Integer> shape = List.of(pages.size(), first.shape().get(0), first.shape().get(1));
    return new DataArray(first.type(), shape, all.flip());
  }
}
