package org.lightloop.app.anomaly;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.compute.statistics.PrincipalAxes;
import org.lightloop.compute.statistics.Standardisation;

/**
 * Flags cases among whose neighbours the new ones are in surplus. A normal new case is as likely to
 * have such neighbours as a known one, so the known cases' scores give the threshold for a chosen
 * share of false alarms. The others take the class of their known neighbours.
 */
record SurplusDetector(int neighbours, double falseAlarms) implements Detector {
  private static final int VOTERS = 10;

  @Override
  public int[] answers(List<float[]> vectors, int[] known, int classes) {
    double[][] points =
        vectors.stream().map(spreadWithinClasses(vectors, known)::whiten).toArray(double[][]::new);
    int[] scores =
        Stream.of(Neighbours.among(points, points.length, neighbours))
            .mapToInt(near -> surplus(near, known.length))
            .toArray();
    int[] normal = Arrays.stream(scores, 0, known.length).sorted().toArray();
    int threshold = normal[(int) Math.ceil((1 - falseAlarms) * normal.length) - 1];
    int[][] voters = Neighbours.among(points, known.length, VOTERS);
    return IntStream.range(0, points.length)
        .map(at -> scores[at] > threshold ? classes : vote(voters[at], known, classes))
        .toArray();
  }

  private static PrincipalAxes spreadWithinClasses(List<float[]> vectors, int[] known) {
    List<float[]> residuals = new ArrayList<>();
    for (int label : IntStream.of(known).distinct().toArray()) {
      List<float[]> members =
          IntStream.range(0, known.length)
              .filter(at -> known[at] == label)
              .mapToObj(vectors::get)
              .toList();
      double[] mean = Standardisation.of(members).mean();
      for (float[] member : members) {
        float[] residual = new float[mean.length];
        IntStream.range(0, mean.length).forEach(k -> residual[k] = (float) (member[k] - mean[k]));
        residuals.add(residual);
      }
    }
    return PrincipalAxes.of(residuals);
  }

  /** Counts the new neighbours, the nearer ones more. */
  private static int surplus(int[] near, int known) {
    return IntStream.range(0, near.length)
        .filter(rank -> near[rank] >= known)
        .map(rank -> near.length - rank)
        .sum();
  }

  private static int vote(int[] voters, int[] known, int classes) {
    int[] votes = new int[classes];
    int best = known[voters[0]];
    for (int voter : voters) {
      if (++votes[known[voter]] > votes[best]) {
        best = known[voter];
      }
    }
    return best;
  }
}
