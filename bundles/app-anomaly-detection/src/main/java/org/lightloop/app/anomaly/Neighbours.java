package org.lightloop.app.anomaly;

import java.util.Arrays;
import org.lightloop.compute.kernel.Cores;

/** Exact nearest neighbours by Euclidean distance. */
final class Neighbours {
  private Neighbours() {}

  /** For each point, the nearest others among the first {@code candidates}, nearest first. */
  static int[][] among(double[][] points, int candidates, int wanted) {
    int[][] neighbours = new int[points.length][];
    Cores.forEach(
        points.length,
        at -> neighbours[at] = nearest(points, at, candidates, Math.min(wanted, candidates - 1)));
    return neighbours;
  }

  private static int[] nearest(double[][] points, int self, int candidates, int count) {
    int[] found = new int[count];
    double[] distances = new double[count];
    Arrays.fill(distances, Double.POSITIVE_INFINITY);
    for (int other = 0; other < candidates; other++) {
      double distance = squaredDistance(points[self], points[other]);
      if (other != self && distance < distances[count - 1]) {
        int place = count - 1;
        for (; place > 0 && distances[place - 1] > distance; place--) {
          distances[place] = distances[place - 1];
          found[place] = found[place - 1];
        }
        distances[place] = distance;
        found[place] = other;
      }
    }
    return found;
  }

  static double squaredDistance(double[] a, double[] b) {
    double sum = 0;
    for (int k = 0; k < a.length; k++) {
      sum += (a[k] - b[k]) * (a[k] - b[k]);
    }
    return sum;
  }
}
