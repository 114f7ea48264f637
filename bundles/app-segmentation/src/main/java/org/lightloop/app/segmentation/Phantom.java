package org.lightloop.app.segmentation;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.Volume;

/**
 * A generated scan, or its label: a long, bent organ among round spots of the same brightness,
 * under uneven shading and noise. Only its shape tells the organ from the spots.
 */
record Phantom(int number, boolean isLabel) implements ScanSource {
  private static final int SIDE = 32;
  private static final int ORGAN_BALLS = 17;
  private static final int SPOTS = 14;
  private static final double NOISE = 0.35;
  private static final double[] MILLIMETRE_VOXELS = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};

  private record Ball(double x, double y, double z, double radius) {
    void paint(float[] voxels) {
      for (int at = 0; at < voxels.length; at++) {
        double dx = at % SIDE - x;
        double dy = at / SIDE % SIDE - y;
        double dz = at / (SIDE * SIDE) - z;
        if (dx * dx + dy * dy + dz * dz <= radius * radius) {
          voxels[at] = 1;
        }
      }
    }
  }

  static List<Patient> patients(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(
            n -> new Patient(name(n), new Phantom(n, false), Optional.of(new Phantom(n, true))))
        .toList();
  }

  private static String name(int number) {
    return String.format(Locale.ROOT, "phantom_%04d", number);
  }

  @Override
  public Scan read(DataFiles files) {
    RandomGenerator random = Seeds.stream(number, "phantom");
    float[] voxels = new float[SIDE * SIDE * SIDE];
    paintOrgan(voxels, random);
    if (!isLabel) {
      paintSurroundings(voxels, random);
    }
    Volume volume =
        new Volume(DataArray.of(voxels, SIDE, SIDE, SIDE), 1, 0, MILLIMETRE_VOXELS.clone());
    return new Scan(Path.of(name(number)), volume, Lattice.upright(volume));
  }

  /** Balls along a parabola from left to right, thicker at the head than at the tail. */
  private static void paintOrgan(float[] voxels, RandomGenerator random) {
    double x = random.nextDouble(14, 18);
    double y = random.nextDouble(11, 21);
    double z = random.nextDouble(11, 21);
    double reach = random.nextDouble(7, 10);
    double tilt = random.nextDouble(-4, 4);
    double bend = random.nextDouble(-5, 5);
    double thickness = random.nextDouble(3.5, 4.5);
    for (int ball = 0; ball < ORGAN_BALLS; ball++) {
      double t = 2.0 * ball / (ORGAN_BALLS - 1) - 1;
      new Ball(x + reach * t, y + bend * t * t, z + tilt * t, thickness - 0.7 * t).paint(voxels);
    }
  }

  private static void paintSurroundings(float[] voxels, RandomGenerator random) {
    for (int spot = 0; spot < SPOTS; spot++) {
      new Ball(
              random.nextDouble(SIDE),
              random.nextDouble(SIDE),
              random.nextDouble(SIDE),
              random.nextDouble(1.5, 3))
          .paint(voxels);
    }
    double across = random.nextDouble(-0.6, 0.6) / SIDE;
    double upwards = random.nextDouble(-0.6, 0.6) / SIDE;
    for (int at = 0; at < voxels.length; at++) {
      double shading = across * (at % SIDE) + upwards * (at / (SIDE * SIDE));
      voxels[at] += (float) (shading + NOISE * random.nextGaussian());
    }
  }
}
