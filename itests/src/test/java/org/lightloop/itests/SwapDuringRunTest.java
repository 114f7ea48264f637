package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.itests.harness.Census;
import org.lightloop.itests.harness.Child;
import org.lightloop.itests.harness.FollowedRun;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.TestBundle;
import org.lightloop.itests.harness.TinyExperiment;
import org.lightloop.testkit.Prerequisites;

/** Swaps bundles under a running experiment. docs/bundles.md has the command for long versions. */
class SwapDuringRunTest {
  private static final String DEVICES = "org.lightloop.device.sim.diffractive";
  private static final String STRATEGY = "org.lightloop.strategy.bat";
  private static final List<String> SWAPPED =
      List.of(
          DEVICES,
          STRATEGY,
          "org.lightloop.model.spiking.diffractive",
          "org.lightloop.app.classification",
          "org.lightloop.device.sim.diffractive.table",
          "org.lightloop.formats");
  private static final int RANDOM_SWAPS = Integer.getInteger("swaps.random", 12);
  private static final int LEAK_SWAPS = Integer.getInteger("swaps.leak", 48);
  private static final int PAUSE_SWAPS = 10;

  /** Thread pools breathe by a few threads; a leak adds one for every sixth swap at least. */
  private static final int POOL_SLACK = 6;

  @TempDir static Path folder;
  private static Product product;
  private static Child controller;

