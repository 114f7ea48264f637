package org.lightloop.launcher.cli;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A command that sends one request and prints the reply. */
abstract class SimpleCommand extends ControllerCommand {
  private final String name;

  /** The {@code name} is the controller's, such as {@code bundle/list}. */
  SimpleCommand(String name, Access access) {
    super(access);
    this.name = name;
  }

  /** Adds the request's fields. Null ones are left out. */
  void fill(Map<String, @Nullable Object> request) {}

  /** The reply for a person. */
  String describe(Object reply) {
    return PlainText.of(reply);
  }

  @Override
  final void run(Session session) {
    Map<String, @Nullable Object> request = new HashMap<>();
    fill(request);
    request.values().removeIf(Objects::isNull);
    Object reply = session.call(name, request);
    session.terminal().result(reply, () -> describe(reply));
  }
}
