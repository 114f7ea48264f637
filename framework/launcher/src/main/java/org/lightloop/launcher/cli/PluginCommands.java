package org.lightloop.launcher.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code plugin} commands. */
@Command(
    name = "plugin",
    description = "List drivers, models, strategies and applications, and show their settings.",
    subcommands = {PluginCommands.ListAll.class, PluginCommands.Help.class})
final class PluginCommands {
  private static final String KINDS = "driver, model, strategy, application or calibrator.";

  @Command(name = "list", description = "List the installed plug-ins.")
  static final class ListAll extends SimpleCommand {
    @Parameters(paramLabel = "KIND", arity = "0..1", description = KINDS)
    @Nullable String kind;

    ListAll() {
      super("plugin/list", Access.BRIEF);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("kind", kind);
    }

    @Override
    String describe(Object reply) {
      return PlainText.table((List<?>) reply, List.of("kind", "name", "bundle", "version"));
    }
  }

  @Command(name = "help", description = "Show the settings of one plug-in.")
  static final class Help extends SimpleCommand {
    @Parameters(paramLabel = "NAME")
    String plugin = "";

    @Option(names = "--kind", paramLabel = "KIND", description = KINDS)
    @Nullable String kind;

    Help() {
      super("plugin/list", Access.BRIEF);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("name", plugin);
      request.put("kind", kind);
    }

    @Override
    String describe(Object reply) {
      return ((List<?>) reply)
          .stream().map(Fields::of).map(Help::page).collect(Collectors.joining("\n\n"));
    }

    private static String page(Fields plugin) {
      String section =
          switch (plugin.text("kind")) {
            case "driver" -> "devices.ROLE";
            case "calibrator" -> "calibration." + plugin.text("name");
            default -> plugin.text("kind");
          };
      String heading =
          "The %s '%s', from %s %s"
              .formatted(
                  plugin.text("kind"),
                  plugin.text("name"),
                  plugin.text("bundle"),
                  plugin.text("version"));
      return plugin.list("settings").stream()
          .map(Fields::of)
          .map(
              it ->
                  "%s.%s (%s)\n    %s"
                      .formatted(section, it.text("key"), terms(it), it.text("doc")))
          .reduce((earlier, later) -> earlier + "\n" + later)
          .map(settings -> heading + "\n\n" + settings)
          .orElse(heading + ", has no settings.");
    }

    private static String terms(Fields setting) {
      String type = setting.text("type");
      String unit = Map.of("length", "m", "duration", "s").getOrDefault(type, "");
      List<String> terms = new ArrayList<>();
      terms.add(
          (setting.flag("list") ? "list of " : "")
              + (setting.has("choices")
                  ? PlainText.inline(setting.list("choices")).replace(", ", " | ")
                  : type));
      if (setting.has("min")) {
        terms.add("at least " + PlainText.inline(setting.number("min")) + unit);
      }
      if (setting.has("max")) {
        terms.add("at most " + PlainText.inline(setting.number("max")) + unit);
      }
      if (!setting.text("default").isEmpty()) {
        terms.add("default " + setting.text("default"));
      } else if (!type.equals("section")) {
        terms.add(setting.flag("required") ? "required" : "optional");
      }
      return String.join("; ", terms);
    }
  }
}
