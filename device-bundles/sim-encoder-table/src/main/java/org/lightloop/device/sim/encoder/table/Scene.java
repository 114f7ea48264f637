package org.lightloop.device.sim.encoder.table;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.DeviceException;

/** One of eight speed-limit signs on a turntable, in perspective, before a dim background. */
final class Scene {
  private static final List<String> LIMITS =
      List.of("15", "20", "25", "30", "40", "55", "70", "80");
  private static final int TEXELS = 96;
  private static final int RAYS_ACROSS_PIXEL = 3;

  /** Lengths are in half widths of the field of view. */
  private static final double HALF_PLATE = 0.8;

  private static final double VIEWING_DISTANCE = 8;
  private static final float PAINT = 0.5f;
  private static final float INK = 0.03f;
  private static final float BACKGROUND = 0.02f;

  private final Map<Integer, float[]> faces = new HashMap<>();
  private int sign;
  private double degrees;

  void choose(double slot) {
    if (slot != Math.rint(slot) || slot < 0 || slot >= LIMITS.size()) {
      throw new DeviceException("the sign changer has slots 0 to 7, and none at " + slot);
    }
    sign = (int) slot;
  }

  void turn(double degrees) {
    this.degrees = degrees;
  }

  int sign() {
    return sign;
  }

  double degrees() {
    return degrees;
  }

  /** Adds the scene, under a lamp of this level, to a square picture. */
  void addTo(Floats picture, int side, double lamp) {
    float[] face = faces.computeIfAbsent(sign, slot -> paint(LIMITS.get(slot)));
    double cos = StrictMath.cos(Math.toRadians(degrees));
    double sin = StrictMath.sin(Math.toRadians(degrees));
    // Two lamps light the sign from different sides, so it dims only a little as it turns.
    float shade = (float) (0.7 + 0.3 * cos);
    float share = (float) lamp / (RAYS_ACROSS_PIXEL * RAYS_ACROSS_PIXEL);
    int rays = side * RAYS_ACROSS_PIXEL;
    for (int column = 0; column < rays; column++) {
      double x = (2 * column + 1.0) / rays - 1;
      double facing = cos - x * sin / VIEWING_DISTANCE;
      double u = facing > 0 ? x / facing : Double.POSITIVE_INFINITY;
      double stretch = 1 + u * sin / VIEWING_DISTANCE;
      for (int row = 0; row < rays; row++) {
        double v = ((2 * row + 1.0) / rays - 1) * stretch;
        boolean onPlate = Math.abs(u) < HALF_PLATE && Math.abs(v) < HALF_PLATE;
        float light = onPlate ? shade * face[texel(v) * TEXELS + texel(u)] : BACKGROUND;
        picture.add(row / RAYS_ACROSS_PIXEL * side + column / RAYS_ACROSS_PIXEL, share * light);
      }
    }
  }

  private static int texel(double position) {
    return Math.min((int) ((position / HALF_PLATE + 1) / 2 * TEXELS), TEXELS - 1);
  }

  /** Two digits inside a border, on a plate that spans 0 to 4 in the units of a digit's width. */
  private static float[] paint(String limit) {
    double[] tens = Numerals.stroke(limit.charAt(0));
    double[] units = Numerals.stroke(limit.charAt(1));
    float[] face = new float[TEXELS * TEXELS];
    for (int at = 0; at < face.length; at++) {
      double x = (at % TEXELS + 0.5) * 4 / TEXELS;
      double y = (at / TEXELS + 0.5) * 4 / TEXELS;
      double fromMiddle = Math.max(Math.abs(x - 2), Math.abs(y - 2));
      double fromDigit =
          Math.min(
              Numerals.distance(tens, x - 0.7, y - 1), Numerals.distance(units, x - 2.3, y - 1));
      face[at] = fromDigit < 0.18 || Math.abs(fromMiddle - 1.8) < 0.06 ? INK : PAINT;
    }
    return face;
  }
}
