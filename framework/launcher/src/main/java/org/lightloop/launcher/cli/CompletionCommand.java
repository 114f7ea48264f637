package org.lightloop.launcher.cli;

import java.util.Map;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Shell completion, from the same declarations as the help. */
@Command(name = "completion", description = "Print the completion script for bash and zsh.")
final class CompletionCommand implements Subcommand {
  @Override
  public void run(Places places, Terminal terminal) {
    CommandLine program = Main.wholeParser();
    String script = AutoComplete.bash(program.getCommandName(), program);
    terminal.result(Map.of("script", script), () -> script);
  }
}
