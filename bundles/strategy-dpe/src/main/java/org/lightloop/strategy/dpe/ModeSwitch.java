package org.lightloop.strategy.dpe;

import java.util.Map;
import java.util.function.Supplier;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;
import org.lightloop.api.tensor.RunState;
import org.osgi.service.component.annotations.Component;

/**
 * The command {@code dpe/mode}. Runs that have begun take the new mode at their next training step
 * and keep it in their state; later runs follow their own settings.
 */
@Component(service = {Command.class, ModeSwitch.class})
public final class ModeSwitch implements Command {
  private static final String SEEN = "seen";
  private static final String CHOSEN = "chosen";

  private volatile Order latest = new Order(1, Mode.DIFFERENTIABLE);

  /**
   * The {@code serial} follows the clock, so that it also rises from one controller to the next.
   */
  private record Order(long serial, Mode mode) {}

  @Override
  public String name() {
    return "dpe/mode";
  }

  @Override
  public synchronized Object execute(Request request) {
    String word = request.text("mode");
    Mode mode =
        switch (word) {
          case "differentiable" -> Mode.DIFFERENTIABLE;
          case "lookup" -> Mode.LOOKUP;
          default ->
              throw new BadInputException(
                  "the mode must be differentiable or lookup, not '" + word + "'");
        };
    latest = new Order(Math.max(latest.serial + 1, System.currentTimeMillis()), mode);
    return Map.of("mode", word);
  }

  /** One run's mode, to be asked for inside its steps. */
  Supplier<Mode> follow(Mode initial, RunState state) {
    if (state.counter(SEEN) == 0) {
      state.setCounter(SEEN, latest.serial);
      state.setCounter(CHOSEN, initial == Mode.LOOKUP ? 1 : 0);
    }
    return () -> {
      Order order = latest;
      if (order.serial > state.counter(SEEN)) {
        state.setCounter(SEEN, order.serial);
        state.setCounter(CHOSEN, order.mode == Mode.LOOKUP ? 1 : 0);
      }
      return state.counter(CHOSEN) == 1 ? Mode.LOOKUP : Mode.DIFFERENTIABLE;
    };
  }
}
