package org.lightloop.provisioning.inventory;

import java.nio.file.Path;
import org.lightloop.api.BadInputException;

/** A file is not a whole jar. It may still become one, if it is being copied. */
public final class IncompleteJarException extends BadInputException {
  private static final long serialVersionUID = 1L;

  IncompleteJarException(Path file) {
    super(file + " is not a complete jar: it is damaged, half copied or another kind of file");
  }
}
