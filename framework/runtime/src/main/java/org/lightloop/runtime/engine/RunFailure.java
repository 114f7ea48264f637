package org.lightloop.runtime.engine;

/** Ends a run for a cause that the message explains, so no stack trace is shown. */
public final class RunFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public RunFailure(String message) {
    super(message);
  }
}
