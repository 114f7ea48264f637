package org.lightloop.datasets;

import java.util.random.RandomGenerator;
import org.lightloop.api.settings.Setting;

/** Random shifts, zooms and mirrorings of training pictures. All are off by default. */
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
        boolean mirror) {

  public boolean isOn() {
    return shift > 0 || zoom > 0 || mirror;
  }

  /** A moved copy, by bilinear interpolation. The picture's edge continues outwards. */
  public float[] apply(float[] picture, int width, RandomGenerator random) {
    int height = picture.length / width;
    double scale = 1 / (1 + zoom * random.nextDouble(-1, 1));
    float[] across = sources(width, mirror && random.nextBoolean() ? -scale : scale, random);
    float[] down = sources(height, scale, random);
    float[] line = new float[width + 1];
    float[] moved = new float[picture.length];
    for (int y = 0; y < height; y++) {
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

  /** Where along one axis each new pixel comes from. */
  private float[] sources(int side, double scale, RandomGenerator random) {
    double centre = (side - 1) / 2.0;
    double offset = side * shift * random.nextDouble(-1, 1);
    float[] sources = new float[side];
    for (int at = 0; at < side; at++) {
      sources[at] = (float) Math.clamp(centre + (at - centre - offset) * scale, 0, side - 1);
    }
    return sources;
  }
}
