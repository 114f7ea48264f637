package org.lightloop.api.device;

/**
 * A vendor library or system package that the driver needs is not on this machine. Throw it from
 * {@link Driver#open}: the device's status becomes {@code software_missing} and says what to
 * install.
 */
public final class MissingSoftwareException extends DeviceException {
  private static final long serialVersionUID = 1L;

  /**
   * @param missing what was looked for, such as {@code libaravis-0.8.so.0}
   * @param install what provides it, such as {@code the Debian package libaravis-0.8-0}
   */
  public MissingSoftwareException(String missing, String install) {
    super(missing + " is missing; install " + install);
  }
}
