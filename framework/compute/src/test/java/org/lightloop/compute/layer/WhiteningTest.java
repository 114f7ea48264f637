package org.lightloop.compute.layer;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.lightloop.api.BadInputException;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.testkit.GradientCheck;

class WhiteningTest {
  private static final int CHANNELS = 3;

  private final GradientCheck check = new GradientCheck();
  private final Whitening whitening = new Whitening(check.state(), CHANNELS);
  private final Parameter gain = whitening.parameters().getFirst();

  @AfterEach
  void close() {
    check.close();
  }

  /** Readings that share a large signal, and differ by up to {@code own}. */
  private Parameter readings(String name, int samples, double own) {
    SplittableRandom random = new SplittableRandom(1);
    double[] shared = random.doubles(samples, 5, 7).toArray();
    return check
        .state()
        .parameter(
            name,
            new int[] {samples, CHANNELS},
            values -> values.fill(at -> shared[at / CHANNELS] + own * random.nextDouble()));
  }

  private float[] pass(Parameter input, Parameter... trained) {
    try (Tape tape = check.tape(trained)) {
      return whitening.apply(tape.use(input)).floats().toArray();
    }
  }

  @Test
  void gradientsMatchFiniteDifferencesWhetherTrainedOrFrozen() {
    Parameter x = readings("x", 9, 2);
    gain.floats().fill(c -> 0.5 + c);
    check.assertLayer(tape -> whitening.apply(tape.use(x)), 0.01, 5e-3, x, gain);
    check.assertLayer(tape -> whitening.apply(tape.use(x)), 0.01, 5e-3, x);
  }

  @Test
  void correlatedReadingsComeOutWithUnitCovariance() {
    float[] white = pass(readings("x", 200, 0.2), gain);
    for (int pair = 0; pair < CHANNELS * CHANNELS; pair++) {
      int i = pair / CHANNELS;
      int j = pair % CHANNELS;
      double covariance =
          IntStream.range(0, 200)
              .mapToDouble(n -> white[n * CHANNELS + i] * white[n * CHANNELS + j] / 200)
              .sum();
      assertEquals(i == j ? 1 : 0, covariance, 0.005);
    }
  }

  @Test
  void scoringAndShortBatchesUseTheStatisticsOfTraining() {
    Parameter x = readings("x", 50, 0.2);
    float[] trained = pass(x, gain);
    Parameter first =
        check
            .state()
            .parameter("first", new int[] {1, CHANNELS}, v -> v.copyFrom(x.floats().part(0, 50)));

    assertArrayEquals(new float[] {trained[0], trained[1], trained[2]}, pass(first, gain), 1e-3f);
    assertArrayEquals(trained, pass(x), 1e-3f);
  }

  @Test
  void identicalChannelsStayFinite() {
    Parameter x = readings("x", 50, 0);
    pass(x, gain);
    for (float value : pass(x)) {
      assertTrue(Math.abs(value) < 3, "found " + value);
    }
  }

  @Test
  void aFirstBatchTooShortForACovarianceIsRefused() {
    Parameter x = readings("x", CHANNELS, 1);
    assertEquals(
        "whitening 3 values needs a training batch of more than 3 samples, not 3",
        assertThrows(BadInputException.class, () -> pass(x, gain)).getMessage());
  }
}
