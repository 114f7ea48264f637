package org.lightloop.itests.harness;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.lightloop.testkit.Prerequisites;

/** A diffractive BAT experiment with a window of 32 pixels and a few hundred digits. */
public final class TinyExperiment {
  /** Makes the adaptation outlast any test, which then cancels or kills it. */
  public static final String ENDLESS = "strategy.training.samples=100000000";

  public static final Path DATA = Prerequisites.root().resolve("examples/data/mnist");

  private TinyExperiment() {}

  /** Writes {@code tiny.yaml}, which it returns, and {@code tiny-bench.yaml}. */
  public static Path writeTo(Path folder) {
    try {
      Files.writeString(folder.resolve("tiny-bench.yaml"), resource("/tiny-bench.yaml"));
      String path = Outcome.JSON.writeValueAsString(DATA.toString());
      return Files.writeString(
          folder.resolve("tiny.yaml"), resource("/tiny.yaml").replace("set-by-the-test", path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts it on the product's running controller, with these {@code --set} items. */
  public static FollowedRun start(Product product, String... settings) {
    String file = writeTo(product.folder()).toString();
    return product.follow(
        product.call("run/start", Map.of("experiment", file, "set", List.of(settings))));
  }

  private static String resource(String name) throws IOException {
    try (InputStream bytes = TinyExperiment.class.getResourceAsStream(name)) {
      return new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