  @BeforeAll
  static void serve() {
    product = new Product(folder);
    controller = product.serve();
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  private static JsonNode reload(String bundle) {
    return product.call("bundle/update", Map.of("name", bundle));
  }

  private static FollowedRun startEndless(String... settings) {
    FollowedRun run =
        TinyExperiment.start(
            product,
            Stream.concat(Stream.of(TinyExperiment.ENDLESS), Stream.of(settings))
                .toArray(String[]::new));
    run.awaitExposures();
    return run;
  }

  private static void assertGoesOn(FollowedRun run) {
    // The first change may be a message that was already on its way.
    for (int change = 0; change < 2; change++) {
      JsonNode before = run.progress();
      run.awaitThat("goes on", () -> !run.progress().path("done").equals(before.path("done")));
    }
  }

  @AfterEach
  void freeTheBench() {
    for (JsonNode run : product.call("status", Map.of()).path("runs")) {
      product.call("run/cancel", Map.of("id", run.path("id").asText()));
      product.follow(run).await("cancelled");
    }
  }

  @Test
  void swapsAtRandomMomentsChangeNoBit() throws InterruptedException {
    Random random = new Random(1);
    // A run that ends before its last swap proves too little, so a longer one is tried.
    for (int samples = 100 * RANDOM_SWAPS, tries = 0; ; samples *= 2, tries++) {
      String[] settings = {
        "pretrain.samples=" + samples,
        "strategy.training.samples=" + samples,
        "application.cases.test.limit=" + samples / 4
      };
      long start = System.nanoTime();
      JsonNode undisturbed = TinyExperiment.start(product, settings).result();
      long longestGap = (System.nanoTime() - start) / RANDOM_SWAPS / 2;

      FollowedRun run = TinyExperiment.start(product, settings);
      run.awaitThat("begins", () -> run.progress().has("phase"));
      Set<String> phases = new LinkedHashSet<>();
      for (int swap = 0; swap < RANDOM_SWAPS; swap++) {
        Thread.sleep(Duration.ofNanos(random.nextLong(longestGap)));
        phases.add(run.progress().path("phase").asText());
        reload(SWAPPED.get(swap % SWAPPED.size()));
      }
      JsonNode disturbed = run.result();

      assertEquals(64, undisturbed.path("parameters_sha256").asText().length());
      assertEquals(undisturbed.path("parameters_sha256"), disturbed.path("parameters_sha256"));
      assertEquals(undisturbed.path("metrics"), disturbed.path("metrics"));
      assertEquals(0, undisturbed.path("swaps").asInt(-1));
      if (disturbed.path("swaps").asInt() >= RANDOM_SWAPS || tries == 3) {
        assertEquals(RANDOM_SWAPS, disturbed.path("swaps").asInt());
        System.out.println(RANDOM_SWAPS + " swaps changed no bit, during " + phases);
        return;
      }
    }
  }

  @Test
  void swapsLeaveNoClassLoaderOrThreadBehind() throws IOException, InterruptedException {
    FollowedRun run = startEndless();
    assertGoesOn(run);
    Census before = Census.of(controller, folder);
    for (int swap = 0; swap < LEAK_SWAPS; swap++) {
      reload(SWAPPED.get(swap % SWAPPED.size()));
    }
    assertGoesOn(run);

    Census after = Census.of(controller, folder);
    // An object that a cleaner still has to see dies one collection later.
    for (int again = 0;
        again < 3 && after.bundleClassLoaders() > before.bundleClassLoaders();
        again++) {
      after = Census.of(controller, folder);
    }
    System.out.printf(
        "%d swaps: %d class loaders before and %d after; %d threads before and %d after%n",
        LEAK_SWAPS,
        before.bundleClassLoaders(),
        after.bundleClassLoaders(),
        before.threads().size(),
        after.threads().size());
    assertEquals(before.bundleClassLoaders(), after.bundleClassLoaders());
    assertTrue(
        after.threads().size() <= before.threads().size() + POOL_SLACK, after.threads()::toString);
  }

  @Test
  void aRunWaitsForItsDriverAndSaysSo() {
    FollowedRun run = startEndless();
    product.call("bundle/remove", Map.of("name", DEVICES));
    String reason = run.await("suspended").path("reason").asText();
    assertTrue(reason.contains("sim-"), reason);

    product.call("bundle/install", Map.of("name", DEVICES));
    run.await("running");
    assertGoesOn(run);
  }

  @Test
  void aDriverThatCannotOpenItsDeviceIsRolledBack() throws IOException {
    String source =
        """
        import org.lightloop.api.device.*;
        import org.lightloop.api.settings.NoSettings;
        public class Probe implements Driver<NoSettings>, org.lightloop.api.Plugin<NoSettings> {
          public String name() { return "sim-dmd"; }
          public Class<NoSettings> settingsType() { return NoSettings.class; }
          public Device open(NoSettings settings, DriverContext context) {
            throw new DeviceException("the USB cable is loose");
          }
        }
        """;
    assertRefusedDuring(
        startEndless(),
        new TestBundle(DEVICES, "9", source).providing("org.lightloop.api.device.Driver"),
        "the USB cable is loose");
  }

  private static TestBundle strategyWithFormat(int format) {
    String source =
        """
        import org.lightloop.api.strategy.*;
        import org.lightloop.api.settings.NoSettings;
        public class Probe implements Strategy<NoSettings>, org.lightloop.api.Plugin<NoSettings> {
          public String name() { return "probe"; }
          public Class<NoSettings> settingsType() { return NoSettings.class; }
          public java.util.List<Phase> plan(NoSettings settings, StrategyContext context) {
            context.state().requireFormat(%d);
            return java.util.List.of();
          }
        }
        """;
    return new TestBundle("probe", String.valueOf(format), source.formatted(format))
        .importing("org.lightloop.api.tensor")
        .providing("org.lightloop.api.strategy.Strategy");
  }

  @Test
  void aStrategyThatCannotReadTheRunsStateIsRefused() throws IOException {
    product.call("bundle/install", Map.of("jar", strategyWithFormat(2).writeTo(folder).toString()));
    String tiny = Files.readString(TinyExperiment.writeTo(folder));
    Files.writeString(
        folder.resolve("probe.yaml"),
        tiny.replaceFirst("strategy:(\n  .*)*", "strategy: {name: probe}"));
    Map<String, ?> request =
        Map.of("experiment", "probe.yaml", "set", List.of("pretrain.samples=100000000"));
    FollowedRun run = product.follow(product.call("run/start", request));
    assertGoesOn(run);
    assertRefusedDuring(run, strategyWithFormat(1), "format");
  }

  private static void assertRefusedDuring(FollowedRun run, TestBundle bundle, String words)
      throws IOException {
    Map<String, String> request = Map.of("jar", bundle.writeTo(folder).toString());
    JsonNode bundles = product.call("bundle/list", Map.of());

    String message =
        assertThrows(BadInputException.class, () -> product.call("bundle/update", request))
            .getMessage();
    assertTrue(message.contains(words), message);
    assertEquals(bundles, product.call("bundle/list", Map.of()));
    assertGoesOn(run);
  }

  /** A benchmark: it prints, and asserts no time. */
  @Test
  @EnabledIfSystemProperty(named = "swaps.pause", matches = "true")
  void measuresThePauseOfTheQuickStart() {
    String quickStart = Prerequisites.root().resolve("examples/mnist-bat.yaml").toString();
    List<String> settings = List.of(TinyExperiment.ENDLESS, "pretrain.samples=200");
    FollowedRun run =
        product.follow(
            product.call("run/start", Map.of("experiment", quickStart, "set", settings)));
    run.awaitThat("adapts", () -> run.progress().path("total").asLong() > 1_000_000);
    for (String bundle : SWAPPED) {
      double[] pauses = new double[PAUSE_SWAPS];
      Arrays.setAll(pauses, _ -> reload(bundle).path("pause_ms").asDouble());
      Arrays.sort(pauses);
      System.out.printf(
          "%s: median %.0f ms, longest %.0f ms%n",
          bundle, pauses[PAUSE_SWAPS / 2], pauses[PAUSE_SWAPS - 1]);
      assertGoesOn(run);
    }
  }
}
