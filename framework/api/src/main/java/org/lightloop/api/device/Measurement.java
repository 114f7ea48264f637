package org.lightloop.api.device;

/**
 * The unit of retry: a batch of exposures that completes whole or is discarded and repeated.
 *
 * @param id counts the measurements of one purpose in one run; a retry keeps it
 * @param attempt 0 at first, and one more for each retry
 * @param clock the run's logical time: its exposures so far, repeated ones left out. Simulated
 *     drift follows this, and simulated noise the purpose and id, never the attempt or wall time
 */
public record Measurement(Purpose purpose, long id, int attempt, long clock) {
  /** Why a measurement is made. Each purpose counts its own ids. */
  public enum Purpose {
    RUN,
    PREFLIGHT,
    REFERENCE,
    CALIBRATION
  }

  public Measurement retried() {
    return new Measurement(purpose, id, attempt + 1, clock);
  }
}
