package org.lightloop.app.anomaly;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Lloyd's algorithm from several k-means++ starts, of which the tightest result is kept. */
final class KMeans {
  private static final int STARTS = 30;
  private static final int MOST_ROUNDS = 300;

  private final double[][] points;
  private final List<double[]> centres = new ArrayList<>();
  private final int[] clusters;
  private final double[] distances;

  private KMeans(double[][] points, int count, RandomGenerator random) {
    this.points = points;
    clusters = new int[points.length];
    distances = new double[points.length];
    Arrays.fill(distances, 1);
    while (centres.size() < count) {
      centres.add(points[drawByDistance(random)]);
      assign();
    }
    for (int round = 0; round < MOST_ROUNDS; round++) {
      recentre();
      if (!assign()) {
        break;
      }
    }
  }

  static int[] cluster(double[][] points, int count, RandomGenerator random) {
    return Stream.generate(() -> new KMeans(points, count, random))
        .limit(STARTS)
        .min(Comparator.comparingDouble(KMeans::spread))
        .orElseThrow()
        .clusters;
  }

  private double spread() {
    return Arrays.stream(distances).sum();
  }

  private int drawByDistance(RandomGenerator random) {
    double left = random.nextDouble() * spread();
    int at = 0;
    while (at < points.length - 1 && left >= distances[at]) {
      left -= distances[at++];
    }
    return at;
  }

  /** Gives each point its nearest centre, and tells whether any changed. */
  private boolean assign() {
    int[] before = clusters.clone();
    Arrays.fill(distances, Double.POSITIVE_INFINITY);
    for (int cluster = 0; cluster < centres.size(); cluster++) {
      for (int at = 0; at < points.length; at++) {
        double distance = Neighbours.squaredDistance(points[at], centres.get(cluster));
        if (distance < distances[at]) {
          distances[at] = distance;
          clusters[at] = cluster;
        }
      }
    }
    return !Arrays.equals(before, clusters);
  }

  /** A cluster that has lost all its points keeps its centre. */
  private void recentre() {
    double[][] sums = new double[centres.size()][points[0].length];
    int[] members = new int[sums.length];
    for (int at = 0; at < points.length; at++) {
      members[clusters[at]]++;
      for (int k = 0; k < points[at].length; k++) {
        sums[clusters[at]][k] += points[at][k];
      }
    }
    for (int cluster = 0; cluster < sums.length; cluster++) {
      int count = members[cluster];
      if (count > 0) {
        centres.set(cluster, Arrays.stream(sums[cluster]).map(sum -> sum / count).toArray());
      }
    }
  }
}
