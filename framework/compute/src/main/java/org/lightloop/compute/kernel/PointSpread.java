package org.lightloop.compute.kernel;

import org.lightloop.api.device.Size;

/**
 * The field that one lit pixel gives at each offset within the window, without the carrier
 * exp(ikz). It is even in both axes, so only offsets from zero up are held, as {@code
 * [row][column]}.
 */
record PointSpread(float[][] real, float[][] imaginary) {
  private static final int GAUSS_NODES = 16;

  /** Sixteen Gauss-Legendre nodes integrate this much phase to about 1e-6. */
  private static final double RADIANS_PER_PANEL = 30;

  static PointSpread of(FreeSpace space) {
    Size window = space.window();
    PointSpread spread =
        new PointSpread(
            new float[window.height()][window.width()], new float[window.height()][window.width()]);
    if (space.samplesKernelWell()) {
      spread.sampleRayleighSommerfeld(space);
    } else {
      spread.integrateAngularSpectrum(space);
    }
    return spread;
  }

  /** h = z p^2 / (2 pi r^2) (1/r - ik) exp(ikr); Goodman, Fourier Optics, section 3.5. */
  private void sampleRayleighSommerfeld(FreeSpace space) {
    double z = Math.abs(space.distance());
    double k = Math.TAU / space.wavelength();
    double area = space.pitch() * space.pitch();
    double direction = Math.signum(space.distance());
    Cores.forEach(
        real.length,
        y -> {
          for (int x = 0; x < real[y].length; x++) {
            double sideways = (x * x + y * y) * area;
            double r = Math.sqrt(sideways + z * z);
            double phase = k * sideways / (r + z);
            double cos = StrictMath.cos(phase);
            double sin = StrictMath.sin(phase);
            double scale = z * area / (Math.TAU * r * r);
            real[y][x] = (float) (scale * (cos / r + k * sin));
            imaginary[y][x] = (float) (direction * scale * (sin / r - k * cos));
          }
        });
  }

  /**
   * Integrates exp(i z sqrt(k^2 - kx^2 - ky^2)) over the band that the pitch holds. This is the
   * angular spectrum on an endless grid: no light wraps round, however far it walks off.
   */
  private void integrateAngularSpectrum(FreeSpace space) {
    int height = real.length;
    int width = real[0].length;
    double[][] rule = quadrature(space);
    double[] frequencies = rule[0];
    int nodes = frequencies.length;
    float[][] cosines = new float[nodes][Math.max(height, width)];
    Cores.forEach(
        nodes,
        u -> {
          for (int offset = 0; offset < cosines[u].length; offset++) {
            cosines[u][offset] =
                (float) (2 * rule[1][u] * StrictMath.cos(Math.TAU * frequencies[u] * offset));
          }
        });
    float[][] rowsReal = new float[nodes][width];
    float[][] rowsImaginary = new float[nodes][width];
    double k = Math.TAU / space.wavelength();
    double toWavenumber = Math.pow(Math.TAU / space.pitch(), 2);
    Cores.forEach(
        nodes,
        u -> {
          for (int v = 0; v < nodes; v++) {
            double across =
                (frequencies[u] * frequencies[u] + frequencies[v] * frequencies[v]) * toWavenumber;
            double along = Math.sqrt(Math.abs(k * k - across));
            boolean travels = across <= k * k;
            double phase = space.distance() * (travels ? -across / (along + k) : -k);
            double size = travels ? 1 : StrictMath.exp(-Math.abs(space.distance()) * along);
            addScaled(rowsReal[u], cosines[v], size * StrictMath.cos(phase));
            addScaled(rowsImaginary[u], cosines[v], size * StrictMath.sin(phase));
          }
        });
    Cores.forEach(
        height,
        y -> {
          for (int u = 0; u < nodes; u++) {
            addScaled(real[y], rowsReal[u], cosines[u][y]);
            addScaled(imaginary[y], rowsImaginary[u], cosines[u][y]);
          }
        });
  }

  private static void addScaled(float[] sum, float[] term, double factor) {
    // Evanescent waves fade to subnormal numbers, which are slow and add nothing.
    float scale = Math.abs(factor) < 1e-20 ? 0 : (float) factor;
    for (int i = 0; i < sum.length; i++) {
      sum[i] += scale * term[i];
    }
  }

  /** Nodes and weights of a composite Gauss-Legendre rule from 0 to half a cycle per pixel. */
  private static double[][] quadrature(FreeSpace space) {
    int side = Math.max(space.window().height(), space.window().width());
    double radians = Math.PI * (side + space.walkOff());
    // Near the evanescent edge the phase turns much faster than the paraxial estimate.
    boolean steep = space.pitch() < 1.5 * space.wavelength();
    int panels =
        (int) Math.ceil((steep ? 3 : 1.1) * radians / RADIANS_PER_PANEL) + (steep ? 96 : 2);
    double[][] rule = new double[2][panels * GAUSS_NODES];
    for (int node = 0; node < GAUSS_NODES; node++) {
      double x = StrictMath.cos(Math.PI * (node + 0.75) / (GAUSS_NODES + 0.5));
      double slope = 0;
      for (int newton = 0; newton < 6; newton++) {
        double lower = 1;
        double legendre = x;
        for (int n = 2; n <= GAUSS_NODES; n++) {
          double next = ((2 * n - 1) * x * legendre - (n - 1) * lower) / n;
          lower = legendre;
          legendre = next;
        }
        slope = GAUSS_NODES * (x * legendre - lower) / (x * x - 1);
        x -= legendre / slope;
      }
      for (int panel = 0; panel < panels; panel++) {
        rule[0][panel * GAUSS_NODES + node] = (panel + (1 + x) / 2) / (2 * panels);
        rule[1][panel * GAUSS_NODES + node] = 1 / ((1 - x * x) * slope * slope * 2 * panels);
      }
    }
    return rule;
  }
}
