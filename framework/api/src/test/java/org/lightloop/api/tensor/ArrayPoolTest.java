package org.lightloop.api.tensor;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArrayPoolTest {
  private final ArrayPool pool = new ArrayPool();

  @AfterEach
  void freesEverything() {
    pool.close();
    assertEquals(0, pool.capacity());
  }

  private Tape tape() {
    return new Tape(pool, new SplittableRandom(1), List.of());
  }

  @Test
  void staysBoundedAndKeepsArraysApartWhenShapesVary() {
    SplittableRandom random = new SplittableRandom(2);
    int longest = 1 << 20;
    for (int step = 0; step < 300; step++) {
      try (Tape tape = tape()) {
        List<Tensor> alive = new ArrayList<>();
        for (int layer = 0; layer < 20; layer++) {
          alive.add(tape.empty(1 + random.nextInt(longest)));
          if (alive.size() > 8) {
            tape.release(alive.remove(random.nextInt(8)));
          }
          long end = 0;
          for (MemorySegment piece : byAddress(alive)) {
            assertTrue(piece.address() >= end && piece.address() % 64 == 0);
            end = piece.address() + piece.byteSize();
          }
        }
      }
    }
    assertTrue(pool.capacity() < 25L * longest, "reserved " + pool.capacity());
  }

  @Test
  void aGradientInPlaceOutlastsAReleaseAndIsGivenBackOnce() {
    try (RunState state = new RunState()) {
      Parameter weight = state.parameter("weight", new int[] {3}, _ -> {});
      try (Tape tape = new Tape(pool, new SplittableRandom(1), List.of(weight))) {
        Tensor input = tape.use(weight);
        assertThrows(IllegalStateException.class, input::gradientInPlace);
        Tensor output = tape.result(input.shape(), input);
        tape.onBackward(output, () -> input.gradient().copyFrom(output.gradient()));
        output.gradientInPlace().fill(i -> i + 1);
        tape.release(output);
        tape.backward();
        assertEquals(3, input.gradient().get(2));
        assertThrows(IllegalStateException.class, output::floats);
      }
    }
  }

  @Test
  void aReleasedTensorCannotBeReadAndItsMemoryIsLentAgain() {
    try (Tape tape = tape()) {
      Tensor first = tape.empty(4, 5);
      long address = first.floats().memory().address();
      tape.release(first);
      tape.release(first);
      assertThrows(IllegalStateException.class, first::floats);
      assertEquals(address, tape.empty(7).floats().memory().address());
    }
  }

  @Test
  void aTensorThatAnotherTapeUsesIsNotReleased() {
    try (Tape owner = tape();
        Tape other = tape()) {
      Tensor tensor = owner.empty(3);
      tensor.floats().fill(i -> i);
      Tensor view = other.constant(tensor);
      other.release(view);
      owner.release(tensor);
      owner.empty(3).floats().clear();
      assertArrayEquals(new float[] {0, 1, 2}, view.floats().toArray());
    }
  }

  @Test
  void nd4jSeesATensorsOwnMemory() {
    try (Tape tape = tape()) {
      tape.empty(5);
      Tensor tensor = tape.empty(2, 3);
      tensor.floats().fill(i -> i);
      assertEquals(5, tensor.array().getFloat(1, 2));
      tensor.array().addi(1);
      assertArrayEquals(new float[] {1, 2, 3, 4, 5, 6}, tensor.floats().toArray());
    }
  }

  private static List<MemorySegment> byAddress(List<Tensor> tensors) {
    return tensors.stream()
        .map(tensor -> tensor.floats().memory())
        .sorted(Comparator.comparingLong(MemorySegment::address))
        .toList();
  }
}
