package org.lightloop.itests.harness;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What is alive in a child's JVM after a full collection, from {@code jcmd}. */
public record Census(int bundleClassLoaders, List<String> threads) {
  private static final Pattern LOADERS =
      Pattern.compile("(\\d+) +\\d+ +org\\.apache\\.felix\\.\\S+\\$BundleClassLoader\\s");
  private static final Pattern THREAD = Pattern.compile("^#\\d+ \"(.*)\"", Pattern.MULTILINE);

  public static Census of(Child child, Path scratch) throws IOException, InterruptedException {
    Matcher loaders = LOADERS.matcher(jcmd(child, "GC.class_histogram"));
    assertTrue(loaders.find(), "the histogram has no bundle class loader");
    // Unlike Thread.print, this dump has virtual threads too.
    Path dump = scratch.resolve("threads.txt");
    jcmd(child, "Thread.dump_to_file -overwrite \"" + dump + "\"");
    List<String> threads =
        THREAD.matcher(Files.readString(dump)).results().map(it -> it.group(1)).sorted().toList();
    assertTrue(threads.contains("main"), "the dump has no main thread");
    return new Census(Integer.parseInt(loaders.group(1)), threads);
  }

  private static String jcmd(Child child, String command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(Product.jdkTool("jcmd"), String.valueOf(child.pid()), command)
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, process.waitFor(), output);
    return output;
  }
}
