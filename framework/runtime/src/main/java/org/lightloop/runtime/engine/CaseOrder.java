package org.lightloop.runtime.engine;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.lightloop.api.Seeds;
import org.lightloop.api.strategy.Phase;

/** Which cases each step gets, as a pure function of the seed, the phase and the position. */
final class CaseOrder {
  private final int cases;
  private final long seed;
  private final Phase phase;
  private long pass = -1;
  private int[] shuffled = new int[0];

  CaseOrder(int cases, long seed, Phase phase) {
    this.cases = cases;
    this.seed = seed;
    this.phase = phase;
  }

  static int[] permutation(int length, RandomGenerator random) {
    int[] order = new int[length];
    for (int i = 0; i < length; i++) {
      int other = random.nextInt(i + 1);
      order[i] = order[other];
      order[other] = i;
    }
    return order;
  }

  int[] draw(long first, int count) {
    int[] drawn = new int[count];
    Arrays.setAll(drawn, i -> at(first + i));
    return drawn;
  }

  private int at(long position) {
    int place = (int) (position % cases);
    if (phase.order() == Phase.Order.IN_TURN) {
      return place;
    }
    if (pass != position / cases) {
      pass = position / cases;
      shuffled = permutation(cases, Seeds.stream(seed, "order/" + phase.name(), pass));
    }
    return shuffled[place];
  }
}
