package org.lightloop.launcher.cli;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code device} commands. */
@Command(
    name = "device",
    description = "List the drivers, try an instrument, or change one device of a bench.",
    subcommands = {
      DeviceCommands.ListAll.class,
      DeviceCommands.Probe.class,
      DeviceCommands.Configure.class,
      DeviceCommands.Remove.class
    })
final class DeviceCommands {
  @Command(name = "list", description = "List the installed drivers and their settings.")
  static final class ListAll extends SimpleCommand {
    ListAll() {
      super("plugin/list", Access.BRIEF);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("kind", "driver");
    }

    @Override
    String describe(Object reply) {
      return new PluginCommands.Help().describe(reply);
    }
  }

  @Command(
      name = "probe",
      description =
          "Open one device and print its identity and one reading. Nothing is moved or switched.")
  static final class Probe extends SimpleCommand {
    @Parameters(paramLabel = "DRIVER")
    String driver = "";

    @Option(
        names = "--role",
        paramLabel = "ROLE",
        description = "A simulated device's place on the table that table.driver names.")
    @Nullable String role;

    @Mixin SetOption settings = new SetOption();

    Probe() {
      super("device/probe", Access.BRIEF);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("driver", driver);
      request.put("role", role);
      request.put("set", settings.items);
    }
  }

  @Command(name = "configure", description = "Add a device to a bench, or change its settings.")
  static final class Configure extends OfOneDevice {
    @Mixin SetOption settings = new SetOption();

    Configure() {
      super("device/configure");
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      super.fill(request);
      request.put("set", settings.items);
    }
  }

  @Command(name = "remove", description = "Make a device safe, close it and forget it.")
  static final class Remove extends OfOneDevice {
    Remove() {
      super("device/remove");
    }
  }

  private abstract static class OfOneDevice extends SimpleCommand {
    @Parameters(index = "0", paramLabel = "BENCH")
    String bench = "";

    @Parameters(index = "1", paramLabel = "ROLE")
    String role = "";

    OfOneDevice(String name) {
      super(name, Access.BRIEF);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("bench", bench);
      request.put("role", role);
    }
  }
}
