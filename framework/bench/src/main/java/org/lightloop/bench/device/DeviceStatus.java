package org.lightloop.bench.device;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * How a device stands.
 *
 * @param message a sentence for the user
 */
public record DeviceStatus(Detail detail, String message) {
  /** Why a device is online or offline. */
  public enum Detail {
    SAFE,
    IN_USE,
    CLOSED,
    SWAPPING,
    DRIVER_MISSING,
    SOFTWARE_MISSING,
    AGENT_OFFLINE,
    TABLE_OFFLINE,
    BAD_SETTINGS,
    FAILED,
    TIMED_OUT,
    CANCELLED,
    STUCK;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }

    public boolean isFailure() {
      return this != SAFE && this != IN_USE;
    }
  }

  public Map<String, Object> toJson() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("state", detail.isFailure() ? "offline" : "online");
    fields.put("detail", detail.word());
    fields.put("message", message);
    return fields;
  }
}
