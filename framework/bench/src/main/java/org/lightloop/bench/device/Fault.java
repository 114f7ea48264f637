package org.lightloop.bench.device;

import org.lightloop.api.device.DeviceException;
import org.lightloop.bench.device.DeviceStatus.Detail;

/** A device's failure as text alone. A driver's own exception would keep its bundle loaded. */
public final class Fault extends DeviceException {
  private static final long serialVersionUID = 1L;

  private final Detail detail;
  private final String role;

  /** An empty {@code role} blames no one device. */
  public Fault(Detail detail, String role, String message) {
    super(message);
    this.detail = detail;
    this.role = role;
  }

  public Detail detail() {
    return detail;
  }

  public String role() {
    return role;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  public DeviceStatus status() {
    return new DeviceStatus(detail, reason());
  }

  /** Whether something has to arrive or be changed before another try can succeed. */
  public boolean needsWaiting() {
    return switch (detail) {
      case DRIVER_MISSING, SOFTWARE_MISSING, AGENT_OFFLINE, BAD_SETTINGS, CLOSED, STUCK -> true;
      default -> false;
    };
  }
}
