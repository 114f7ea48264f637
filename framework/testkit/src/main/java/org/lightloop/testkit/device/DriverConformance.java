package org.lightloop.testkit.device;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;

/**
 * The checks that every driver passes. Extend it, name the driver and supply a {@link Fixture}.
 *
 * <p>With {@code -Dconformance.driver=NAME} and {@code -Dconformance.set='key=value;key=value'} the
 * same checks run on a real instrument instead. They switch on and move nothing unless {@code
 * -Dconformance.drive=VALUE} allows it, and {@code -Dconformance.unplug} asks for the cable to be
 * pulled.
 */
@Tag("conformance")
public abstract class DriverConformance {
  private final Class<? extends Driver<?>> driverType;

  protected DriverConformance(Class<? extends Driver<?>> driverType) {
    this.driverType = driverType;
  }

  /** A fresh stand-in for the instrument. Each check gets its own, and closes it. */
  protected abstract Fixture fixture() throws Exception;

  /**
   * Makes the driver, as Declarative Services would. Override it if the constructor takes services.
   *
   * @param type the driver's class, or a copy of it from another class loader, as after a swap
   */
  protected Driver<?> instantiate(Class<?> type) throws ReflectiveOperationException {
    return (Driver<?>) type.getConstructor().newInstance();
  }

  /** One test for each check that concerns the device's capabilities. */
  @TestFactory
  public final Stream<DynamicTest> conforms() throws Exception {
    String name = instantiate(driverType).name();
    if (OwnedInstrument.isWanted() && !OwnedInstrument.claim(name)) {
      return Stream.empty();
    }
    List<Check> checks;
    try (Trial trial = trial()) {
      Device device = trial.open();
      checks = Stream.of(Check.values()).filter(check -> check.concerns(device)).toList();
    }
    return checks.stream()
        .map(check -> DynamicTest.dynamicTest(name + ": " + check.title(), () -> run(check)));
  }

  private void run(Check check) throws Exception {
    try (Trial trial = trial()) {
      check.run(trial);
    } catch (AssertionError e) {
      // Surefire's summary leaves out the names of dynamic tests.
      throw new AssertionError(check.title() + ": " + e.getMessage(), e);
    }
  }

  private Trial trial() throws Exception {
    Fixture fixture = OwnedInstrument.isWanted() ? new OwnedInstrument() : fixture();
    return new Trial(driverType, this::instantiate, fixture);
  }
}
