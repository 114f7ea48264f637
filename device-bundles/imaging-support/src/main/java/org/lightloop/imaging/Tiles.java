package org.lightloop.imaging;

import java.util.Arrays;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Size;

/** Turns the counts of a camera's region into frames, as its {@link Grid} says. */
final class Tiles {
  /** The lines that each tile averages along one axis: {@code from} up to {@code to}. */
  private record Spans(int[] from, int[] to) {
    static Spans of(int lines, int tiles, double fill, boolean flipped) {
      Spans spans = new Spans(new int[tiles], new int[tiles]);
      double pitch = (double) lines / tiles;
      for (int tile = 0; tile < tiles; tile++) {
        double middle = ((flipped ? tiles - 1 - tile : tile) + 0.5) * pitch;
        spans.from[tile] = Math.min((int) Math.round(middle - fill * pitch / 2), (int) middle);
        spans.to[tile] = Math.max((int) Math.round(middle + fill * pitch / 2), (int) middle + 1);
      }
      return spans;
    }

    int length(int tile) {
      return to[tile] - from[tile];
    }
  }

  private final Size size;
  private final int stride;
  private final Spans columns;
  private final Spans rows;
  private final int sensorBits;
  private final int bits;
  private final double clippedShare;

  Tiles(Area area, int sensorBits, Grid grid) {
    Size region = area.size();
    size = new Size(grid.rows().orElse(region.height()), grid.columns().orElse(region.width()));
    bits = grid.bits().orElse(sensorBits);
    if (size.width() > region.width() || size.height() > region.height()) {
      throw new BadInputException("'grid' has " + size + " tiles, in a region of " + region);
    } else if (bits < sensorBits) {
      throw new BadInputException("'grid.bits' must be at least the camera's " + sensorBits);
    }
    this.sensorBits = sensorBits;
    stride = region.width();
    columns = Spans.of(region.width(), size.width(), grid.fill(), area.flipX());
    rows = Spans.of(region.height(), size.height(), grid.fill(), area.flipY());
    clippedShare = grid.clipped();
  }

  Size size() {
    return size;
  }

  /** A frame in which each pixel is the mean of {@code binning} squared tiles. */
  CameraFrame frame(short[] region, int binning) {
    Size binned = new Size(size.height() / binning, size.width() / binning);
    short[] counts = new short[binned.pixels()];
    double[] means = new double[binned.width()];
    double[] clipped = new double[binned.width()];
    int tiles = binning * binning;
    for (int row = 0; row < binned.height(); row++) {
      Arrays.fill(means, 0);
      Arrays.fill(clipped, 0);
      for (int tileRow = row * binning; tileRow < (row + 1) * binning; tileRow++) {
        addTiles(region, tileRow, binning, means, clipped);
      }
      for (int column = 0; column < means.length; column++) {
        counts[row * means.length + column] =
            (short)
                (clipped[column] > clippedShare * tiles
                    ? (1 << bits) - 1
                    : Math.round(means[column] * (1 << bits - sensorBits) / tiles));
      }
    }
    return new CameraFrame(binned, bits, counts);
  }

  private void addTiles(short[] region, int row, int binning, double[] means, double[] clipped) {
    int top = (1 << sensorBits) - 1;
    int allBits = 0;
    for (int column = 0; column < size.width(); column++) {
      long sum = 0;
      int atTop = 0;
      for (int line = rows.from[row]; line < rows.to[row]; line++) {
        int end = line * stride + columns.to[column];
        for (int at = line * stride + columns.from[column]; at < end; at++) {
          int count = Short.toUnsignedInt(region[at]);
          sum += count;
          atTop += (count + 1) >> sensorBits;
          allBits |= count;
        }
      }
      double pixels = rows.length(row) * columns.length(column);
      means[column / binning] += sum / pixels;
      clipped[column / binning] += atTop / pixels;
    }
    if (allBits > top) {
      throw new DeviceException("a frame has counts of more than " + sensorBits + " bits");
    }
  }
}
