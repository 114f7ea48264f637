package org.lightloop.datasets;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.Seeds;

class AugmentationTest {
  private static final int WIDTH = 31;
  private static final int HEIGHT = 25;

  private final RandomGenerator random = Seeds.stream(1, "augment");

  @Test
  void mirroringGivesThePictureOrItsMirrorImage() {
    Augmentation mirror = new Augmentation(0, 0, true, 0, 0, 0);
    Set<String> seen = new HashSet<>();
    for (int draw = 0; draw < 20; draw++) {
      seen.add(Arrays.toString(mirror.apply(new float[] {1, 2, 3, 4}, 2, random)));
    }
    assertEquals(Set.of("[1.0, 2.0, 3.0, 4.0]", "[2.0, 1.0, 4.0, 3.0]"), seen);
  }

  /** The dot lies five pixels right of the centre, on the third column of knots. */
  @ParameterizedTest
  @CsvSource({
    "0.1, 0, 0, 0, 3.1, 2.5",
    "0, 30, 0, 0, 0.67, 2.5",
    "0, 0, 0.2, 0, 1.11, 0",
    "0, 0, 0, 0.03, 0.93, 0.75"
  })
  void aDotMovesAsFarAsItsBoundAndNoFarther(
      double shift, double rotation, double stretch, double distortion, double right, double down) {
    Augmentation augmentation = new Augmentation(shift, 0, false, rotation, stretch, distortion);
    float[] dot = new float[HEIGHT * WIDTH];
    dot[12 * WIDTH + 20] = 1;
    double farthestRight = 0;
    double farthestDown = 0;
    for (int draw = 0; draw < 2000; draw++) {
      float[] moved = augmentation.apply(dot, WIDTH, random);
      farthestRight = Math.max(farthestRight, Math.abs(centroid(moved, at -> at % WIDTH) - 20));
      farthestDown = Math.max(farthestDown, Math.abs(centroid(moved, at -> at / WIDTH) - 12));
    }
    assertEquals(right, farthestRight, 0.12);
    assertEquals(down, farthestDown, 0.12);
  }

  @Test
  void aShiftKeepsTheLight() {
    float[] dot = new float[HEIGHT * WIDTH];
    dot[12 * WIDTH + 20] = 1;
    assertEquals(
        1,
        moment(new Augmentation(0.1, 0, false, 0, 0, 0).apply(dot, WIDTH, random), _ -> 1),
        1e-5);
  }

  @ParameterizedTest
  @CsvSource({"25,31", "1,7", "7,1", "1,1"})
  void aWarpWithoutATurnAgreesWithMovingAxisByAxis(int height, int width) {
    float[] picture = new float[height * width];
    for (int at = 0; at < picture.length; at++) {
      picture[at] = random.nextFloat();
    }
    for (int seed = 0; seed < 10; seed++) {
      assertArrayEquals(
          new Augmentation(0.2, 0.2, true, 0, 0.1, 0)
              .apply(picture, width, Seeds.stream(seed, "draw")),
          new Augmentation(0.2, 0.2, true, 1e-9, 0.1, 0)
              .apply(picture, width, Seeds.stream(seed, "draw")),
          1e-4f);
    }
  }

  private static double centroid(float[] picture, IntUnaryOperator place) {
    return moment(picture, place) / moment(picture, _ -> 1);
  }

  private static double moment(float[] picture, IntUnaryOperator place) {
    return IntStream.range(0, picture.length)
        .mapToDouble(at -> picture[at] * place.applyAsInt(at))
        .sum();
  }
}
