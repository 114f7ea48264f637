package org.lightloop.app.video;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.lightloop.datasets.Winner;

/** The votes of one video's stacks. */
final class Ballot {
  private final Video video;
  private final int[] votes;
  private final double[] sums;

  private Ballot(Video video, int actions) {
    this.video = video;
    votes = new int[actions];
    sums = new double[actions];
  }

  /** A ballot for each video that has any of these cases, in order. */
  static List<Ballot> count(StackList stacks, int[] cases, List<float[]> outputs) {
    Map<Integer, Ballot> ballots = new TreeMap<>();
    for (int at = 0; at < cases.length; at++) {
      float[] output = outputs.get(at);
      ballots
          .computeIfAbsent(
              stacks.videoNumber(cases[at]), n -> new Ballot(stacks.videos().get(n), output.length))
          .add(output);
    }
    return List.copyOf(ballots.values());
  }

  private void add(float[] output) {
    votes[Winner.of(output)]++;
    Arrays.setAll(sums, action -> sums[action] + output[action]);
  }

  Video video() {
    return video;
  }

  int votesFor(int action) {
    return votes[action];
  }

  int voters() {
    return IntStream.of(votes).sum();
  }

  /** The action with most votes; of several, that with the largest sum of outputs. */
  int winner() {
    int best = 0;
    for (int action = 1; action < votes.length; action++) {
      if (votes[action] > votes[best]
          || (votes[action] == votes[best] && sums[action] > sums[best])) {
        best = action;
      }
    }
    return best;
  }
}
