package org.lightloop.model.encoder;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.model.CorrectedTwin;
import org.lightloop.api.model.CorrectionOptions;
import org.lightloop.api.model.LightReading;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Rig;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.compute.training.Adam;
import org.lightloop.compute.training.Schedule;
import org.lightloop.testkit.GradientCheck;

class EncoderModelTest {
  private static final String[] FLAWLESS = {
    "side=20",
    "mirrors=7",
    "copy_shift=0",
    "copy_blur=0",
    "crosstalk=0",
    "lcd_error=0",
    "vignetting=0",
    "scatter=0",
    "sag=0",
    "afterglow=0",
    "drift=0",
    "extinction=1e6"
  };
  private static final SimulatedBench PERFECT = new SimulatedBench(2, FLAWLESS);
  private static final SimulatedBench STANDARD = new SimulatedBench(2, "side=20");
  private final GradientCheck check = new GradientCheck();

  @AfterEach
  void free() {
    check.close();
  }

  private Network build(SimulatedBench bench, String... settings) {
    String[] all =
        Stream.concat(Stream.of("side=20", "noise=0"), Stream.of(settings)).toArray(String[]::new);
    return bench.build(check.state().scope("model"), List.of(14, 14), 3, 1, all);
  }

  private Tensor pictures(Tape tape, int count, long seed) {
    Tensor pictures = tape.empty(count, 14, 14);
    RandomGenerator random = Seeds.stream(seed, "pictures");
    pictures.floats().fill(_ -> random.nextDouble() < 0.3 ? 1 : 0);
    return pictures;
  }

  /** The relative L2 distance between twin and bench at the sensor. */
  private double gap(SimulatedBench bench, Network network) {
    try (Tape tape = check.tape()) {
      Tensor inputs = pictures(tape, 16, 1);
      Floats measured = network.latent(inputs, bench::measure).floats();
      Floats twin = network.latent(inputs, Route.TWIN).floats();
      Elements.addScaled(twin, -1, measured);
      return Math.sqrt(Elements.dot(measured, measured) / Elements.dot(twin, twin));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"nonlinear", "linear", "direct-imaging"})
  void theCalibratedTwinMatchesAFlawlessBenchButNotTheStandardOne(String architecture) {
    Network network = build(PERFECT, "architecture=" + architecture);
    double flawless = gap(PERFECT, network);
    assertTrue(flawless < 0.01, "flawless " + flawless);
    assertTrue(gap(STANDARD, build(STANDARD, "architecture=" + architecture)) > flawless);
    LightReading light = network.stages().getFirst().rig().readLight(PERFECT);
    assertEquals(LightReading.Condition.GOOD, light.condition());
    assertEquals(1, light.level(), 0.01);
    assertEquals(network.stages().size(), network.figures().size());
  }

  @ParameterizedTest
  @CsvSource({"0.01, 2", "100, 1"})
  void driveTakesTheWideMlpFromProportionalToSaturated(double drive, double growth) {
    Network network = build(STANDARD, "architecture=wide-mlp", "drive=" + drive);
    try (Tape tape = check.tape()) {
      Tensor inputs = pictures(tape, 4, 1);
      float dim = Elements.sum(network.latent(inputs, Route.TWIN).floats());
      Elements.affine(inputs.floats(), 2, 0, inputs.floats());
      assertEquals(growth, Elements.sum(network.latent(inputs, Route.TWIN).floats()) / dim, 0.15);
    }
  }

