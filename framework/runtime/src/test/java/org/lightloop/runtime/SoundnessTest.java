package org.lightloop.runtime;

import static org.lightloop.runtime.Lab.assertSays;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SoundnessTest extends LabTest {
  /** Measurement 25 is in training, and 115 in the last scoring, which has no loss. */
  @ParameterizedTest
  @ValueSource(longs = {25, 115})
  void aReadingThatIsNotANumberFailsTheRun(long measurement) {
    lab.at(measurement, () -> lab.bench.light = Double.NaN);
    lab.at(measurement + 1, () -> lab.bench.light = 1);
    lab.start("run");
    assertSays("a reading of 'scale' is NaN", lab.reason("run", "failed"));
  }

  @Test
  void aLossThatIsNotFiniteFailsTheRun() {
    lab.start("run", "model.weight=3e38");
    assertSays("at step 1 of", lab.reason("run", "failed"));
  }

  @Test
  void darknessBetweenTwoReferencesSuspendsTheRun() throws IOException {
    lab.at(115, () -> lab.bench.light = 0);
    lab.at(116, () -> lab.bench.light = 1);
    lab.start("run");
    assertSays("sees no light", lab.reason("run", "suspended"));
    lab.bench.light = 1;
    assertUndisturbed(lab.result("run"));
  }
}
