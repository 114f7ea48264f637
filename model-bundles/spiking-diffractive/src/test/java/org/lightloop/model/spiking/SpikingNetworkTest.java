package org.lightloop.model.spiking;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.testkit.GradientCheck;

class SpikingNetworkTest {
  private final GradientCheck check = new GradientCheck();

  @AfterEach
  void free() {
    check.close();
  }

  @ParameterizedTest
  @CsvSource({"2,32", "10,96", "10,33", "26,400"})
  void detectorRegionsDoNotOverlap(int classes, int window) {
    Parameter spikes = check.uniform("spikes", 0, 1, 1, window, window);
    try (Tape tape = check.tape(spikes)) {
      new DetectorRegions(classes, window, 0.1).read(tape.use(spikes)).gradient().fill(_ -> 1);
      tape.backward();
      Floats weights = tape.use(spikes).gradient();
      long covered = IntStream.range(0, weights.length()).filter(i -> weights.get(i) > 0).count();
      assertEquals(classes * Math.pow(Math.round(0.1 * window), 2), covered);
    }
  }

  @Test
  void regionsThatDoNotFitAreRefused() {
    assertThrows(BadInputException.class, () -> new DetectorRegions(100, 96, 0.1));
  }

  @Test
  void anInputIsStretchedAndMadeBinary() {
    Parameter picture =
        check
            .state()
            .parameter("picture", new int[] {1, 1, 2}, to -> to.copyFrom(new float[] {0, 1}));
    try (Tape tape = check.tape()) {
      Tensor pattern =
          new InputEncoding(new Size(1, 2), new Size(2, 4), 0.5f).apply(tape.use(picture));
      assertArrayEquals(new float[] {0, 0, 1, 1, 0, 0, 1, 1}, pattern.floats().toArray());
    }
  }

  @Test
  void theSlmShowsThePhasesThatTheTwinUses() {
    Parameter phase = check.uniform("phase", -20, 20, 9, 9);
    byte[] levels = PhaseMask.picture(phase.floats(), new Size(9, 9)).levels();
    try (Tape tape = check.tape()) {
      Floats mask = PhaseMask.ideal(tape.use(phase)).floats();
      for (int i = 0; i < levels.length; i++) {
        assertEquals(Math.cos(levels[i] * Math.TAU / 256), mask.get(i), 1e-5);
        assertEquals(Math.sin(levels[i] * Math.TAU / 256), mask.get(levels.length + i), 1e-5);
      }
    }
  }
}
