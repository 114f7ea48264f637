package org.lightloop.api;

/**
 * The user gave something wrong: a key, a value, a file or a pairing of plug-ins. The message is
 * shown alone, without a stack trace, so it names the cause and the fix. The command line exits
 * with status 2.
 */
public class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
