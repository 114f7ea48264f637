package org.lightloop.model.encoder.bench;

/** A place along the light's path that a camera looks at. */
public enum Tap {
  FIRST_LCD("monitor1"),
  PHOSPHOR("monitor2"),
  OUTPUT("camera");

  private final String role;

  Tap(String role) {
    this.role = role;
  }

  public String role() {
    return role;
  }
}
