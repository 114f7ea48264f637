package org.lightloop.datasets;

import java.util.random.RandomGenerator;
import org.lightloop.api.settings.Setting;

/** Random changes to training pictures. All are off by default. */
public record Augmentation(
    @Setting(
            doc = "The largest shift along each axis, as a share of the side.",
            byDefault = "0",
            min = 0,
            max = 0.5)
        double shift,
    @Setting(doc = "The largest change of size, as a share.", byDefault = "0", min = 0, max = 0.5)
        double zoom,
    @Setting(doc = "Whether half of the pictures are mirrored left to right.", byDefault = "false")
        boolean mirror,
    @Setting(doc = "The largest turn, in degrees.", byDefault = "0", min = 0, max = 180)
        double rotation,
    @Setting(
            doc = "The largest change of width against height, as a share.",
            byDefault = "0",
            min = 0,
            max = 0.5)
        double stretch,
    @Setting(
            doc = "The largest shift of each knot of a 4 x 4 grid, as a share of the side.",
            byDefault = "0",
            min = 0,
            max = 0.15)
        double distortion) {

  /** Along one axis, where each new pixel comes from. */
  private record Axis(int side, double scale, double offset) {
    double centre() {
      return (side - 1) / 2.0;
    }

    double fromCentre(double pixel) {
      return (pixel - centre() - offset) * scale;
    }

    double knotFromCentre(int knot) {
      return fromCentre(knot * (side - 1.0) / (Warp.KNOTS - 1));
    }

    float[] sources() {
      float[] sources = new float[side];
      for (int at = 0; at < side; at++) {
        sources[at] = (float) Math.clamp(centre() + fromCentre(at), 0, side - 1);
      }
      return sources;
    }
  }

  public boolean isOn() {
    return shift > 0 || zoom > 0 || mirror || stretch > 0 || mixesAxes();
  }

  private boolean mixesAxes() {
    return rotation > 0 || distortion > 0;
  }

  /** A moved copy, by bilinear interpolation. The picture's edge continues outwards. */
  public float[] apply(float[] picture, int width, RandomGenerator random) {
    double scale = 1 / (1 + upTo(zoom, random));
    double narrowing = stretch > 0 ? StrictMath.exp(upTo(stretch, random)) : 1;
    int sign = mirror && random.nextBoolean() ? -1 : 1;
    int height = picture.length / width;
    Axis across = new Axis(width, sign * scale * narrowing, upTo(width * shift, random));
    Axis down = new Axis(height, scale / narrowing, upTo(height * shift, random));
    return mixesAxes()
        ? warp(across, down, random).apply(picture, width)
        : axisByAxis(picture, across.sources(), down.sources());
  }

  private Warp warp(Axis across, Axis down, RandomGenerator random) {
    double angle = Math.toRadians(upTo(rotation, random));
    double cos = StrictMath.cos(angle);
    double sin = StrictMath.sin(angle);
    Warp warp = new Warp();
    for (int knot = 0; knot < Warp.KNOTS * Warp.KNOTS; knot++) {
      double x = across.knotFromCentre(knot % Warp.KNOTS);
      double y = down.knotFromCentre(knot / Warp.KNOTS);
      warp.setSource(
          knot,
          across.centre() + cos * x - sin * y + upTo(across.side() * distortion, random),
          down.centre() + sin * x + cos * y + upTo(down.side() * distortion, random));
    }
    return warp;
  }

  /** Faster than a warp, as a whole row comes from the same two rows. */
  private static float[] axisByAxis(float[] picture, float[] across, float[] down) {
    int width = across.length;
    float[] line = new float[width + 1];
    float[] moved = new float[picture.length];
    for (int y = 0; y < down.length; y++) {
      int upper = (int) down[y] * width;
      int lower = Math.min(upper + width, picture.length - width);
      float share = down[y] - (int) down[y];
      for (int x = 0; x < width; x++) {
        line[x] = picture[upper + x] + share * (picture[lower + x] - picture[upper + x]);
      }
      for (int x = 0; x < width; x++) {
        int left = (int) across[x];
        moved[y * width + x] = line[left] + (across[x] - left) * (line[left + 1] - line[left]);
      }
    }
    return moved;
  }

  private static double upTo(double most, RandomGenerator random) {
    return most * random.nextDouble(-1, 1);
  }
}
