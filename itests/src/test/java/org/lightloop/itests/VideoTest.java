package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.formats.InstalledFormats;
import org.lightloop.itests.harness.Product;
import org.lightloop.testkit.Prerequisites;

/** The video examples in the whole product, on Weizmann's masks and on two of KTH's files. */
class VideoTest {
  private static final DataFiles FILES = new InstalledFormats();
  private static final String NARROW =
      "model.window=48 model.distance=3.6cm bench.devices.table.window=48"
          + " bench.devices.table.distance=3.6cm application.stacks.side=48 ";

  @TempDir static Path folder;
  private static Product product;
  private static Path masks;
  private static Path fewMasks;

  @BeforeAll
  static void serve() {
    masks = Prerequisites.realData("weizmann").resolve("original_masks.npz");
    Map<String, DataArray> few = new TreeMap<>(FILES.readAll(masks));
    few.keySet().removeIf(name -> !name.matches("(daria|eli|ido|lena)_(bend|jack|wave2)"));
    fewMasks = folder.resolve("few.npz");
    FILES.write(fewMasks, few);
    product = new Product(folder);
    product.serve();
  }

  @AfterAll
  static void stop() {
    if (product != null) {
      product.close();
    }
  }

  @Test
  void theExpertsNameTheActionsOfOtherPeople() {
    Path out = folder.resolve("experts");
    JsonNode result =
        product
            .run(
                "run",
                example("weizmann-s4nn"),
                "--set",
                "data.path=" + masks,
                "--out",
                out,
                "--json")
            .expect(0)
            .json();
    assertTrue(result.at("/metrics/adapted/accuracy").asDouble() > 7.5 / 9, result.toString());

    Path labels = folder.resolve("labels.npy");
    product.run("predict", out, fewMasks, "--out", labels).expect(0);
    assertEquals(
        DataArray.of(new long[] {0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2}, 12), FILES.read(labels));
  }

  /**
   * Chance is a third. Layer by layer leaves the last optical layer unadapted, and so gains less.
   */
  @ParameterizedTest
  @CsvSource({
    "s3nn,bat,strategy.prior.samples=200,0.7",
    "s4nn,layer-by-layer,model.layers=2,0.55",
    "donn,pat,model.layers=1,0.7",
    "drnn,bat,strategy.prior.samples=200,0.7",
    "drnn,layer-by-layer,model.readout=12,0.7"
  })
  void eachModelLearnsOnTheBench(String model, String strategy, String setting, double least) {
    JsonNode result =
        run(
            "weizmann-" + model,
            fewMasks,
            "application.people.test=lena pretrain.samples=1000 strategy.training.samples=800 strategy.name=%s %s"
                .formatted(strategy, setting));
    assertTrue(result.at("/metrics/adapted/stack_accuracy").asDouble() > least, result.toString());
  }

  /** One person's two files stand for a test person's too, so this shows only that it runs. */
  @ParameterizedTest
  @ValueSource(strings = {"kth-s3nn", "kth-s4nn"})
  void theKthExamplesRun(String example) throws IOException {
    Path real = Prerequisites.realData("kth");
    Path data = Files.createDirectories(folder.resolve(example));
    Files.copy(real.resolve("00sequences.txt"), data.resolve("00sequences.txt"));
    for (String action : List.of("handclapping", "jogging")) {
      Path file = real.resolve("person01_" + action + "_d1_uncomp.avi");
      Path videos = Files.createDirectories(data.resolve(action));
      Files.copy(file, videos.resolve(file.getFileName()));
      Files.copy(file, videos.resolve("person22_" + action + "_d1_uncomp.avi"));
    }
    JsonNode result =
        run(
            example,
            data,
            "application.actions=handclapping,jogging pretrain.samples=400"
                + " strategy.prior.samples=20 strategy.training.samples=40");
    assertEquals(1, result.at("/metrics/ideal/accuracy").asDouble(), result.toString());
  }

  private static JsonNode run(String example, Path data, String settings) {
    List<String> set = new ArrayList<>(List.of((NARROW + settings).split(" ")));
    set.add("data.path=" + data);
    return product
        .follow(
            product.call(
                "run/start", Map.of("experiment", example(example).toString(), "set", set)))
        .result();
  }

  private static Path example(String name) {
    return Prerequisites.root().resolve("examples/" + name + ".yaml");
  }
}
