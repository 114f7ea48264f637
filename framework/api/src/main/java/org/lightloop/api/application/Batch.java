package org.lightloop.api.application;

/**
 * Some cases of one split, by index.
 *
 * @param draw a random number for this batch alone, for a task whose inputs and loss must agree on
 *     a random choice, such as where a patch is cut
 */
public record Batch(Split split, int[] cases, long draw) {
  public Batch(Split split, int[] cases) {
    this(split, cases, 0);
  }
}
