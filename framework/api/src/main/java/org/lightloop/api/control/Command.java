package org.lightloop.api.control;

import java.util.function.Function;
import org.lightloop.api.BadInputException;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Something that a controller does on request. Register it as a Declarative Services component, and
 * it is served on the MQTT topic {@code lightloop/command/NAME}.
 */
@ConsumerType
public interface Command {
  /** Lower-case words joined by slashes, such as {@code bundle/list}. */
  String name();

  /**
   * Called on a thread of its own, and may block.
   *
   * @param request a JSON object as maps, lists, strings, numbers and booleans
   * @return the reply, of the same kinds
   * @throws BadInputException if the request is wrong
   */
  Object execute(Request request);

  /** A command that is one function, for a component that registers several. */
  static Command of(String name, Function<Request, Object> action) {
    return new Command() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public Object execute(Request request) {
        return action.apply(request);
      }
    };
  }
}
