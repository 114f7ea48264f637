package org.lightloop.app.anomaly;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.lightloop.api.Seeds;
import org.lightloop.compute.statistics.PrincipalAxes;

/**
 * The method of Wang et al.: spectral clustering of the principal components into one cluster more
 * than there are classes. The cluster that matches no class holds the anomalies.
 */
record SpectralDetector(int neighbours, Optional<Double> firstDivisor, long seed)
    implements Detector {
  @Override
  public int[] answers(List<float[]> vectors, int[] known, int classes) {
    RandomGenerator random = Seeds.stream(seed, "clusters");
    // As is usual for this graph, a point counts as one of its own neighbours.
    int[][] graph = Neighbours.among(components(vectors), vectors.size(), neighbours - 1);
    int[] clusters =
        KMeans.cluster(
            new SpectralEmbedding(graph).coordinates(classes + 1, random), classes + 1, random);
    int[][] shared = new int[classes + 1][classes + 1];
    for (int at = 0; at < known.length; at++) {
      shared[clusters[at]][known[at]]++;
    }
    int[] classOf = Matching.best(shared);
    return IntStream.of(clusters).map(cluster -> classOf[cluster]).toArray();
  }

  private double[][] components(List<float[]> vectors) {
    PrincipalAxes axes = PrincipalAxes.of(vectors);
    double[] spread =
        Arrays.stream(axes.correlation().values())
            .map(variance -> Math.sqrt(Math.max(0, variance)))
            .toArray();
    spread[0] = firstDivisor.map(divisor -> spread[0] / divisor).orElse(spread[1]);
    return vectors.stream()
        .map(axes::whiten)
        .map(
            white ->
                IntStream.range(0, white.length)
                    .mapToDouble(at -> white[at] * spread[at])
                    .toArray())
        .toArray(double[][]::new);
  }
}
