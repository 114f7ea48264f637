package org.lightloop.formats;

import java.io.IOException;

/** Why a file cannot be used, in words for the user. The caller adds the file's name. */
final class DamagedFileException extends IOException {
  private static final long serialVersionUID = 1L;

  DamagedFileException(String cause) {
    super(cause);
  }
}
