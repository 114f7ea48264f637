package org.lightloop.runtime;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.lightloop.runtime.Lab.assertSays;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.device.Measurement;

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

  @Test
  void aStreamStopsAtAReadingThatIsNotANumber() {
    assertSays("a reading of 'scale' is NaN", streamWith(batch -> batch == 3 ? Double.NaN : 1));
  }

  @Test
  void aStreamStopsAtDarknessBetweenTwoReferences() {
    assertSays("sees no light", streamWith(batch -> batch == 3 ? 0 : 1));
  }

  @Test
  void aStreamStopsIfTheLightFadesAfterItsLastPeriodicReference() {
    assertSays("beyond drift.limit", streamWith(batch -> batch < 2 ? 1 : 0.2));
  }

  /** Why a stream fails when each batch, counted from 1, finds this light and leaves it so. */
  private String streamWith(IntToDoubleFunction light) {
    lab.run("run", "drift.every=1000");
    Map<String, ?> request = Map.of("folder", "run", "set", List.of("batch=2", "lanes=1"));
    lab.ask("run/stream", request);
    AtomicInteger batches = new AtomicInteger();
    lab.bench.before =
        measurement -> {
          if (measurement.purpose() == Measurement.Purpose.RUN) {
            lab.bench.light = light.applyAsDouble(batches.incrementAndGet());
          }
        };
    return assertThrows(RuntimeException.class, () -> lab.ask("run/stream", request)).getMessage();
  }
}
