package org.lightloop.launcher.cli;

import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.lightloop.sdk.BundleKind;
import org.lightloop.sdk.BundleName;
import org.lightloop.sdk.BundleProject;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code bundle new} command. It needs no controller. */
@Command(name = "new", description = "Write a Maven project for a bundle of your own.")
final class NewBundleCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "KIND", description = "device, strategy, model or app.")
  String kind = "";

  @Parameters(
      index = "1",
      paramLabel = "NAME",
      description = "What files will call it, such as my-laser.")
  String name = "";

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "A new or empty folder; by default NAME.")
  @Nullable String out;

  @Override
  public void run(Places places, Terminal terminal) {
    BundleName names = new BundleName(BundleKind.parse(kind), name);
    Path folder = Path.of(Objects.requireNonNullElse(out, name)).toAbsolutePath().normalize();
    new BundleProject(names, places.installation(), Path.of(System.getProperty("java.home")))
        .writeTo(folder);
    String jar = folder.resolve("target").resolve(name + ".jar").toString();
    terminal.result(
        new TreeMap<>(
            Map.of(
                "name", name, "bundle", names.bundle(), "folder", folder.toString(), "jar", jar)),
        () ->
            """
            Wrote %s. Read its README.md, then run there:
              mvn verify
              lightloop bundle install target/%s.jar
              lightloop run experiment.yaml\
            """
                .formatted(folder, name));
  }
}
