package org.lightloop.compute.mesh;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.BadInputException;
import org.lightloop.compute.mesh.ButterflyMesh.Parts;
import org.lightloop.compute.mesh.ButterflyMesh.Transform;

class ButterflyMeshTest {
  @ParameterizedTest
  @ValueSource(ints = {2, 4, 8, 16, 32})
  void meshesAreTheirTransforms(int size) {
    for (Transform transform : Transform.values()) {
      Complex[][] mesh = new ButterflyMesh(transform, size).matrix(Parts.IDEAL);
      for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
          double phase =
              switch (transform) {
                case HADAMARD -> Math.PI * Integer.bitCount(row & column);
                case FFT -> -Math.TAU * row * column / size;
                case INVERSE_FFT -> Math.TAU * row * column / size;
              };
          assertEquals(Math.cos(phase) / Math.sqrt(size), mesh[row][column].re(), 1e-12);
          assertEquals(Math.sin(phase) / Math.sqrt(size), mesh[row][column].im(), 1e-12);
        }
      }
    }
  }

  @Test
  void unbalancedCouplersLoseNoPower() {
    Parts uneven =
        new Parts() {
          @Override
          public double split(int column, int mode) {
            return 0.4 + 0.03 * (column + mode);
          }
        };
    for (Complex[] row : new ButterflyMesh(Transform.FFT, 8).matrix(uneven)) {
      assertEquals(1, Stream.of(row).mapToDouble(Complex::power).sum(), 1e-12);
    }
  }

  @Test
  void fourPortsNeedOneCrossing() {
    assertEquals(0, new ButterflyMesh(Transform.FFT, 2).mostCrossings());
    assertEquals(1, new ButterflyMesh(Transform.FFT, 4).mostCrossings());
  }

  @Test
  void otherSizesAreRefused() {
    assertThrows(BadInputException.class, () -> new ButterflyMesh(Transform.FFT, 6));
  }
}
