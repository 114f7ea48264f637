package org.lightloop.bench.device;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.Identity;
import org.lightloop.api.settings.SettingKey;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.bench.definition.DeviceDefinition;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** The drivers installed in this process now. Of two with one name, the earlier serves. */
@Component(service = Drivers.class)
public final class Drivers implements Connector {
  /** Hears of drivers that come and go. */
  public interface Listener {
    void arrived(String driver);

    /** Called while the bundle can still run; returns when its devices are closed. */
    void leaving(String driver, String bundle);
  }

  private record Entry(String name, Driver<?> driver, String bundle, String version) {}

  private final List<Entry> entries = new CopyOnWriteArrayList<>();
  private final List<Listener> listeners = new CopyOnWriteArrayList<>();

  @Reference(
      cardinality = ReferenceCardinality.MULTIPLE,
      policy = ReferencePolicy.DYNAMIC,
      unbind = "remove")
  void bindDriver(Driver<?> driver, ServiceReference<?> reference) {
    Bundle bundle = reference.getBundle();
    add(driver, bundle.getSymbolicName(), bundle.getVersion().toString());
  }

  public void add(Driver<?> driver, String bundle, String version) {
    Entry entry = new Entry(driver.name(), driver, bundle, version);
    entries.add(entry);
    listeners.forEach(listener -> listener.arrived(entry.name));
  }

  public void remove(Driver<?> driver) {
    for (Entry entry : entries) {
      if (entry.driver == driver) {
        entries.removeIf(other -> other == entry);
        listeners.forEach(listener -> listener.leaving(entry.name, entry.bundle));
      }
    }
  }

  public void listen(Listener listener) {
    listeners.add(listener);
  }

  public void forget(Listener listener) {
    listeners.remove(listener);
  }

  /** Whether one of these bundles has a driver of this name. */
  public boolean comesFrom(String driver, Set<String> bundles) {
    return entries.stream().anyMatch(e -> e.name.equals(driver) && bundles.contains(e.bundle));
  }

  /**
   * Checks a device's settings.
   *
   * @param origin where the driver was named
   * @return them with defaults filled in and paths made absolute
   */
  public SettingTree resolve(DeviceDefinition definition, String origin) {
    Driver<?> driver =
        find(definition.driver())
            .orElseThrow(() -> new BadInputException(origin + ": " + missing(definition) + known()))
            .driver;
    SettingTree settings = definition.settings();
    settings.requireKnown(
        Stream.concat(
                SettingKey.allOf(driver.settingsType()).stream().map(SettingKey::key),
                DeviceDefinition.RUNTIME_KEYS.stream())
            .toList());
    settings.bind(driver.settingsType());
    return settings.resolved(driver.settingsType());
  }

  /**
   * The keys that a driver cannot do without. Among them are those that say which unit it opens.
   */
  public List<String> requiredKeys(String driver) {
    return find(driver).stream()
        .flatMap(entry -> SettingKey.allOf(entry.driver.settingsType()).stream())
        .filter(key -> key.byDefault().isEmpty())
        .filter(key -> !key.type().getTypeName().startsWith(Optional.class.getName()))
        .map(SettingKey::key)
        .toList();
  }

  @Override
  public Connection open(DeviceDefinition definition, Surroundings surroundings) {
    Entry entry =
        find(definition.driver())
            .orElseThrow(
                () -> new Fault(Detail.DRIVER_MISSING, definition.role(), missing(definition)));
    Device device = open(entry.driver, definition.settings(), surroundings);
    try {
      Identity identity = Objects.requireNonNull(device.identity(), "the device has no identity");
      return new Connection(device, identity, entry.bundle, entry.version);
    } catch (RuntimeException | Error e) {
      device.close();
      throw e;
    }
  }

  private static <S extends Record> Device open(
      Driver<S> driver, SettingTree settings, DriverContext context) {
    return driver.open(settings.bind(driver.settingsType()), context);
  }

  private Optional<Entry> find(String name) {
    return entries.stream().filter(entry -> entry.name.equals(name)).findFirst();
  }

  private static String missing(DeviceDefinition definition) {
    return "no installed bundle has the driver '%s', which the device '%s' needs"
        .formatted(definition.driver(), definition.role());
  }

  private String known() {
    List<String> names = entries.stream().map(Entry::name).distinct().sorted().toList();
    return names.isEmpty() ? "" : "; the installed drivers are " + String.join(", ", names);
  }
}
