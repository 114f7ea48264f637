package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.formats.InstalledFormats;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.TinyExperiment;

/** Every strategy on a small diffractive network. */
class SpikingFamilyTest {
  private static final List<String> SMALL =
      List.of(
          "application.cases.train.limit=2000",
          "application.cases.test.limit=400",
          "model.layers=3",
          "pretrain.samples=6000");

  @TempDir static Path folder;
  private static Product product;

  @BeforeAll
  static void serve() {
    product = new Product(folder);
    product.serve();
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"pat", "layer-by-layer", "dat", "bat"})
  void eachStrategyBeatsDirectDeployment(String strategy) {
    JsonNode result =
        run(
            "strategy.name=" + strategy,
            "strategy.training.samples=2000",
            "strategy.training.learning_rate=0.05");
    assertTrue(accuracy(result, "adapted") > accuracy(result, "direct") + 0.1, result.toString());
  }

  @Test
  void rehearsalOnTheFittedTwinGainsAccuracyForNoExposures() {
    String plain =
        "strategy.name=bat strategy.prior.samples=200 strategy.prior.batch=2"
            + " strategy.training.samples=100 strategy.training.learning_rate=0.04"
            + " strategy.sepn.share=0";
    List<String> ids = new ArrayList<>();
    for (String extra :
        List.of("", " strategy.rehearsal.samples=4000 strategy.rehearsal.rounds=2")) {
      ids.add(run((plain + extra).split(" ")).get("id").asText());
    }
    JsonNode designs =
        product
            .run("compare", ids.getFirst(), ids.getLast(), "--json")
            .expect(0)
            .json()
            .get("designs");
    assertEquals(
        "bat, rehearsal.rounds=2, rehearsal.samples=4000", designs.at("/1/design").asText());
    assertEquals(900, designs.at("/0/training_exposures").asInt());
    assertEquals(900, designs.at("/1/training_exposures").asInt());
    assertTrue(
        designs.at("/1/mean").asDouble() > designs.at("/0/mean").asDouble() + 0.03,
        designs.toString());
  }

  @Test
  void aStepOfBatCanBeBenchmarked() {
    JsonNode timed =
        product.call("benchmark", Map.of("workload", "s2nn-bat", "active", 16, "seconds", 0));
    assertEquals(60, timed.get("samples").asInt());
    assertTrue(timed.at("/loss/first").asDouble() > 0, timed.toString());
  }

  @Test
  void theTwinIsTheBenchWithoutItsErrors() {
    JsonNode result =
        run(
            Stream.concat(
                    Stream.of(
                            "phase_error=0 aberration=0 crosstalk=0 shift=0 rotation=0 distance_error=0 beam_edge=1 threshold_spread=0 noise=0 bad_pixels=0 drift=0"
                                .split(" "))
                        .map("bench.devices.table."::concat),
                    Stream.of("strategy.name=direct", "application.loss=mse"))
                .toArray(String[]::new));
    assertTrue(accuracy(result, "ideal") > 0.4, result.toString());
    assertEquals(accuracy(result, "ideal"), accuracy(result, "direct"), 0.03);
  }

  @Test
  void testCasesChooseNothing() {
    assertEquals(
        TinyExperiment.start(product).result().get("parameters_sha256"),
        TinyExperiment.start(product, "data.path=" + withOtherTestLabels())
            .result()
            .get("parameters_sha256"));
  }

  @Test
  void aSimulatorExportsNothingForAModelOrAStrategyToImport() throws IOException {
    try (Stream<Path> jars = Files.list(Product.INSTALLATION.resolve("bundles"))) {
      List<Path> simulators =
          jars.filter(jar -> jar.getFileName().toString().contains(".device.sim.")).toList();
      assertFalse(simulators.isEmpty());
      for (Path simulator : simulators) {
        try (JarFile jar = new JarFile(simulator.toFile())) {
          assertNull(
              jar.getManifest().getMainAttributes().getValue("Export-Package"),
              simulator.toString());
        }
      }
    }
  }

  @Test
  void propagateGivesAGaussianBeamItsCarrierAndGouyPhase() {
    DataFiles files = new InstalledFormats();
    float[] beam = new float[81 * 70];
    for (int i = 0; i < beam.length; i++) {
      beam[i] = (float) Math.exp(-Math.pow(Math.hypot(i / 70 - 40, i % 70 - 35) / 9, 2));
    }
    files.write(folder.resolve("in.npy"), Map.of("", DataArray.of(beam, 81, 70)));
    product
        .run(
            "propagate",
            "in.npy",
            "out.npy",
            "--wavelength",
            "520nm",
            "--pitch",
            "12.5um",
            "--distance",
            "2cm")
        .expect(0);
    DataArray field = files.read(folder.resolve("out.npy"));
    double spread = 0.02 * 520e-9 / (Math.PI * Math.pow(9 * 12.5e-6, 2));
    double phase = Math.TAU * 0.02 / 520e-9 - Math.atan(spread);
    assertEquals(List.of(81, 70), field.shape());
    assertEquals(Math.cos(phase) / Math.hypot(1, spread), field.real(40 * 70 + 35), 1e-5);
    assertEquals(Math.sin(phase) / Math.hypot(1, spread), field.imaginary(40 * 70 + 35), 1e-5);
    product
        .run(
            "propagate",
            "in.npy",
            "out.npy",
            "--wavelength",
            "520",
            "--pitch",
            "12.5um",
            "--distance",
            "2cm")
        .expectBadInput("wavelength", "unit");
  }

  /** The sample with every test label changed. */
  private static Path withOtherTestLabels() {
    try {
      Path data = Files.createDirectories(folder.resolve("relabelled"));
      for (String name : List.of("train-images-idx3", "train-labels-idx1", "t10k-images-idx3")) {
        Files.copy(
            TinyExperiment.DATA.resolve(name + "-ubyte.gz"), data.resolve(name + "-ubyte.gz"));
      }
      ByteBuffer labels = ByteBuffer.allocate(8 + 2000).putInt(0x801).putInt(2000);
      IntStream.range(0, 2000).forEach(i -> labels.put((byte) (i % 10)));
      Files.write(data.resolve("t10k-labels-idx1-ubyte"), labels.array());
      return data;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonNode run(String... settings) {
    return TinyExperiment.start(
            product, Stream.concat(SMALL.stream(), Stream.of(settings)).toArray(String[]::new))
        .result();
  }

  private static double accuracy(JsonNode result, String variant) {
    return result.path("metrics").path(variant).path("accuracy").asDouble(Double.NaN);
  }
}
