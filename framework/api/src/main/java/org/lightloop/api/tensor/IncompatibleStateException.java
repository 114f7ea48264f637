package org.lightloop.api.tensor;

import org.lightloop.api.BadInputException;

/** Saved state does not fit the plug-in that is to read it. A swap that meets this is refused. */
public final class IncompatibleStateException extends BadInputException {
  private static final long serialVersionUID = 1L;

  public IncompatibleStateException(String message) {
    super(message);
  }
}
