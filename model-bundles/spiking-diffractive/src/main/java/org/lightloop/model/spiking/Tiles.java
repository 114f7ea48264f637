package org.lightloop.model.spiking;

import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;

/** Equal squares side by side in the window, in centred rows. */
record Tiles(int count, int window) {
  int columns() {
    return (int) Math.ceil(Math.sqrt(count));
  }

  int side() {
    return window / columns();
  }

  /** The index in the window of the tile's first pixel. */
  int corner(int tile) {
    int columns = columns();
    int row = tile / columns;
    int inRow = Math.min(columns, count - row * columns);
    int top = (window - Math.ceilDiv(count, columns) * side()) / 2 + row * side();
    return top * window + (window - inRow * side()) / 2 + tile % columns * side();
  }

  /** Each pattern of one tile's size, shown in every tile. The mirrors around them stay dark. */
  Tensor replicate(Tensor patterns) {
    int side = side();
    Tensor shown = patterns.tape().empty(patterns.size(0), window, window);
    Cores.forEach(
        patterns.size(0),
        n -> {
          Floats from = patterns.sample(n);
          Floats to = shown.sample(n);
          to.clear();
          for (int tile = 0; tile < count; tile++) {
            int corner = corner(tile);
            for (int y = 0; y < side; y++) {
              to.slice(corner + y * window, side).copyFrom(from.slice(y * side, side));
            }
          }
        });
    return shown;
  }
}
