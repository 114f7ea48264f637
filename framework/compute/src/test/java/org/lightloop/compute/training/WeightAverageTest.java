package org.lightloop.compute.training;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;

class WeightAverageTest {
  @Test
  void adoptsTheMeanAlsoWhenRebuiltBetweenSteps() {
    try (RunState state = new RunState()) {
      Parameter weight = state.parameter("weight", new int[] {1}, _ -> {});
      for (float value : new float[] {1, 2, 6}) {
        weight.floats().set(0, value);
        new WeightAverage(state.scope("average"), List.of(weight)).include();
      }
      new WeightAverage(state.scope("average"), List.of(weight)).adopt();
      assertEquals(3, weight.floats().get(0), 1e-6);
      assertEquals(Set.of("weight"), state.arrays().keySet());
    }
  }
}
