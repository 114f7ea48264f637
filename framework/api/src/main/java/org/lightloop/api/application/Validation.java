package org.lightloop.api.application;

/**
 * How a task wants its training validated.
 *
 * @param share of the training cases to hold out, unless {@code data.validation} gives one
 * @param selectEvery the samples between scorings of those cases, after which pre-training and a
 *     strategy's last phase keep the parameters with the highest headline metric; 0 keeps the last
 */
public record Validation(double share, long selectEvery) {
  public static final Validation NONE = new Validation(0, 0);
}
