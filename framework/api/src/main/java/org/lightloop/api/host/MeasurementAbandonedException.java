package org.lightloop.api.host;

/** A measurement was given up because its lease's holder asked for that. */
public final class MeasurementAbandonedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public MeasurementAbandonedException(String message) {
    super(message);
  }
}
