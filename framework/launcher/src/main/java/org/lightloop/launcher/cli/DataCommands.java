package org.lightloop.launcher.cli;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Message;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code data} commands. */
@Command(
    name = "data",
    description = "List and fetch public data sets.",
    subcommands = {DataCommands.ListAll.class, DataCommands.Fetch.class})
final class DataCommands {
  @Command(name = "list", description = "List the sets that can be fetched.")
  static final class ListAll extends SimpleCommand {
    ListAll() {
      super("data/list", Access.BRIEF);
    }

    @Override
    String describe(Object reply) {
      return PlainText.table((List<?>) reply, List.of("name", "description", "checked_by"));
    }
  }

  @Command(name = "fetch", description = "Download a set, and check each file.")
  static final class Fetch extends ControllerCommand {
    @Parameters(paramLabel = "NAME")
    String name = "";

    @Option(names = "--out", paramLabel = "DIR", description = "By default data/NAME in the home.")
    @Nullable String out;

    @Option(
        names = "--mirror",
        paramLabel = "URL",
        description = "Another folder of the same files.")
    @Nullable String mirror;

    Fetch() {
      super(Access.LENGTHY);
    }

    @Override
    void run(Session session) {
      Map<String, Object> request = new HashMap<>(Map.of("name", name));
      Optional.ofNullable(out).ifPresent(folder -> request.put("out", folder));
      Optional.ofNullable(mirror).ifPresent(url -> request.put("mirror", url));
      ProgressDisplay display = new ProgressDisplay(session.terminal());
      Consumer<Message> show =
          message -> {
            Fields progress = Fields.parse(message.payload());
            if (progress.text("name").equals(name)) {
              display.show(progress, System.nanoTime());
            }
          };
      Object reply;
      try (Bus.Subscription _ = session.bus().subscribe("lightloop/data/progress", show)) {
        reply = session.call("data/fetch", request);
      }
      session.terminal().result(reply, () -> PlainText.of(reply));
    }
  }
}
