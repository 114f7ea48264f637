package org.lightloop.mqtt.client;

/** A command failed through no fault of its input, or its controller was lost. Exit status 1. */
public class CommandFailedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CommandFailedException(String message) {
    super(message);
  }
}
