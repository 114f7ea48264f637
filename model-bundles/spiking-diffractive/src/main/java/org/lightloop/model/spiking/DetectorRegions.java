package org.lightloop.model.spiking;

import org.lightloop.api.BadInputException;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.Elements;

/** One square on the sensor for each class, in centred rows: three, four and three for ten. */
final class DetectorRegions {
  private final int side;
  private final int window;

  /** The index of each region's first pixel. */
  private final int[] corners;

  DetectorRegions(int classes, int window, double share) {
    this.window = window;
    side = Math.max(1, (int) Math.round(share * window));
    int rows = (int) Math.round(Math.sqrt(classes));
    double spacing = window / (Math.ceilDiv(classes, rows) + 1.0);
    if (side > spacing) {
      throw new BadInputException(
          "%d detector regions of %d pixels do not fit a window of %d; lower model.region or widen model.window"
              .formatted(classes, side, window));
    }
    corners = new int[classes];
    for (int row = 0, first = 0; row < rows; row++) {
      int end = (int) Math.round((row + 1.0) * classes / rows);
      for (int region = first; region < end; region++) {
        corners[region] =
            edge(row, rows, spacing) * window + edge(region - first, end - first, spacing);
      }
      first = end;
    }
  }

  private DetectorRegions(int side, int window, int[] corners) {
    this.side = side;
    this.window = window;
    this.corners = corners;
  }

  /** A region that fills each tile. */
  static DetectorRegions covering(Tiles tiles) {
    return new DetectorRegions(tiles.side(), tiles.side(), new int[] {0}).inEachOf(tiles);
  }

  /** These regions, which were laid out for one tile, in every tile of a wider window. */
  DetectorRegions inEachOf(Tiles tiles) {
    int[] repeated = new int[tiles.count() * corners.length];
    for (int i = 0; i < repeated.length; i++) {
      int corner = corners[i % corners.length];
      repeated[i] =
          tiles.corner(i / corners.length) + corner / window * tiles.window() + corner % window;
    }
    return new DetectorRegions(side, tiles.window(), repeated);
  }

  private int edge(int index, int count, double spacing) {
    return (int) Math.round((window - side) / 2.0 + (index - (count - 1) / 2.0) * spacing);
  }

  /** The share of each region's pixels that fired, as [batch, classes]. */
  Tensor read(Tensor spikes) {
    int batch = spikes.size(0);
    float perPixel = 1f / (side * side);
    Tensor shares = spikes.tape().result(new int[] {batch, corners.length}, spikes);
    Cores.forEach(
        batch,
        n -> {
          Floats frame = spikes.sample(n);
          for (int region = 0; region < corners.length; region++) {
            float fired = 0;
            for (int y = 0; y < side; y++) {
              fired += Elements.sum(line(frame, region, y));
            }
            shares.sample(n).set(region, fired * perPixel);
          }
        });
    spikes
        .tape()
        .onBackward(
            shares,
            () -> {
              for (int i = 0; i < batch * corners.length; i++) {
                Floats frame = spikes.gradient().part(i / corners.length, batch);
                for (int y = 0; y < side; y++) {
                  Floats line = line(frame, i % corners.length, y);
                  Elements.affine(line, 1, shares.gradient().get(i) * perPixel, line);
                }
              }
            });
    return shares;
  }

  private Floats line(Floats frame, int region, int y) {
    return frame.slice(corners[region] + y * window, side);
  }
}
