package org.lightloop.compute.kernel;

import java.util.List;
import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;

/**
 * One step of Adam (Kingma and Ba, 2015) with the decoupled weight decay of AdamW (Loshchilov and
 * Hutter, 2019).
 *
 * @param step counts from 1
 */
public record AdamUpdate(
    long step, double learningRate, double weightDecay, double min, double max) {
  private static final float BETA1 = 0.9f;
  private static final float BETA2 = 0.999f;
  private static final float EPSILON = 1e-8f;
  private static final int WORTH_SHARING = 1 << 15;

  /** Moments that decay below this become zero, as subnormal arithmetic is very slow. */
  private static final float NEGLIGIBLE = 1e-30f;

  /** Updates {@code values} and both moments in place. */
  public void apply(Floats values, Floats gradient, Floats mean, Floats meanSquare) {
    List.of(gradient, mean, meanSquare).forEach(each -> each.requireLength(values.length()));
    Cores.splitIf(
        values.length() >= WORTH_SHARING,
        values.length(),
        (from, to, _) ->
            update(
                values.slice(from, to - from),
                gradient.slice(from, to - from),
                mean.slice(from, to - from),
                meanSquare.slice(from, to - from)));
  }

  private void update(Floats values, Floats gradient, Floats mean, Floats meanSquare) {
    try (Pins pins = new Pins()) {
      int n = values.length();
      long valueAt = pins.address(values, n);
      long gradientAt = pins.address(gradient, n);
      long meanAt = pins.address(mean, n);
      long squareAt = pins.address(meanSquare, n);
      float stride = (float) (learningRate / (1 - StrictMath.pow(BETA1, (double) step)));
      float unbias = (float) (1 / (1 - StrictMath.pow(BETA2, (double) step)));
      float kept = (float) (1 - learningRate * weightDecay);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        FloatVector g = Lanes.load(gradientAt, i, n);
        FloatVector m = Lanes.load(meanAt, i, n).mul(BETA1).add(g.mul(1 - BETA1));
        FloatVector v = Lanes.load(squareAt, i, n).mul(BETA2).add(g.mul(g).mul(1 - BETA2));
        Lanes.store(m.blend(0, m.abs().lt(NEGLIGIBLE)), meanAt, i, n);
        Lanes.store(v.blend(0, v.lt(NEGLIGIBLE)), squareAt, i, n);
        FloatVector change = m.mul(stride).div(v.mul(unbias).sqrt().add(EPSILON));
        FloatVector moved = Lanes.load(valueAt, i, n).mul(kept).sub(change);
        Lanes.store(moved.max((float) min).min((float) max), valueAt, i, n);
      }
    }
  }
}
