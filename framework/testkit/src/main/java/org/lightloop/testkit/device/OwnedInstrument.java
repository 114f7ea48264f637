package org.lightloop.testkit.device;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** A real instrument, described by system properties. Its owner's hands do the unplugging. */
final class OwnedInstrument implements Fixture {
  private static final String DRIVER = "conformance.driver";
  private static final Set<String> CLAIMED = ConcurrentHashMap.newKeySet();

  private boolean unplugged;

  static boolean isWanted() {
    return System.getProperty(DRIVER) != null;
  }

  /** Whether the caller is the first suite of the wanted driver; a driver may have several. */
  static boolean claim(String driver) {
    boolean claimed = driver.equals(System.getProperty(DRIVER)) && CLAIMED.add(driver);
    if (claimed) {
      System.err.println("Checking " + driver + " on the real instrument.");
    }
    return claimed;
  }

  @Override
  public List<String> settings() {
    return Stream.of(System.getProperty("conformance.set", "").split(";", -1))
        .filter(setting -> !setting.isBlank())
        .toList();
  }

  @Override
  public OptionalDouble drive() {
    return Stream.ofNullable(System.getProperty("conformance.drive"))
        .mapToDouble(text -> new BigDecimal(text).doubleValue())
        .findFirst();
  }

  @Override
  public Duration patience() {
    return Duration.ofMinutes(3);
  }

  @Override
  public void unplug() {
    Assumptions.assumeTrue(
        Boolean.getBoolean("conformance.unplug"), "add -Dconformance.unplug to pull the cable");
    System.err.println("Unplug the instrument now.");
    unplugged = true;
  }

  @Override
  public void restore() {
    if (unplugged) {
      System.err.println("Plug the instrument in again.");
    }
    unplugged = false;
  }
}
