package org.lightloop.launcher.cli;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The {@code bundle} commands. */
@Command(
    name = "bundle",
    description =
        "Start a bundle of your own; list, install, update and remove bundles, even during a run.",
    subcommands = {
      BundleCommands.ListAll.class,
      BundleCommands.Install.class,
      BundleCommands.Update.class,
      BundleCommands.Remove.class,
      NewBundleCommand.class
    })
final class BundleCommands {
  @Command(name = "list", description = "List the installed bundles.")
  static final class ListAll extends SimpleCommand {
    ListAll() {
      super("bundle/list", Access.BRIEF);
    }
  }

  /** A command whose reply lists the bundles that changed. */
  abstract static class Change extends SimpleCommand {
    Change(String name) {
      super(name, Access.BRIEF);
    }

    @Override
    String describe(Object reply) {
      Fields change = Fields.of(reply);
      String lines =
          Stream.of("installed", "updated", "removed")
              .flatMap(verb -> change.list(verb).stream().map(name -> verb + " " + name))
              .collect(Collectors.joining("\n"));
      return lines.isEmpty() ? "Nothing needed to change." : lines;
    }
  }

  private abstract static class Load extends Change {
    @Parameters(paramLabel = "JAR-or-NAME")
    String source = "";

    Load(String name) {
      super(name);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      boolean jar =
          source.toLowerCase(Locale.ROOT).endsWith(".jar")
              || source.contains(File.separator)
              || Files.isRegularFile(Path.of(source));
      request.put(jar ? "jar" : "name", source);
    }
  }

  @Command(name = "install", description = "Install a jar, or by name one of Lightloop's bundles.")
  static final class Install extends Load {
    Install() {
      super("bundle/install");
    }
  }

  @Command(name = "update", description = "Replace a bundle by a jar, or reload it by name.")
  static final class Update extends Load {
    Update() {
      super("bundle/update");
    }
  }

  /** A change that takes one name. */
  abstract static class ByName extends Change {
    @Parameters(paramLabel = "NAME")
    String target = "";

    ByName(String name) {
      super(name);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("name", target);
    }
  }

  @Command(name = "remove", description = "Remove a bundle. A run that needs it waits.")
  static final class Remove extends ByName {
    Remove() {
      super("bundle/remove");
    }
  }
}
