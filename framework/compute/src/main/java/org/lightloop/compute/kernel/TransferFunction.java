package org.lightloop.compute.kernel;

import org.lightloop.api.data.Floats;

/** The spectrum of a point spread, laid out as {@link Propagator} reads it. */
final class TransferFunction {
  private TransferFunction() {}

  /**
   * One tile for each vector of vertical frequencies, with a row for each horizontal frequency. It
   * includes the scale of both inverse transforms.
   */
  static Floats of(PointSpread spread, PaddedFft vertical, PaddedFft horizontal) {
    int width = spread.real()[0].length;
    int height = spread.real().length;
    float[][][] planes = {spread.real(), spread.imaginary()};
    int columnTiles = Math.ceilDiv(width, Lanes.COUNT);
    Floats columns = evenSpectra(vertical, width, height, (plane, x, y) -> planes[plane][y][x]);
    int tileFloats = columns.length() / columnTiles;
    float scale = 0.25f / vertical.half / horizontal.half;
    return evenSpectra(
        horizontal,
        2 * vertical.half,
        width,
        (plane, frequency, x) ->
            scale
                * columns.get(
                    x / Lanes.COUNT * tileFloats + index(frequency, plane, x % Lanes.COUNT)));
  }

  private interface Signals {
    float at(int plane, int signal, int offset);
  }

  /** Transforms signals that are even about offset 0. Negative offsets fold onto the first half. */
  private static Floats evenSpectra(PaddedFft fft, int count, int length, Signals signals) {
    int tiles = Math.ceilDiv(count, Lanes.COUNT);
    Floats spectra = Floats.allocate(tiles * 2 * fft.half * PaddedFft.ROW_FLOATS);
    Cores.forEach(
        tiles,
        tile -> {
          Floats even = spectra.part(2 * tile, 2 * tiles);
          Floats odd = spectra.part(2 * tile + 1, 2 * tiles);
          int first = tile * Lanes.COUNT;
          for (int n = 0; n < fft.half; n++) {
            for (int plane = 0; plane < 2; plane++) {
              for (int lane = 0; lane < Math.min(Lanes.COUNT, count - first); lane++) {
                float ahead = n < length ? signals.at(plane, first + lane, n) : 0;
                float behind =
                    fft.half - n < length ? signals.at(plane, first + lane, fft.half - n) : 0;
                even.set(index(n, plane, lane), ahead + behind);
                odd.set(index(n, plane, lane), ahead - behind);
              }
            }
          }
          fft.forward(0, even.memory().address(), even.memory().address());
          fft.forward(1, odd.memory().address(), odd.memory().address());
        });
    return spectra;
  }

  private static int index(int row, int plane, int lane) {
    return row * PaddedFft.ROW_FLOATS + plane * Lanes.COUNT + lane;
  }
}
