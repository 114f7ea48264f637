package org.lightloop.formats.events;

import java.io.IOException;

/** Why an event stream cannot be decoded, in words for the user. The caller names its source. */
public final class DamagedStreamException extends IOException {
  private static final long serialVersionUID = 1L;

  DamagedStreamException(String cause) {
    super(cause);
  }
}
