package org.lightloop.formats;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.NumberType;

/**
 * One grey DICOM image.
 *
 * @param frame the steps of one column and one row, in DICOM's left, back and head millimetres
 */
record DicomSlice(
    String series,
    DataArray pixels,
    double slope,
    double intercept,
    double[] position,
    double[] frame,
    double thickness) {
  static DicomSlice of(DicomElements file) throws DamagedFileException {
    if (file.unsignedShort(0x00280002, "number of samples per pixel") != 1
        || file.text(0x00280004).startsWith("PALETTE")) {
      throw new DamagedFileException("it is a colour image");
    }
    if (file.decimals(0x00280008, 1)[0] != 1) {
      throw new DamagedFileException(
          "it is a multi-frame image, which is not read; convert it to NIfTI");
    }
    double[] axes = file.decimals(0x00200037, 1, 0, 0, 0, 1, 0);
    // Pixel Spacing gives the distance between rows first.
    double[] spacing = file.decimals(0x00280030, 1, 1);
    return new DicomSlice(
        file.text(0x0020000E),
        pixels(file),
        file.decimals(0x00281053, 1)[0],
        file.decimals(0x00281052, 0)[0],
        file.decimals(0x00200032, 0, 0, 0),
        IntStream.range(0, 6).mapToDouble(i -> axes[i] * spacing[1 - i / 3]).toArray(),
        file.decimals(0x00180050, 1)[0]);
  }

  private static DataArray pixels(DicomElements file) throws DamagedFileException {
    int rows = file.unsignedShort(0x00280010, "number of rows");
    int columns = file.unsignedShort(0x00280011, "number of columns");
    int allocated = file.unsignedShort(0x00280100, "number of bits allocated");
    int stored = file.unsignedShort(0x00280101, "number of bits stored");
    boolean signed = file.unsignedShort(0x00280103, "pixel representation") == 1;
    if ((allocated != 8 && allocated != 16)
        || stored < 1
        || stored > allocated
        || rows == 0
        || columns == 0) {
      throw new DamagedFileException(
          "it has %d x %d pixels of %d bits in %d; only 8 and 16 bits are read"
              .formatted(rows, columns, stored, allocated));
    }
    int width = allocated / 8;
    ByteBuffer data = file.bytes(DicomElements.PIXEL_DATA);
    long size = (long) rows * columns * width;
    // Two bytes of run-length data stand for at most 128.
    if (size > data.remaining() * (file.isRunLength() ? 64L : 1)) {
      throw new DamagedFileException(
          "truncated: it holds too little data for " + rows + " x " + columns + " pixels");
    }
    ArrayLayout.requireRoom((double) size);
    int count = rows * columns;
    ByteBuffer raw = file.isRunLength() ? expand(data, count, width) : data;
    ByteBuffer values = ByteBuffer.allocate(count * Short.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    int unused = Integer.SIZE - stored;
    for (int i = 0; i < count; i++) {
      int top = (width == 1 ? raw.get(i) : raw.getShort(2 * i)) << unused;
      values.putShort(2 * i, (short) (signed ? top >> unused : top >>> unused));
    }
    return new DataArray(
        signed ? NumberType.INT16 : NumberType.UINT16, List.of(rows, columns), values);
  }

  /** PS3.5 annex G: one PackBits segment for each byte of a pixel, the most significant first. */
  private static ByteBuffer expand(ByteBuffer data, int count, int width)
      throws DamagedFileException {
    ByteBuffer raw = ByteBuffer.allocate(count * width);
    try {
      for (int segment = 0; segment < width; segment++) {
        int at = data.getInt(4 + 4 * segment);
        for (int pixel = 0; pixel < count; ) {
          int code = data.get(at++);
          for (int i = 0; code != Byte.MIN_VALUE && i <= Math.abs(code) && pixel < count; i++) {
            raw.put(pixel++ * width + segment, data.get(code < 0 ? at : at + i));
          }
          at += code == Byte.MIN_VALUE ? 0 : Math.max(code, 0) + 1;
        }
      }
    } catch (IndexOutOfBoundsException _) {
      throw new DamagedFileException("its run-length data is truncated or damaged");
    }
    return raw;
  }

  /** The unit vector at right angles to the slice. */
  double[] normal() {
    double[] cross = new double[3];
    Arrays.setAll(
        cross,
        i ->
            frame[(i + 1) % 3] * frame[3 + (i + 2) % 3]
                - frame[(i + 2) % 3] * frame[3 + (i + 1) % 3]);
    double length =
        Math.max(Double.MIN_NORMAL, Math.hypot(cross[0], Math.hypot(cross[1], cross[2])));
    return Arrays.stream(cross).map(part -> part / length).toArray();
  }

  /** How far along its normal the slice lies. */
  double depth() {
    double[] normal = normal();
    return IntStream.range(0, 3).mapToDouble(i -> normal[i] * position[i]).sum();
  }

  /** The affine of a volume that starts with this slice and goes on by {@code step}. */
  double[] affine(double[] step) {
    double[] affine = new double[12];
    for (int row = 0; row < 3; row++) {
      double[] parts = {frame[row], frame[3 + row], step[row], position[row]};
      for (int column = 0; column < 4; column++) {
        affine[4 * row + column] = row < 2 ? -parts[column] : parts[column];
      }
    }
    return affine;
  }
}
