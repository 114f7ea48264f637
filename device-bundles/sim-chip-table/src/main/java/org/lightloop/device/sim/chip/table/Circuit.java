package org.lightloop.device.sim.chip.table;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.lightloop.api.Seeds;
import org.lightloop.compute.mesh.ButterflyMesh;
import org.lightloop.compute.mesh.Complex;

/** The chip's waveguides as they were made: two meshes with a column of attenuators between. */
final class Circuit {
  /** Table 2 of the paper, in rad/V^2. */
  private static final double[] PAPER_ALPHA = {1.896, 1.855, 1.929, 1.874};

  private final ChipSettings settings;
  private final List<Attenuator> attenuators;
  private final List<Colour> colours;

  /** One Mach-Zehnder interferometer's hidden figures. */
  record Attenuator(
      double alpha, double phi0, double firstSplit, double secondSplit, double driftShare) {}

  /** The chip as one input's wavelength sees it. */
  private record Colour(double phaseScale, double splitShift, Complex[][] b, Complex[][] p) {}

  Circuit(ChipSettings settings, long seed) {
    this.settings = settings;
    attenuators =
        IntStream.range(0, settings.size())
            .mapToObj(mode -> attenuator(mode, Seeds.stream(seed, "attenuator", mode)))
            .toList();
    colours = IntStream.range(0, settings.size()).mapToObj(input -> colour(input, seed)).toList();
  }

  List<Attenuator> attenuators() {
    return attenuators;
  }

  /** The share of each input's power at each output, row by row. Wavelengths do not interfere. */
  double[] transmission(double[] volts, long clock) {
    int size = settings.size();
    double[] heat = new double[size];
    Arrays.setAll(heat, mode -> attenuators.get(mode).alpha * volts[mode] * volts[mode]);
    double swing = StrictMath.sin(Math.TAU * clock / settings.driftPeriod());
    double[] shares = new double[size * size];
    Complex[] sigma = new Complex[size];
    for (int input = 0; input < size; input++) {
      Colour colour = colours.get(input);
      for (int mode = 0; mode < size; mode++) {
        sigma[mode] = field(mode, colour, heat, swing);
      }
      for (int output = 0; output < size; output++) {
        shares[output * size + input] =
            (1 + settings.drift() * swing)
                * ButterflyMesh.power(colour.b[output], sigma, colour.p, input);
      }
    }
    return shares;
  }

  /** What leaves an attenuator's cross port. */
  private Complex field(int mode, Colour colour, double[] heat, double swing) {
    Attenuator own = attenuators.get(mode);
    double phase = own.phi0 + own.driftShare * settings.phaseDrift() * swing;
    double stray = 0;
    for (int heater = 0; heater < heat.length; heater++) {
      int distance = Math.abs(heater - mode);
      phase += colour.phaseScale * heat[heater] * StrictMath.pow(settings.crosstalk(), distance);
      stray += distance == 1 ? settings.meshHeating() * heat[heater] : 0;
    }
    double first = share(own.firstSplit + colour.splitShift);
    double second = share(own.secondSplit + colour.splitShift);
    return Complex.polar(Math.sqrt((1 - first) * second), phase)
        .plus(new Complex(Math.sqrt(first * (1 - second)), 0))
        .times(
            Complex.polar(amplitude(2 * settings.couplerLoss() + settings.shifterLoss()), stray));
  }

  private Attenuator attenuator(int mode, RandomGenerator random) {
    return new Attenuator(
        PAPER_ALPHA[mode % PAPER_ALPHA.length]
            * (1 + settings.alphaSpread() * random.nextGaussian()),
        settings.phaseOffset() * random.nextDouble(-1, 1),
        random.nextGaussian(0.5, settings.couplerSpread()),
        random.nextGaussian(0.5, settings.couplerSpread()),
        random.nextDouble(0.5, 1));
  }

  private Colour colour(int input, long seed) {
    double spacing = settings.spacing().metres();
    double detuning = (input - (settings.size() - 1) / 2.0) * spacing;
    double splitShift = settings.couplerDispersion() * detuning * 1e9;
    return new Colour(
        1 - detuning / (settings.wavelength().metres() + input * spacing),
        splitShift,
        new ButterflyMesh(settings.outputMesh(), settings.size())
            .matrix(new MadeParts(settings, seed, "B", splitShift)),
        new ButterflyMesh(settings.inputMesh(), settings.size())
            .matrix(new MadeParts(settings, seed, "P", splitShift)));
  }

  private static double share(double value) {
    return Math.clamp(value, 0, 1);
  }

  private static double amplitude(double lossDb) {
    return StrictMath.pow(10, -lossDb / 20);
  }

  private record MadeParts(ChipSettings settings, long seed, String mesh, double splitShift)
      implements ButterflyMesh.Parts {
    @Override
    public double split(int column, int mode) {
      return share(
          Seeds.stream(seed, mesh + " coupler", column, mode)
              .nextGaussian(0.5 + splitShift, settings.couplerSpread()));
    }

    @Override
    public double phaseError(int column, int mode) {
      return Seeds.stream(seed, mesh + " phase", column, mode)
          .nextGaussian(0, settings.phaseError());
    }

    @Override
    public double columnAmplitude() {
      return amplitude(settings.couplerLoss() + settings.shifterLoss());
    }

    @Override
    public double crossingAmplitude() {
      return amplitude(settings.crossingLoss());
    }
  }
}
