package org.lightloop.launcher.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that start and steer runs. */
final class RunCommands {
  private static final String WHICH_RUN = "The run's id; not needed if only one is under way.";

  private RunCommands() {}

  private static void follow(Session session, String command, Map<String, ?> request)
      throws IOException, InterruptedException {
    Fields state = new RunWatch(session).follow(command, request);
    session.terminal().result(state.object("result").values(), () -> ResultTable.of(state));
  }

  @Command(name = "run", description = "Run an experiment and follow it to its end.")
  static final class Run extends ControllerCommand {
    @Parameters(paramLabel = "EXPERIMENT.yaml")
    String experiment = "";

    @Mixin SetOption settings = new SetOption();

    @Option(names = "--out", paramLabel = "DIR", description = "The run's folder.")
    @Nullable String out;

    Run() {
      super(Access.LENGTHY);
    }

    @Override
    void run(Session session) throws IOException, InterruptedException {
      Map<String, Object> request =
          new HashMap<>(Map.of("experiment", experiment, "set", settings.items));
      if (out != null) {
        request.put("out", out);
      }
      follow(session, "run/start", request);
    }
  }

  @Command(
      name = "resume",
      description = "Continue a paused, stopped or killed run, or follow one.")
  static final class Resume extends ControllerCommand {
    @Parameters(paramLabel = "DIR", description = "The run's folder, or its id.")
    String run = "";

    Resume() {
      super(Access.LENGTHY);
    }

    @Override
    void run(Session session) throws IOException, InterruptedException {
      boolean folder = run.contains(File.separator) || Files.exists(Path.of(run));
      follow(session, "run/resume", Map.of(folder ? "folder" : "id", run));
    }
  }

  @Command(name = "runs", description = "List this home's runs.")
  static final class Runs extends SimpleCommand {
    Runs() {
      super("run/list", Access.BRIEF);
    }

    @Override
    String describe(Object reply) {
      return PlainText.table((List<?>) reply, List.of("id", "status", "bench", "folder", "reason"));
    }
  }

  private abstract static class Steering extends SimpleCommand {
    @Parameters(arity = "0..1", paramLabel = "ID", description = WHICH_RUN)
    @Nullable String id;

    Steering(String name) {
      super(name, Access.RUNNING_ONLY);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("id", id);
    }
  }

  @Command(name = "pause", description = "Checkpoint a run and make its bench safe.")
  static final class Pause extends Steering {
    Pause() {
      super("run/pause");
    }
  }

  @Command(name = "cancel", description = "End a run and free its bench.")
  static final class Cancel extends Steering {
    Cancel() {
      super("run/cancel");
    }
  }
}
