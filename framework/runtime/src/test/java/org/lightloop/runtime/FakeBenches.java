package org.lightloop.runtime;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.lightloop.api.Seeds;
import org.lightloop.api.device.Capability;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.PowerMeter;
import org.lightloop.api.host.BenchLease;
import org.lightloop.api.host.BenchListener;
import org.lightloop.api.host.Benches;
import org.lightloop.api.host.MeasurementAbandonedException;
import org.lightloop.api.settings.SettingTree;

/** Benches of one power meter, whose light, presence and serial number a test controls. */
final class FakeBenches implements Benches {
  static final DeviceNeed METER = new DeviceNeed("meter", PowerMeter.class);

  final Set<String> leased = ConcurrentHashMap.newKeySet();
  final List<Measurement> measured = new CopyOnWriteArrayList<>();
  volatile double light = 1;
  volatile boolean away;
  volatile boolean safe = true;
  volatile String serial = "A";

  /** Called before each attempt; throwing {@link DeviceException} has it repeated. */
  volatile Consumer<Measurement> before = _ -> {};

  @Override
  public SettingTree resolve(SettingTree section) {
    return section;
  }

  @Override
  public Optional<BenchLease> tryLease(SettingTree definition, BenchListener listener) {
    String name = definition.get("name").orElseThrow().text();
    return leased.add(name) ? Optional.of(new Lease(name, listener)) : Optional.empty();
  }

  private final class Lease implements BenchLease {
    private final String name;
    private final BenchListener listener;
    private volatile boolean abandoned;
    private String known = serial;

    Lease(String name, BenchListener listener) {
      this.name = name;
      this.listener = listener;
    }

    @Override
    public Map<String, Identity> require(List<DeviceNeed> needs) {
      awaitDevice();
      return Map.of("meter", unit(serial));
    }

    @Override
    public <T> T measure(Measurement measurement, Function<Devices, T> work) {
      try {
        before.accept(measurement);
      } catch (DeviceException e) {
        work.apply(new Meter(measurement, 0));
        listener.discarded(measurement, e.getMessage());
        return measure(measurement.retried(), work);
      }
      awaitDevice();
      safe = false;
      measured.add(measurement);
      return work.apply(new Meter(measurement, light));
    }

    private void awaitDevice() {
      if (away) {
        safe = true;
        listener.waiting("the meter is away");
        Lab.await(() -> !away || abandoned);
        if (!abandoned) {
          listener.resumed();
        }
      }
      if (!known.equals(serial)) {
        listener.identityChanged("meter", unit(known), unit(serial));
        known = serial;
      }
      if (abandoned) {
        throw new MeasurementAbandonedException("abandoned");
      }
    }

    private static Identity unit(String serial) {
      return new Identity("meter", serial, true);
    }

    @Override
    public void abandon() {
      abandoned = true;
    }

    @Override
    public void proceed() {
      abandoned = false;
    }

    @Override
    public void makeSafe() {
      safe = true;
    }

    @Override
    public Map<String, String> driverBundles() {
      return Map.of("driver", "1.0");
    }

    @Override
    public void close() {
      safe = true;
      leased.remove(name);
    }
  }

  /** Reads the light, and noise that follows the measurement's id and clock. */
  private record Meter(Measurement measurement, double light) implements Devices, PowerMeter {
    @Override
    public <C extends Capability> C get(String role, Class<C> capability) {
      return capability.cast(this);
    }

    @Override
    public double[] readWatts(Measurement now) {
      return new double[] {
        light, 0.01 * Seeds.stream(0, now.purpose().name(), now.id(), now.clock()).nextGaussian()
      };
    }
  }
}
