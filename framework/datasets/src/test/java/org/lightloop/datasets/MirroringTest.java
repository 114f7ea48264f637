package org.lightloop.datasets;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.lightloop.api.Seeds;

class MirroringTest {
  @Test
  void givesThePictureOrItsMirrorImage() {
    RandomGenerator random = Seeds.stream(1, "mirror");
    Set<String> seen = new HashSet<>();
    for (int draw = 0; draw < 20; draw++) {
      seen.add(
          Arrays.toString(new Augmentation(0, 0, true).apply(new float[] {1, 2, 3, 4}, 2, random)));
    }
    assertEquals(Set.of("[1.0, 2.0, 3.0, 4.0]", "[2.0, 1.0, 4.0, 3.0]"), seen);
  }
}
