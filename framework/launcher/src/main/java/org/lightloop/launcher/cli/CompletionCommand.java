package org.lightloop.launcher.cli;

import java.util.Map;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Shell completion, from the same declarations as the help. */
@Command(name = "completion", description = "Print the completion script for bash and zsh.")
final class CompletionCommand implements Subcommand {
  @Spec CommandSpec spec = CommandSpec.create();

  @Override
  public void run(Places places, Terminal terminal) {
    CommandSpec program = spec.root();
    String script = AutoComplete.bash(program.name(), program.commandLine());
    terminal.result(Map.of("script", script), () -> script);
  }
}
