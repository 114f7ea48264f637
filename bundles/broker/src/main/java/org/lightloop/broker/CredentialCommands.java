package org.lightloop.broker;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;

/** {@code credentials/add}, {@code list} and {@code revoke}. No reply holds a secret. */
final class CredentialCommands {
  private final Supplier<Broker> broker;

  CredentialCommands(Supplier<Broker> broker) {
    this.broker = broker;
  }

  List<Command> all() {
    return List.of(
        Command.of("credentials/add", this::add),
        Command.of("credentials/list", _ -> list()),
        Command.of("credentials/revoke", this::revoke));
  }

  private Object add(Request request) {
    Role role = Role.issued(request.text("role"));
    String name = request.text("name");
    Path file = request.path("out");
    embedded().add(role, name, file);
    return Map.of(
        "name",
        name,
        "role",
        role.word(),
        "file",
        file.toString(),
        "url",
        embedded().endpoint().toString());
  }

  private Object list() {
    return embedded().issued().stream()
        .map(
            account -> new TreeMap<>(Map.of("name", account.name(), "role", account.role().word())))
        .toList();
  }

  private Object revoke(Request request) {
    embedded().revoke(request.text("name"));
    return Map.of("name", request.text("name"));
  }

  private EmbeddedBroker embedded() {
    return switch (broker.get()) {
      case EmbeddedBroker embedded -> embedded;
      case OutsideBroker outside ->
          throw new BadInputException(
              "the broker at "
                  + outside.endpoint()
                  + " keeps its own users; docs/security.md says how to add one");
    };
  }
}
