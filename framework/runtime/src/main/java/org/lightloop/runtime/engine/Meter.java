package org.lightloop.runtime.engine;

import java.util.function.Function;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.host.BenchLease;

/** Makes measurements on a leased bench, and accounts for every attempt. */
public record Meter(BenchLease lease, Witness witness) {
  public <T> T measure(Measurement measurement, int exposures, Function<Devices, T> work) {
    T result =
        lease.measure(
            measurement,
            devices -> {
              witness.exposing(exposures);
              return work.apply(devices);
            });
    witness.measured(measurement, lease.driverBundles());
    return result;
  }
}
