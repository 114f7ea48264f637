package org.lightloop.launcher.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.Spelling;
import org.lightloop.mqtt.client.CommandFailedException;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code lightloop} program. */
@Command(
    name = "lightloop",
    description = "Trains optical neural networks with the bench in the loop.",
    footer = {
      "",
      "State lives under LIGHTLOOP_HOME (default ~/.lightloop).",
      "Exit status: 0 done, 1 failed, 2 bad input."
    })
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          RunCommands.Run.class,
          RunCommands.Resume.class,
          RunCommands.Runs.class,
          RunCommands.Pause.class,
          RunCommands.Cancel.class,
          SweepCommand.class,
          ControllerCommands.Serve.class,
          ControllerCommands.Status.class,
          ControllerCommands.Stop.class,
          ConsoleCommand.class,
          AgentCommand.class,
          BundleCommands.class,
          FeatureCommands.class,
          PluginCommands.class,
          BenchCommands.class,
          DeviceCommands.class,
          CredentialCommands.class,
          DataCommands.class,
          ToolCommands.Calibrate.class,
          CompareCommand.class,
          ToolCommands.Evaluate.class,
          ToolCommands.Predict.class,
          ToolCommands.Encode.class,
          ToolCommands.Budget.class,
          ToolCommands.Stream.class,
          ToolCommands.Masks.class,
          ToolCommands.DpeMode.class,
          ToolCommands.Inspect.class,
          ToolCommands.Propagate.class,
          ToolCommands.Benchmark.class,
          DoctorCommand.class,
          SchemaCommand.class,
          CompletionCommand.class);

  private static final String JSON = "--json";

  /** Held here, because a logger that nobody holds forgets its level. */
  private static final Logger PAHO_LOG = Logger.getLogger("org.eclipse.paho");

  private static final int DONE = 0;
  private static final int FAILED = 1;
  private static final int BAD_INPUT = 2;

  @Option(
      names = JSON,
      scope = ScopeType.INHERIT,
      description = "Print one JSON document; progress goes to standard error.")
  boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", description = "Show Lightloop's version.")
  boolean version;

  private Main() {}

  public static void main(String[] arguments) {
    // The bus recovers from a lost connection, which Paho would report on standard error.
    PAHO_LOG.setLevel(Level.OFF);
    System.exit(execute(arguments, open(FileDescriptor.out), open(FileDescriptor.err)));
  }

  private static PrintStream open(FileDescriptor stream) {
    return new PrintStream(new FileOutputStream(stream), true, StandardCharsets.UTF_8);
  }

  static int execute(String[] arguments, PrintStream out, PrintStream err) {
    // Known before parsing, so that a wrong command line also gets its answer in JSON.
    boolean asJson = Stream.of(arguments).takeWhile(it -> !it.equals("--")).anyMatch(JSON::equals);
    Terminal terminal = new Terminal(out, err, Boolean.getBoolean("lightloop.terminal"), asJson);
    try {
      CommandLine parser = parserFor(arguments).setExpandAtFiles(false);
      parser.setOut(new PrintWriter(out, true, StandardCharsets.UTF_8));
      ParseResult parsed =
          parser.parseArgs(arguments.length == 0 ? new String[] {"-h"} : arguments);
      if (!CommandLine.printHelpIfRequested(parsed)) {
        Runtime.getRuntime().addShutdownHook(new Thread(terminal::interrupted));
        chosen(parsed).run(Places.ofThisProcess(), terminal);
      }
      return DONE;
    } catch (ParameterException e) {
      terminal.failure(explain(e), true);
      return BAD_INPUT;
    } catch (BadInputException | InvalidPathException e) {
      terminal.failure(String.valueOf(e.getMessage()), true);
      return BAD_INPUT;
    } catch (IllegalStateException | CommandFailedException e) {
      terminal.failure(String.valueOf(e.getMessage()), false);
      return FAILED;
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      LoggerFactory.getLogger("main").error("The command failed", e);
      terminal.failure(e.toString(), false);
      return FAILED;
    }
  }

  /** Reading every command's options takes longer than most commands do. */
  private static CommandLine parserFor(String[] arguments) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(
                type ->
                    arguments.length > 0
                        && type.getAnnotation(Command.class).name().equals(arguments[0]))
            .toList();
    return named.isEmpty() ? wholeParser() : parserOf(named);
  }

  static CommandLine wholeParser() {
    return parserOf(COMMANDS);
  }

  private static CommandLine parserOf(List<Class<?>> commands) {
    CommandLine parser = new CommandLine(new Main());
    commands.forEach(parser::addSubcommand);
    return parser;
  }

  private static Subcommand chosen(ParseResult parsed) {
    if (parsed.hasMatchedOption("--version")) {
      return new VersionCommand();
    }
    CommandLine last = parsed.asCommandLineList().getLast();
    if (last.getCommand() instanceof Subcommand subcommand) {
      return subcommand;
    }
    throw new ParameterException(
        last, "Missing command: one of " + String.join(", ", last.getSubcommands().keySet()));
  }

  private static String explain(ParameterException e) {
    CommandLine command = e.getCommandLine();
    String hint = "See '" + command.getCommandSpec().qualifiedName() + " --help'.";
    if (e instanceof UnmatchedArgumentException unmatched) {
      Set<String> known =
          unmatched.isUnknownOption()
              ? command.getCommandSpec().optionsMap().keySet()
              : command.getSubcommands().keySet();
      hint =
          unmatched.getUnmatched().stream()
              .findFirst()
              .flatMap(word -> Spelling.nearest(word, known))
              .map(word -> "Did you mean '" + word + "'?")
              .orElse(hint);
    }
    return e.getMessage() + ". " + hint;
  }
}
