package org.lightloop.compute.kernel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;

class PropagatorTest {
  private static final double PITCH = 12.5e-6;
  private static final double WAVELENGTH = 520e-9;

  @ParameterizedTest
  @CsvSource({
    "1,1,0.01",
    "1,9,0.02",
    "7,3,0.01",
    "16,16,0.012",
    "17,33,0.03",
    "45,23,0.5",
    "50,64,-0.05",
    "75,11,20"
  })
  void farFieldsMatchDirectSummation(int height, int width, double distance) {
    FreeSpace space = new FreeSpace(new Size(height, width), PITCH, WAVELENGTH, distance);
    assertTrue(space.samplesKernelWell());
    double k = Math.TAU / WAVELENGTH;
    double z = Math.abs(distance);
    double[][][] kernel = new double[height][width][];
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        double r = Math.sqrt((x * x + y * y) * PITCH * PITCH + z * z);
        double size = z * PITCH * PITCH / (Math.TAU * r * r) * Math.hypot(1 / r, k);
        double phase = Math.signum(distance) * (k * (r - z) + Math.atan2(-k, 1 / r));
        kernel[y][x] = new double[] {size * Math.cos(phase), size * Math.sin(phase)};
      }
    }
    assertConvolves(space, kernel, 1e-5);
  }

  @ParameterizedTest
  @CsvSource({
    "12,20,12.5e-6,0.0005",
    "20,12,12.5e-6,0.011",
    "9,9,12.5e-6,-0.003",
    "10,13,0.6e-6,8e-6",
    "8,8,0.2e-6,0.5e-6"
  })
  void nearFieldsMatchTheAngularSpectrumOnAWideGrid(
      int height, int width, double pitch, double distance) {
    FreeSpace space = new FreeSpace(new Size(height, width), pitch, WAVELENGTH, distance);
    assertFalse(space.samplesKernelWell());
    int grid = 2001;
    double k = Math.TAU / WAVELENGTH;
    double[][] cosines = new double[grid / 2 + 1][Math.max(height, width)];
    for (int u = 0; u < cosines.length; u++) {
      int frequency = u;
      Arrays.setAll(
          cosines[u],
          x -> (frequency == 0 ? 1.0 : 2.0) / grid * Math.cos(Math.TAU * frequency * x / grid));
    }
    double[][][] kernel = new double[height][width][2];
    for (int u = 0; u < cosines.length; u++) {
      double[][] row = new double[width][2];
      for (int v = 0; v < cosines.length; v++) {
        double square = k * k - (u * u + v * v) * Math.pow(Math.TAU / (grid * pitch), 2);
        double size = Math.exp(-Math.abs(distance) * Math.sqrt(Math.max(-square, 0)));
        double phase = distance * (Math.sqrt(Math.max(square, 0)) - k);
        double re = size * Math.cos(phase);
        double im = size * Math.sin(phase);
        for (int x = 0; x < width; x++) {
          row[x][0] += re * cosines[v][x];
          row[x][1] += im * cosines[v][x];
        }
      }
      for (int i = 0; i < height * width * 2; i++) {
        kernel[i / 2 / width][i / 2 % width][i % 2] +=
            row[i / 2 % width][i % 2] * cosines[u][i / 2 / width];
      }
    }
    assertConvolves(space, kernel, 2e-4);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.002, 0.05, 0.08, 0.3})
  void aGaussianBeamSpreadsAsTheoryHasIt(double distance) {
    Size size = new Size(120, 101);
    double waist = 10 * PITCH;
    double spread = distance * WAVELENGTH / (Math.PI * waist * waist);
    Floats field = Floats.allocate(2 * size.pixels());
    double[] expected = new double[field.length()];
    for (int i = 0; i < size.pixels(); i++) {
      double radius = Math.hypot(i / size.width() - 60, i % size.width() - 50) * PITCH / waist;
      field.set(i, (float) Math.exp(-radius * radius));
      double decay = radius * radius / (1 + spread * spread);
      double amplitude = Math.exp(-decay) / Math.hypot(1, spread);
      expected[i] = amplitude * Math.cos(decay * spread - Math.atan(spread));
      expected[size.pixels() + i] = amplitude * Math.sin(decay * spread - Math.atan(spread));
    }
    new Propagator(new FreeSpace(size, PITCH, WAVELENGTH, distance)).propagate(field, field);
    assertEquals(0, relativeError(expected, field), 2e-5);
  }

  @Test
  void theAdjointIsTheAdjoint() {
    Propagator propagator =
        new Propagator(new FreeSpace(new Size(19, 37), PITCH, WAVELENGTH, 0.03));
    Floats a = Samples.uniform(2 * 19 * 37, 1);
    Floats b = Samples.uniform(a.length(), 2);
    Floats moved = Floats.allocate(a.length());
    propagator.propagate(a, moved);
    float forward = Elements.dot(moved, b);
    propagator.adjoint(b, moved);
    assertEquals(forward, Elements.dot(a, moved), 1e-4);
  }

  private static void assertConvolves(FreeSpace space, double[][][] kernel, double tolerance) {
    int n = space.window().pixels();
    int width = space.window().width();
    Floats field = Samples.uniform(2 * n, n);
    float[] source = field.toArray();
    double[] expected = new double[2 * n];
    for (int to = 0; to < n; to++) {
      for (int from = 0; from < n; from++) {
        double[] h =
            kernel[Math.abs(to / width - from / width)][Math.abs(to % width - from % width)];
        expected[to] += h[0] * source[from] - h[1] * source[n + from];
        expected[n + to] += h[0] * source[n + from] + h[1] * source[from];
      }
    }
    Scratch.floats(1 << 16).fill(_ -> Double.NaN);
    Propagator propagator = new Propagator(space);
    propagator.propagate(field, field);
    assertEquals(0, relativeError(expected, field), tolerance);
  }

  private static double relativeError(double[] expected, Floats actual) {
    double error =
        IntStream.range(0, expected.length)
            .mapToDouble(i -> Math.pow(expected[i] - actual.get(i), 2))
            .sum();
    return Math.sqrt(error / Arrays.stream(expected).map(value -> value * value).sum());
  }
}
