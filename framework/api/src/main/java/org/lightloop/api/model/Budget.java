package org.lightloop.api.model;

import java.util.List;
import java.util.Map;
import org.lightloop.api.Plugin;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A family's speed, power and the like, worked out from component figures. Register it as a
 * Declarative Services component, and {@code lightloop budget} prints it.
 */
@ConsumerType
public interface Budget<S extends Record> extends Plugin<S> {
  /** By name, in the order in which they are printed. A name ends in its unit. */
  Map<String, Number> figures(S components);

  /** What the family's paper states for its own design. */
  Map<String, Double> paper();

  /** How the paper's figures follow from its inputs, and what had to be assumed. */
  List<String> notes();
}
