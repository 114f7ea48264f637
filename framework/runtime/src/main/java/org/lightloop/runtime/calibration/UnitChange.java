package org.lightloop.runtime.calibration;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lightloop.api.device.Identity;

/** Says which devices have become other units. */
public final class UnitChange {
  private UnitChange() {}

  /** Empty if every role that both maps have holds the same unit. */
  public static String describe(Map<String, Identity> before, Map<String, Identity> now) {
    return new TreeMap<>(before)
        .entrySet().stream()
            .flatMap(
                old ->
                    Stream.ofNullable(now.get(old.getKey()))
                        .filter(unit -> !unit.equals(old.getValue()))
                        .map(
                            unit ->
                                "'%s' was %s and is now %s"
                                    .formatted(old.getKey(), name(old.getValue()), name(unit))))
            .collect(Collectors.joining("; "));
  }

  private static String name(Identity unit) {
    return unit.model() + " " + unit.serial();
  }
}
