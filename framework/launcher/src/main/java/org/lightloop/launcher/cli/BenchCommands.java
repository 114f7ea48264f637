package org.lightloop.launcher.cli;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The {@code bench} commands. */
@Command(
    name = "bench",
    description = "Configure benches without a restart.",
    subcommands = {
      BenchCommands.Apply.class,
      BenchCommands.ListAll.class,
      BenchCommands.Remove.class
    })
final class BenchCommands {
  @Command(name = "apply", description = "Add or change a bench from its file.")
  static final class Apply extends SimpleCommand {
    @Parameters(paramLabel = "BENCH.yaml")
    String file = "";

    @Mixin SetOption settings = new SetOption();

    Apply() {
      super("bench/apply", Access.BRIEF);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("file", file);
      request.put("set", settings.items);
    }
  }

  @Command(name = "list", description = "List the benches and their devices.")
  static final class ListAll extends SimpleCommand {
    ListAll() {
      super("bench/list", Access.BRIEF);
    }
  }

  @Command(name = "remove", description = "Close a bench's devices and forget it.")
  static final class Remove extends SimpleCommand {
    @Parameters(paramLabel = "NAME")
    String bench = "";

    Remove() {
      super("bench/remove", Access.BRIEF);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("name", bench);
    }
  }
}
