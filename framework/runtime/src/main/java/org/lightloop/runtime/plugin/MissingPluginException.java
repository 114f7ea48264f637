package org.lightloop.runtime.plugin;

import org.lightloop.api.BadInputException;

/** No installed bundle has what is needed. A new run is refused; a run under way waits for it. */
public final class MissingPluginException extends BadInputException {
  private static final long serialVersionUID = 1L;

  MissingPluginException(String message) {
    super(message);
  }
}
