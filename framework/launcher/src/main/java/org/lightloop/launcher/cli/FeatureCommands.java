package org.lightloop.launcher.cli;

import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

/** The {@code feature} commands. */
@Command(
    name = "feature",
    description = "List, install and remove named sets of bundles.",
    subcommands = {
      FeatureCommands.ListAll.class,
      FeatureCommands.Install.class,
      FeatureCommands.Remove.class
    })
final class FeatureCommands {
  @Command(name = "list", description = "List the features and their bundles.")
  static final class ListAll extends SimpleCommand {
    ListAll() {
      super("feature/list", Access.BRIEF);
    }

    @Override
    String describe(Object reply) {
      return ((List<?>) reply)
          .stream().map(Fields::of).map(ListAll::paragraph).collect(Collectors.joining("\n"));
    }

    private static String paragraph(Fields feature) {
      return feature.list("bundles").stream()
          .map(bundle -> "\n  " + bundle)
          .collect(Collectors.joining("", feature.text("name") + ": " + feature.text("state"), ""));
    }
  }

  @Command(name = "install", description = "Install all of a feature's bundles, or none.")
  static final class Install extends BundleCommands.ByName {
    Install() {
      super("feature/install");
    }
  }

  @Command(name = "remove", description = "Remove the bundles that no other feature has.")
  static final class Remove extends BundleCommands.ByName {
    Remove() {
      super("feature/remove");
    }
  }
}