  @ParameterizedTest
  @EnumSource(Architecture.class)
  void everyArchitectureHasTrueGradientsAndBoundedOpticalWeights(Architecture architecture) {
    Network network =
        build(STANDARD, "architecture=" + architecture, "hidden=7", "noise=0.02", "backend=[5]");
    for (Parameter parameter : network.parameters()) {
      boolean optical = parameter.name().matches("model/(layer.|encoder/(weights|kernels)\\d+)");
      assertEquals(optical, parameter.min() == 0 && parameter.max() == 1, parameter.name());
    }
    Parameter[] weights =
        ((EncoderNetwork) network).encoder().parameters().stream().toArray(Parameter[]::new);
    // Differences across the kinks of three ReLUs and a max pool are rough.
    double tolerance = architecture == Architecture.CNN3 ? 0.15 : 0.05;
    check.assertLayer(
        tape -> network.latent(pictures(tape, 2, 1), Route.TWIN), 0.01, tolerance, weights);
    try (Tape tape = check.tape()) {
      assertArrayEquals(new int[] {5, 4}, network.latent(pictures(tape, 5, 1), Route.TWIN).shape());
      assertArrayEquals(
          new int[] {5, 3}, network.forward(pictures(tape, 5, 1), Route.TWIN).shape());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"nonlinear", "linear", "direct-imaging"})
  void theBrightestBatchFitsTheCamerasAndAClippedFrameIsAFault(String architecture) {
    Network network = build(STANDARD, "architecture=" + architecture);
    network.parameters().forEach(parameter -> parameter.floats().fill(_ -> 1));
    try (Tape tape = check.tape()) {
      Tensor white = tape.empty(64, 14, 14);
      white.floats().fill(_ -> 1);
      network.latent(white, STANDARD::measure);
      STANDARD.overexposure = 20;
      String message =
          assertThrows(DeviceException.class, () -> network.latent(white, STANDARD::measure))
              .getMessage();
      assertTrue(message.contains("is saturated"), message);
    } finally {
      STANDARD.overexposure = 1;
    }
  }

  @Test
  void sixteenFramesLeaveAQuarterOfTheScatterOnTheBenchAndInTheTwin() {
    for (Route route : List.of(STANDARD::measure, Route.TWIN)) {
      assertEquals(0.25, scatter(route, 16) / scatter(route, 1), 0.05);
    }
  }

  /** The distance between two readings of the first layer for the same pictures. */
  private double scatter(Route route, int frames) {
    Stage stage = build(STANDARD, "frames=" + frames).stages().getFirst();
    assertEquals(frames, stage.exposuresPerSample());
    try (Tape tape = check.tape()) {
      Tensor inputs = pictures(tape, 32, 1);
      Floats difference = route.through(stage, inputs).floats();
      Elements.addScaled(route.through(stage, inputs).floats(), -1, difference);
      return Math.sqrt(Elements.dot(difference, difference));
    }
  }

  @Test
  void smallLayersHaveTrueGradients() {
    Parameter x =
        check
            .state()
            .parameter(
                "x", new int[] {2, 3, 5, 5}, values -> values.fill(at -> at * 37 % 151 / 50.0 - 1));
    check.assertLayer(tape -> Activations.maxPool(tape.use(x)), 0.005, 2e-3, x);
    Parameter weights = check.uniform("weights", 0, 1, 3, 11);
    Smear smear = new Smear(check.uniform("taps", -1, 1, 3, 5), 4);
    check.assertLayer(tape -> smear.apply(tape.use(weights)), 0.1, 1e-3, weights, smear.taps());
    check.assertLayer(
        tape -> Columns.last(Columns.join(tape.empty(3, 2), tape.use(weights)), 3, 6),
        0.1,
        1e-3,
        weights);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void priorAndErrorNetworkEachLearnTheBench(boolean prior) {
    Stage stage = build(STANDARD, "architecture=linear").stages().getFirst();
    CorrectedTwin twin =
        stage
            .correctedTwin(
                new CorrectionOptions(prior, List.of(), 0, 1), check.state().scope("twin"))
            .orElseThrow();
    Adam adam =
        new Adam(
            check.state().scope("adam"),
            prior ? twin.priorParameters() : twin.errorParameters(),
            0);
    double[] losses = new double[300];
    for (int step = 0; step < losses.length; step++) {
      try (Tape tape = check.tape(adam.parameters().toArray(Parameter[]::new))) {
        Tensor inputs = pictures(tape, 32, step);
        losses[step] = twin.similarity(inputs, STANDARD.measure(stage, inputs), !prior);
        tape.backward();
        adam.update(
            tape, (prior ? 0.05 : 0.002) * Schedule.COSINE.factor((double) step / losses.length));
      }
    }
    assertTrue(
        losses[losses.length - 1] < 0.5 * losses[0],
        losses[0] + " to " + losses[losses.length - 1]);
  }

  @ParameterizedTest
  @CsvSource({"side=24,model.side", "hidden=37,model.hidden", "latent=17,model.latent"})
  void refusesABenchThatIsTooSmall(String setting, String key) {
    Rig rig = build(STANDARD, setting).stages().getFirst().rig();
    String message =
        assertThrows(BadInputException.class, () -> rig.readLight(STANDARD)).getMessage();
    assertTrue(message.contains(key), message);
  }
}
