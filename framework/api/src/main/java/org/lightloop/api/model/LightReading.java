package org.lightloop.api.model;

/**
 * What a rig sees of its reference pattern.
 *
 * @param level proportional to the light, and about 1 on a bench that is as the model expects
 */
public record LightReading(double level, Condition condition) {
  /** Whether the level can be trusted. */
  public enum Condition {
    GOOD,
    DARK,
    SATURATED
  }
}
