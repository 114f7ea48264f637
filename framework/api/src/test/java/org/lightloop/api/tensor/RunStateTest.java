package org.lightloop.api.tensor;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RunStateTest {
  private final RunState state = new RunState();

  @AfterEach
  void free() {
    state.close();
  }

  @Test
  void kernelsAndNd4jSeeTheSameMemory() {
    NativeArray array = state.array("a", 2, 3);
    array.floats().set(4, 7);
    array.array().addi(1);
    assertArrayEquals(new float[] {1, 1, 1, 1, 8, 1}, array.floats().toArray());
    assertEquals(8, array.array().getFloat(1, 1));
  }

  @Test
  void aSuccessorFindsTheSameValues() {
    state.scope("model").parameter("w", new int[] {1}, values -> values.set(0, 3));
    Parameter again =
        state.scope("model").parameter("w", new int[] {1}, values -> values.set(0, 9));
    assertEquals(3, again.floats().get(0));
    assertEquals(Set.of("model/w"), state.arrays().keySet());
  }

  @Test
  void anotherShapeOrFormatIsRefused() {
    state.array("a", 2, 3);
    state.requireFormat(1);
    assertThrows(IncompatibleStateException.class, () -> state.array("a", 3, 2));
    assertThrows(IncompatibleStateException.class, () -> state.requireFormat(2));
  }

  @Test
  void closingAScopeLeavesItsNeighbours() {
    state.scope("a").array("x", 1);
    state.scope("ab").array("x", 1);
    state.scope("a").close();
    assertEquals(Set.of("ab/x"), state.arrays().keySet());
  }
}
