package org.lightloop.compute.kernel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.lightloop.compute.kernel.Samples.assertWrites;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;

@ParameterizedClass
@ValueSource(ints = {1, 7, 16, 17, 64, 131})
class PointwiseKernelsTest {
  private final int n;
  private final Floats x;
  private final Floats y;
  private final Floats u;
  private final Floats v;

  PointwiseKernelsTest(int n) {
    this.n = n;
    x = Samples.uniform(n, 1);
    y = Samples.uniform(n, 2);
    u = Samples.uniform(2 * n, 3);
    v = Samples.uniform(2 * n, 4);
  }

  @Test
  void elements() {
    Floats wide = Samples.between(-20, 20, n, 5);
    assertWrites(n, to -> Elements.affine(x, 2, 3, to), i -> 2 * x.get(i) + 3);
    assertWrites(n, to -> Elements.addScaled(x, 2, to), i -> 2 * x.get(i) + 1);
    assertWrites(n, to -> Elements.multiply(x, y, to), i -> x.get(i) * y.get(i));
    assertWrites(n, to -> Elements.exp(wide, to), i -> Math.exp(wide.get(i)));
    assertWrites(n, to -> Elements.sigmoid(wide, to), i -> 1 / (1 + Math.exp(-wide.get(i))));
    assertWrites(n, to -> Elements.rectify(x, to), i -> Math.max(x.get(i), 0));
    assertWrites(
        n, to -> Elements.addWherePositive(x, y, to), i -> 1 + (y.get(i) > 0 ? x.get(i) : 0));
    assertWrites(n, to -> Elements.step(x, 0.2f, to), i -> x.get(i) > 0.2f ? 1 : 0);
    assertEquals(sum(i -> x.get(i) * y.get(i)), Elements.dot(x, y), 1e-4);
    assertEquals(sum(x::get), Elements.sum(x), 1e-4);
  }

  @Test
  void fields() {
    Floats phase = Samples.between(-20, 20, n, 5);
    IntToDoubleFunction overlap = i -> u.get(i) * v.get(i) + u.get(n + i) * v.get(n + i);
    assertWrites(
        n,
        to -> Fields.quantise(phase, 256, to),
        i -> Math.rint(phase.get(i) * 256 / Math.TAU) * Math.TAU / 256);
    assertWrites(
        2 * n,
        to -> Fields.phasor(phase, to),
        i -> i < n ? Math.cos(phase.get(i)) : Math.sin(phase.get(i - n)));
    assertWrites(
        n,
        to -> Fields.addPhaseGradient(u, v, to),
        i -> 1 + u.get(i) * v.get(n + i) - u.get(n + i) * v.get(i));
    assertWrites(2 * n, to -> Fields.modulate(x, 2, u, to), i -> 2 * x.get(i % n) * u.get(i));
    assertWrites(
        2 * n, to -> Fields.addModulated(x, 2, u, to), i -> 1 + 2 * x.get(i % n) * u.get(i));
    assertWrites(n, to -> Fields.overlap(u, v, to), overlap);
    assertWrites(n, to -> Fields.addOverlap(u, v, to), i -> 1 + overlap.applyAsDouble(i));
  }

  @Test
  void bits() {
    BitFrame frame = Bits.above(x, -0.1f, new Size(1, n));
    assertEquals(sum(i -> x.get(i) > -0.1f ? 1 : 0), frame.countOn());
    assertWrites(n, to -> Bits.unpack(frame, to), i -> x.get(i) > -0.1f ? 1 : 0);
    assertWrites(n, to -> Bits.unpack(frame, to), i -> frame.isOn(i) ? 1 : 0);
  }

  @Test
  void theSurrogateIsTheSlopeOfASigmoidOfLogIntensity() {
    Floats light = Samples.between(0, 1, n, 5);
    Floats levels = Samples.between(0.1, 0.5, n, 6);
    IntToDoubleFunction slope =
        i -> {
          double p =
              1 / (1 + Math.exp(-2 * Math.log((light.get(i) + 0.02) / (levels.get(i) + 0.02))));
          return 2 * p * (1 - p) * x.get(i);
        };
    Floats byLight = Floats.of(light.toArray());
    assertWrites(
        n, to -> Spikes.fire(light, levels, to), i -> light.get(i) > levels.get(i) ? 1 : 0);
    assertWrites(
        n,
        to -> new Spikes(0.02f).surrogate(byLight, levels, x, to),
        i -> 1 - slope.applyAsDouble(i) / (levels.get(i) + 0.02));
    assertWrites(
        n, to -> to.copyFrom(byLight), i -> slope.applyAsDouble(i) / (light.get(i) + 0.02));
  }

  @Test
  void spikeCrossEntropy() {
    Floats light = Samples.between(0, 1, n, 5);
    Floats levels = Samples.between(0.1, 0.5, n, 6);
    Elements.step(x, 0, x);
    IntToDoubleFunction margin = i -> Math.log((light.get(i) + 0.02) / (levels.get(i) + 0.02));
    IntToDoubleFunction p = i -> 1 / (1 + Math.exp(-3 * margin.applyAsDouble(i)));
    IntToDoubleFunction miss = i -> 0.5 * (p.applyAsDouble(i) - x.get(i));
    Floats byLight = Floats.of(light.toArray());
    Floats byLevel = Floats.allocate(n);
    Spikes.Fit fit = new Spikes(0.02f).crossEntropy(byLight, levels, x, 3, 0.5f, byLevel);
    assertEquals(
        sum(i -> -0.5 * Math.log(Math.abs(1 - x.get(i) - p.applyAsDouble(i)))), fit.loss(), 1e-3);
    assertEquals(
        sum(i -> miss.applyAsDouble(i) * margin.applyAsDouble(i)), fit.sharpnessGradient(), 1e-3);
    assertWrites(
        n, to -> to.copyFrom(byLight), i -> 3 * miss.applyAsDouble(i) / (light.get(i) + 0.02));
    assertWrites(
        n, to -> to.copyFrom(byLevel), i -> -3 * miss.applyAsDouble(i) / (levels.get(i) + 0.02));
  }

  @Test
  void adamWFollowsItsFormula() {
    Floats mean = Floats.of(y.toArray());
    Floats square = Samples.between(0.1, 1, n, 5);
    float[] before = square.toArray();
    assertWrites(
        n,
        to -> new AdamUpdate(3, 0.1, 0.5, 0, 1.02).apply(to, x, mean, square),
        i -> {
          double m = (0.9 * y.get(i) + 0.1 * x.get(i)) / (1 - Math.pow(0.9, 3));
          double s = (0.999 * before[i] + 0.001 * x.get(i) * x.get(i)) / (1 - Math.pow(0.999, 3));
          return Math.clamp(0.95 - 0.1 * m / Math.sqrt(s), 0, 1.02);
        });
  }

  @Test
  void noiseDoesNotDependOnTheLength() {
    Floats longer = Floats.allocate(n + 40);
    Noise.gaussian(9, longer);
    assertWrites(n, to -> Noise.gaussian(9, to), longer::get);
  }

  private double sum(IntToDoubleFunction term) {
    return IntStream.range(0, n).mapToDouble(term).sum();
  }
}
