package org.lightloop.runtime.store;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/**
 * Where a run stands: {@code status.json}.
 *
 * @param reason a sentence for the user; empty if there is nothing to explain
 */
public record RunStatus(Kind status, String reason, boolean badInput) {
  /** The states of a run. */
  public enum Kind {
    QUEUED,
    RUNNING,
    SUSPENDED,
    PAUSED,
    COMPLETED,
    FAILED,
    CANCELLED;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }

    public boolean hasEnded() {
      return this == COMPLETED || this == FAILED || this == CANCELLED;
    }
  }

  public static RunStatus of(Kind status) {
    return of(status, "");
  }

  public static RunStatus of(Kind status, String reason) {
    return new RunStatus(status, reason, false);
  }
}
