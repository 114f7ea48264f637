package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.RemoteLab;
import org.lightloop.itests.harness.TestBundle;
import org.lightloop.testkit.Prerequisites;

/** Frames a second to a free device on an agent, beside a Python pair on the same mosquitto. */
class RemoteBenchmark {
  private static final Path SCRIPTS = Prerequisites.root().resolve("itests/benchmarks");
  private static final String PYTHON = System.getProperty("python", "/usr/bin/python3");
  private static final double SECONDS = Double.parseDouble(System.getProperty("seconds", "1"));
  private static final int WARM_UP_SECONDS = 12;
  private static final int REPEATS = Integer.getInteger("repeats", 3);
  private static final List<Integer> FRAMES = List.of(1, 20);

  @Test
  void compare(@TempDir Path folder) throws IOException, InterruptedException {
    try (RemoteLab lab = new RemoteLab(folder)) {
      Product product = lab.product();
      TestBundle display =
          new TestBundle(
                  "free.display", "1", Files.readString(SCRIPTS.resolve("free-display.java.txt")))
              .providing("org.lightloop.api.device.Driver");
      display.writeTo(product.home().resolve("agents/pc/deploy"));
      lab.startAgent("pc");
      product.serve();
      product.call("bundle/install", Map.of("jar", display.writeTo(folder).toString()));
      RemoteLab.installBenchUser(product);
      int port = lab.broker().port();
      Process server = python("serve", port);
      try {
        assertEquals("ready", server.inputReader().readLine());
        // The JIT compilers of two JVMs share the cores with the measurement at first.
        ours(product, "pc", 1, WARM_UP_SECONDS);
        ours(product, "pc", 20, WARM_UP_SECONDS / 4.0);
        System.out.println("Frames in a measurement: median frames a second (least to most)");
        for (int frames : FRAMES) {
          compareAt(frames, product, port);
        }
        ours(product, "", 1, SECONDS);
        System.out.printf(Locale.ROOT, "1, with no agent: %.0f%n", ours(product, "", 1, SECONDS));
      } finally {
        server.destroyForcibly().waitFor();
      }
    }
  }

  private static void compareAt(int frames, Product product, int port) throws IOException {
    Map<String, List<Double>> rates = new LinkedHashMap<>();
    for (int i = 0; i < REPEATS; i++) {
      rates
          .computeIfAbsent("Lightloop", _ -> new ArrayList<>())
          .add(ours(product, "pc", frames, SECONDS));
      for (int inMessage : frames == 1 ? List.of(1) : List.of(2, 3, 6, frames)) {
        try (InputStream out = python("ask", port, frames, inMessage, SECONDS).getInputStream()) {
          rates
              .computeIfAbsent("Python, " + inMessage + " in a message", _ -> new ArrayList<>())
              .add(Double.valueOf(new String(out.readAllBytes(), StandardCharsets.UTF_8)));
        }
      }
    }
    rates.forEach(
        (who, found) -> {
          Collections.sort(found);
          System.out.printf(
              Locale.ROOT,
              "%4d  %-26s %6.0f (%.0f to %.0f)%n",
              frames,
              who,
              found.get(REPEATS / 2),
              found.getFirst(),
              found.getLast());
        });
  }

  private static double ours(Product product, String agent, int frames, double seconds) {
    List<String> bench =
        List.of("name=free", "devices.it.driver=free-display", "devices.it.agent=" + agent);
    return product
        .call("measure", Map.of("set", bench, "frames", frames, "seconds", seconds))
        .asDouble();
  }

  private static Process python(Object... arguments) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(PYTHON, SCRIPTS.resolve("paho_pair.py").toString());
    Stream.of(arguments).map(Object::toString).forEach(builder.command()::add);
    return builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }
}
