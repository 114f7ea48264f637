package org.lightloop.app.anomaly;

/** The one-to-one pairing of rows and columns with the greatest sum, by a table over subsets. */
final class Matching {
  static final int MOST_ROWS = 21;

  private Matching() {}

  /** Each row's column. */
  static int[] best(int[][] gains) {
    int n = gains.length;
    // For each set of columns: the best that as many of the first rows can do with them.
    int[] sums = new int[1 << n];
    byte[] lastColumn = new byte[1 << n];
    for (int set = 1; set < sums.length; set++) {
      int[] row = gains[Integer.bitCount(set) - 1];
      sums[set] = Integer.MIN_VALUE;
      for (int column = 0; column < n; column++) {
        int rest = set & ~(1 << column);
        if (rest != set && sums[rest] + row[column] > sums[set]) {
          sums[set] = sums[rest] + row[column];
          lastColumn[set] = (byte) column;
        }
      }
    }
    int[] columns = new int[n];
    for (int row = n - 1, set = sums.length - 1; row >= 0; set &= ~(1 << columns[row--])) {
      columns[row] = lastColumn[set];
    }
    return columns;
  }
}
