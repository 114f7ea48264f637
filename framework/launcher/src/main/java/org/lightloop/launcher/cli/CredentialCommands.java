package org.lightloop.launcher.cli;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code credentials} commands. */
@Command(
    name = "credentials",
    description = "Add, list and revoke the credentials of agents and viewers.",
    subcommands = {
      CredentialCommands.Add.class,
      CredentialCommands.ListAll.class,
      CredentialCommands.Revoke.class
    })
final class CredentialCommands {
  @Command(name = "add", description = "Write new credentials to a file that only you can read.")
  static final class Add extends SimpleCommand {
    @Parameters(index = "0", paramLabel = "agent|viewer")
    String role = "";

    @Parameters(index = "1", paramLabel = "NAME")
    String user = "";

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "A new file.")
    String out = "";

    Add() {
      super("credentials/add", Access.BRIEF);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.putAll(Map.of("role", role, "name", user, "out", out));
    }

    @Override
    String describe(Object reply) {
      Fields added = Fields.of(reply);
      return "%s lets the %s '%s' connect to %s. Keep it secret."
          .formatted(added.text("file"), role, user, added.text("url"));
    }
  }

  @Command(name = "list", description = "List the agents and viewers that have credentials.")
  static final class ListAll extends SimpleCommand {
    ListAll() {
      super("credentials/list", Access.BRIEF);
    }
  }

  @Command(name = "revoke", description = "Withdraw credentials, and end their connections.")
  static final class Revoke extends SimpleCommand {
    @Parameters(paramLabel = "NAME")
    String user = "";

    Revoke() {
      super("credentials/revoke", Access.BRIEF);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("name", user);
    }

    @Override
    String describe(Object reply) {
      return "Revoked '" + user + "'.";
    }
  }
}
