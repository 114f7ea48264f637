package org.lightloop.api.strategy;

import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Plugin;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A way to adapt a pre-trained network to the bench. Register it as a Declarative Services
 * component. It says what each step does; the engine owns the loop, retries, pauses and
 * checkpoints.
 */
@ConsumerType
public interface Strategy<S extends Record> extends Plugin<S> {
  /**
   * Lays out the adaptation. Called before pre-training and again after each swap or resume, so it
   * must give the same phases each time and change no state that exists already.
   *
   * @throws BadInputException with the reason, if the network's stages lack what it needs
   */
  List<Phase> plan(S settings, StrategyContext context);
}
