package org.lightloop.compute.kernel;

/**
 * Turns the 3 x 3 convolution of a plane into matrix products. The plane is cut into square tiles.
 * Each tile gives one row to each of a few matrices, the points, and each point is multiplied by
 * weights of its own.
 */
sealed interface Tiling permits PatchTiling, WinogradTiling {
  /** The taps within a plane. */
  int TAPS = 9;

  /**
   * Neighbouring tiles of a plane, and their rows in working memory.
   *
   * @param y the first tile's top pixel
   * @param x the first tile's left pixel
   * @param rows where the first tile's padded row lies in the first point
   * @param point the bytes from one point to the next
   * @param spare {@link Tiling#spareBytes} of memory
   */
  record Strip(
      long plane, int channels, int y, int x, int tiles, long rows, long point, long spare) {}

  /** A tile's side in pixels. */
  int side();

  int points();

  /** The length of a tile's row of inputs. */
  int terms(int channels);

  /** The most tiles in a strip. */
  int longestStrip();

  /** The spare memory that any call needs for this many channels. */
  long spareBytes(int channels);

  void gatherInput(Strip strip);

  void scatterOutput(Strip strip);

  /** The adjoint of {@link #scatterOutput}. */
  void gatherGradient(Strip strip);

  /**
   * Turns nine taps, each {@code floats} long in whole vectors, into the weights of each point.
   *
   * @param spare twice as long as the taps
   */
  void spreadWeights(long taps, int floats, long to, long point, long spare);

  /** The adjoint of {@link #spreadWeights} for one output, whose taps are not padded. */
  void collectWeights(long from, long point, int channels, long taps, long spare);
}
