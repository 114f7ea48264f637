package org.lightloop.sweep;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;
import org.lightloop.api.host.StatusSource;
import org.lightloop.api.settings.SettingTree;

/** Runs trials through the runtime's own commands, so that they are runs like any other. */
final class ControllerRunner implements Runner {
  private static final long POLL_MILLIS = 50;

  private final List<Command> commands;
  private final List<StatusSource> sources;
  private final CountDownLatch stopping = new CountDownLatch(1);

  /** The lists change as bundles come and go. */
  ControllerRunner(List<Command> commands, List<StatusSource> sources) {
    this.commands = commands;
    this.sources = sources;
  }

  /** No interrupt, which could close a file that the runtime is writing on our thread. */
  void stop() {
    stopping.countDown();
  }

  @Override
  public Ending run(Path experiment, SettingTree overrides, Path folder, Consumer<String> started) {
    try {
      do {
        try {
          Optional<Ending> ending = attempt(experiment, overrides, folder, started);
          if (ending.isPresent()) {
            return ending.get();
          }
        } catch (RuntimeException e) {
          // With the runtime starting or stopping, there is nothing to do but wait.
          if (!(e instanceof Absent) && hasRuntime()) {
            throw e;
          }
        }
      } while (rest());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return new Left();
  }

  private Optional<Ending> attempt(
      Path experiment, SettingTree overrides, Path folder, Consumer<String> started)
      throws InterruptedException {
    Object receipt;
    if (Files.exists(folder.resolve("run.json"))) {
      receipt = resumeUnlessHeld(folder);
    } else {
      clearFalseStart(folder);
      try {
        receipt =
            call(
                "run/start",
                Map.of(
                    "experiment",
                    experiment.toString(),
                    "set",
                    overrides,
                    "out",
                    folder.toString()));
      } catch (BadInputException e) {
        return Optional.of(new Refused(String.valueOf(e.getMessage())));
      }
    }
    String id = Fields.of(receipt).text("id");
    started.accept(id);
    while (unfinished().stream().anyMatch(run -> run.text("id").equals(id))) {
      if (!rest()) {
        return Optional.of(new Left());
      }
    }
    Fields state =
        Fields.all(call("run/list", Map.of())).stream()
            .filter(run -> run.text("id").equals(id))
            .findFirst()
            .orElseThrow(() -> new IllegalStateException("the run in " + folder + " is gone"));
    return Optional.ofNullable(
        switch (state.text("status")) {
          case "completed" -> new Completed(state.object("result"));
          case "failed" -> new Failed(state.text("reason"), state.text("bad_input").equals("true"));
          case "cancelled" -> new Cancelled();
          default -> null;
        });
  }

  /** A trial that the user paused stays paused across a restart. */
  private Object resumeUnlessHeld(Path folder) {
    String id = SweepFolder.read(folder.resolve("run.json")).text("id");
    boolean held =
        unfinished().stream()
            .anyMatch(
                run -> run.text("id").equals(id) && run.text("folder").equals(folder.toString()));
    return held ? Map.of("id", id) : call("run/resume", Map.of("folder", folder.toString()));
  }

  /** A kill while the runtime was making the folder leaves these, and no run. */
  private static void clearFalseStart(Path folder) {
    for (String name :
        List.of("experiment.yaml", ".experiment.yaml.partial", ".run.json.partial")) {
      try {
        Files.deleteIfExists(folder.resolve(name));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private boolean rest() throws InterruptedException {
    return !stopping.await(POLL_MILLIS, TimeUnit.MILLISECONDS);
  }

  private boolean hasRuntime() {
    return commands.stream().anyMatch(command -> command.name().equals("run/start"));
  }

  private List<Fields> unfinished() {
    return Fields.all(
        sources.stream()
            .filter(source -> source.field().equals("runs"))
            .findFirst()
            .orElseThrow(Absent::new)
            .status());
  }

  private Object call(String name, Map<String, ?> fields) {
    return commands.stream()
        .filter(command -> command.name().equals(name))
        .findFirst()
        .orElseThrow(Absent::new)
        .execute(new Request(fields));
  }

  private static final class Absent extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
