package org.lightloop.imaging;

/** What starts each exposure. */
public enum Trigger {
  /** A rising edge on the camera's input, which ties each frame to its pattern. */
  HARDWARE,
  /** A command, sent when the frames are read. It suits only a scene that stands still. */
  SOFTWARE
}
