package org.lightloop.runtime.engine;

import java.time.Duration;

/** The run cannot go on for now. Thrown between steps only, so nothing has to be undone. */
public final class Suspension extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Duration retry;

  public Suspension(String reason, Duration retry) {
    super(reason);
    this.retry = retry;
  }

  /** How long to wait before trying again. */
  public Duration retry() {
    return retry;
  }
}
