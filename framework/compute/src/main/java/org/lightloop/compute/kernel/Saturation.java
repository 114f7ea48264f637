package org.lightloop.compute.kernel;

import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;

/** The term a(1 - e^-bx) of a saturating curve, with an a and a b for each column. */
public record Saturation(Floats a, Floats b) {
  private static final int WORTH_SHARING = 1 << 12;

  /** Adds the term to {@code y} and its derivative to {@code slope}. Negative x counts as 0. */
  public void add(Floats x, Floats y, Floats slope) {
    try (Pins pins = new Pins()) {
      int columns = a.length();
      int n = x.length() / columns * columns;
      long heights = pins.address(a, columns);
      long rates = pins.address(b, columns);
      long from = pins.address(x, n);
      long to = pins.address(y, n);
      long slopes = pins.address(slope, n);
      long rowBytes = Addresses.bytes(columns);
      Cores.splitIf(
          n >= WORTH_SHARING,
          n / columns,
          (first, end, _) -> {
            for (long row = first * rowBytes; row < end * rowBytes; row += rowBytes) {
              addRow(heights, rates, from + row, to + row, slopes + row, columns);
            }
          });
    }
  }

  private static void addRow(long heights, long rates, long x, long y, long slope, int n) {
    for (int i = 0; i < n; i += Lanes.COUNT) {
      FloatVector height = Lanes.load(heights, i, n);
      FloatVector rate = Lanes.load(rates, i, n);
      // Stopping at e^-30 keeps later products from becoming subnormal, which is very slow.
      FloatVector left = Lanes.exp(Lanes.load(x, i, n).max(0).mul(rate).min(30).neg()).mul(height);
      Lanes.addTo(height.sub(left), y, i, n);
      Lanes.addTo(left.mul(rate), slope, i, n);
    }
  }
}
