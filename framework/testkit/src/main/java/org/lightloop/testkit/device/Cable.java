package org.lightloop.testkit.device;

import org.lightloop.api.device.DeviceException;

/** The state of a stand-in's connection, for fixtures whose instrument is Java code. */
public final class Cable {
  private boolean stalled;
  private boolean unplugged;

  public synchronized void stall() {
    stalled = true;
  }

  public synchronized void unplug() {
    unplugged = true;
    notifyAll();
  }

  public synchronized void restore() {
    stalled = false;
    unplugged = false;
    notifyAll();
  }

  /**
   * Blocks while the cable is stalled.
   *
   * @throws DeviceException if it is unplugged, or the wait is interrupted
   */
  public synchronized void pass() {
    try {
      while (stalled && !unplugged) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DeviceException("the call was cancelled", e);
    }
    if (unplugged) {
      throw new DeviceException("the cable is unplugged");
    }
  }
}
