package org.lightloop.device.sim.encoder.table;

import java.util.random.RandomGenerator;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.Size;
import org.lightloop.compute.kernel.Noise;

/** A 16-bit camera with a black level, shot noise and read noise. */
final class Sensor {
  private static final int BITS = 16;
  private static final float BLACK_LEVEL = 100;

  private final Size size;
  private final double countsPerSecond;
  private final int pooledPixels;
  private final double readNoise;
  private final Buffer noiseSpace = new Buffer();
  private double seconds = 1e-3;
  private int binning = 1;

  /**
   * A square sensor.
   *
   * @param countsPerSecond at a light of 1
   * @param pooledPixels how many physical pixels, of one electron a count, make one of a frame
   */
  Sensor(int across, double countsPerSecond, int pooledPixels, double readNoise) {
    this.size = new Size(across, across);
    this.countsPerSecond = countsPerSecond;
    this.pooledPixels = pooledPixels;
    this.readNoise = readNoise;
  }

  Size size() {
    return size;
  }

  int binning() {
    return binning;
  }

  void setExposure(double seconds) {
    this.seconds = seconds;
  }

  void setBinning(int side) {
    binning = side;
  }

  /** Reads a frame, given the sum of the light in each of its pixels. */
  CameraFrame read(float[] light, int binned, RandomGenerator random) {
    Floats noise = noiseSpace.ofLength(light.length);
    Noise.gaussian(random.nextLong(), noise);
    float scale = (float) (countsPerSecond * seconds / (binned * binned));
    float share = 1f / (pooledPixels * binned * binned);
    float readVariance = (float) (readNoise * readNoise);
    short[] counts = new short[light.length];
    for (int pixel = 0; pixel < counts.length; pixel++) {
      float mean = Math.max(0, light[pixel] * scale);
      float sigma = (float) Math.sqrt((mean + readVariance) * share);
      int count = (int) (BLACK_LEVEL + mean + sigma * noise.get(pixel) + 0.5f);
      counts[pixel] = (short) Math.min(Math.max(count, 0), (1 << BITS) - 1);
    }
    return new CameraFrame(new Size(size.height() / binned, size.width() / binned), BITS, counts);
  }
}
