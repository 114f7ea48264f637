package org.lightloop.app.anomaly;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.compute.kernel.Cores;

/** Exact nearest neighbours by Euclidean distance. */
final class Neighbours {
  private Neighbours() {}

  /** For each point, the nearest others among the first {@code candidates}, nearest first. */
  static int[][] among(double[][] points, int candidates, int wanted) {
    int[] order =
        IntStream.range(0, candidates)
            .boxed()
            .sorted(Comparator.comparingDouble(at -> points[at][0]))
            .mapToInt(at -> at)
            .toArray();
    double[][] sorted =
        IntStream.of(order).mapToObj(at -> points[at].clone()).toArray(double[][]::new);
    double[] firsts = Stream.of(sorted).mapToDouble(point -> point[0]).toArray();
    int count = Math.min(wanted, candidates - 1);
    int[][] neighbours = new int[points.length][];
    Cores.forEach(
        points.length,
        self -> {
          Nearest nearest = new Nearest(count);
          double[] point = points[self];
          int found = Arrays.binarySearch(firsts, point[0]);
          int above = found < 0 ? -found - 1 : found;
          // Outwards both ways, until the first coordinate alone is too far.
          for (int below = above - 1; below >= 0 || above < candidates; ) {
            boolean up =
                below < 0
                    || (above < candidates && firsts[above] - point[0] < point[0] - firsts[below]);
            int at = up ? above++ : below--;
            if ((firsts[at] - point[0]) * (firsts[at] - point[0]) > nearest.reach()) {
              break;
            } else if (order[at] != self) {
              nearest.offer(order[at], squaredDistance(point, sorted[at]));
            }
          }
          neighbours[self] = nearest.indices;
        });
    return neighbours;
  }

  /** The nearest so far. Of two that are equally far, the earlier point comes first. */
  private static final class Nearest {
    final int[] indices;
    final double[] distances;

    Nearest(int count) {
      indices = new int[count];
      distances = new double[count];
      Arrays.fill(distances, Double.POSITIVE_INFINITY);
    }

    double reach() {
      return distances.length == 0 ? 0 : distances[distances.length - 1];
    }

    void offer(int index, double distance) {
      for (int place = indices.length - 1;
          place >= 0 && precedes(index, distance, place);
          place--) {
        if (place + 1 < indices.length) {
          indices[place + 1] = indices[place];
          distances[place + 1] = distances[place];
        }
        indices[place] = index;
        distances[place] = distance;
      }
    }

    private boolean precedes(int index, double distance, int place) {
      return distance < distances[place]
          || (distance == distances[place] && index < indices[place]);
    }
  }

  static double squaredDistance(double[] a, double[] b) {
    double sum = 0;
    for (int k = 0; k < a.length; k++) {
      sum += (a[k] - b[k]) * (a[k] - b[k]);
    }
    return sum;
  }
}
