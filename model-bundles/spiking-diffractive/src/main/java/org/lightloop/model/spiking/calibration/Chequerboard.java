package org.lightloop.model.spiking.calibration;

import java.util.List;
import java.util.stream.IntStream;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;
import org.lightloop.model.spiking.bench.Affine;
import org.lightloop.model.spiking.bench.Footprint;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.Point;

/**
 * A board of squares in the middle of the window, shown a square at a time. Diffraction blurs a
 * whole board, and its symmetry would hide a mirror or a quarter turn.
 *
 * @param across the squares along each side
 * @param side of a square, in SLM pixels
 */
record Chequerboard(int window, int across, int side) {
  /** Each square is a quarter of the window wide. */
  Chequerboard(int window, int across) {
    this(window, across, window / 4);
  }

  int squares() {
    return across * across;
  }

  /** In the window. */
  List<Point> centres() {
    return IntStream.range(0, squares())
        .mapToObj(n -> Frames.centreOf(n, new Size(across, across)))
        .map(at -> new Point(margin() + at.x() * side, margin() + at.y() * side))
        .toList();
  }

  /** The square that a place in the window is on, or -1. */
  int squareAt(Point place) {
    int column = (int) Math.floor((place.x() - margin()) / side);
    int row = (int) Math.floor((place.y() - margin()) / side);
    return Math.min(column, row) < 0 || Math.max(column, row) >= across
        ? -1
        : row * across + column;
  }

  boolean isWhite(Point place) {
    int square = squareAt(place);
    return square >= 0 && (square / across + square % across) % 2 == 0;
  }

  /** The mirrors that light a square, with its side multiplied by {@code growth}. */
  BitFrame mirrors(int square, double growth, Affine toDmd, Size dmd) {
    Size one = new Size(1, 1);
    Affine place = Affine.scaling(growth * side, Frames.middle(one), centres().get(square));
    return new Footprint(one, place.then(toDmd), dmd).place(Frames.where(one, _ -> true));
  }

  private int margin() {
    return (window - across * side) / 2;
  }
}
