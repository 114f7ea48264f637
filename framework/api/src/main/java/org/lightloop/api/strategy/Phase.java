package org.lightloop.api.strategy;

import java.util.function.Consumer;

/**
 * A stretch of steps over the training cases.
 *
 * @param name unique in the plan, and shown beside the progress bar
 * @param exposuresPerSample what {@code work} measures, for the estimate before the run
 * @param work one step. It keeps all that it must remember in the run's state
 */
public record Phase(
    String name,
    long samples,
    int batch,
    Order order,
    int exposuresPerSample,
    Consumer<Step> work) {
  /** How a phase draws its cases. */
  public enum Order {
    /** In a new random order for each pass, with the task's augmentation. */
    SHUFFLED,
    /** From the first case on, unaugmented. */
    IN_TURN
  }

  public Phase {
    if (samples < 0 || batch < 1) {
      throw new IllegalArgumentException(
          name + " has " + samples + " samples in batches of " + batch);
    }
  }
}
