package org.lightloop.bench.replay;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Capability;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.host.BenchLease;
import org.lightloop.bench.device.Proxies;
import org.lightloop.bench.wire.Stored;

/** A lease that writes down each completed measurement before it hands over the result. */
final class Recorder implements BenchLease {
  private final BenchLease lease;
  private final RecordingFile file;
  private final String id;

  private record Taken<T>(T result, List<Call> calls) {}

  private Recorder(BenchLease lease, RecordingFile file, String id) {
    this.id = id;
    this.lease = lease;
    this.file = file;
  }

  /** Starts the recording {@code id}, or goes on with it. Frees the lease if it cannot. */
  static Recorder start(BenchLease lease, Path path, String id) {
    try {
      List<RecordingFile.Entry> first = new ArrayList<>();
      RecordingFile file =
          RecordingFile.open(
              path,
              true,
              entry -> {
                if (first.isEmpty()) {
                  first.add(entry);
                }
              });
      try {
        if (first.isEmpty()) {
          file.append(RecordingFile.Key.TITLE, List.of(new Call(id, new byte[0])));
        } else if (file.calls(first.getFirst()).stream()
            .noneMatch(title -> title.request().equals(id))) {
          throw new BadInputException(path + " holds the recording of another run");
        }
        return new Recorder(lease, file, id);
      } catch (RuntimeException e) {
        file.close();
        throw e;
      }
    } catch (RuntimeException e) {
      lease.close();
      throw e;
    }
  }

  /**
   * The units are named after the recording, so that no stored calibration fits them: the run
   * measures its own, and a replay finds them.
   */
  @Override
  public Map<String, Identity> require(List<DeviceNeed> needs) {
    Map<String, Identity> units = new LinkedHashMap<>(lease.require(needs));
    units.replaceAll(
        (_, unit) ->
            new Identity(unit.model(), unit.serial() + " in recording " + id, unit.simulated()));
    file.append(
        RecordingFile.Key.UNITS,
        units.entrySet().stream()
            .map(unit -> new Call(unit.getKey(), Stored.bytesOf(unit.getValue())))
            .toList());
    return units;
  }

  @Override
  public <T> T measure(Measurement measurement, Function<Devices, T> work) {
    Taken<T> taken =
        lease.measure(
            measurement,
            devices -> {
              Watched watched = new Watched(devices, new ArrayList<>());
              return new Taken<>(work.apply(watched), watched.calls);
            });
    file.append(RecordingFile.Key.of(measurement), taken.calls);
    return taken.result;
  }

  @Override
  public void abandon() {
    lease.abandon();
  }

  @Override
  public void proceed() {
    lease.proceed();
  }

  @Override
  public void makeSafe() {
    lease.makeSafe();
  }

  @Override
  public Map<String, String> driverBundles() {
    return lease.driverBundles();
  }

  @Override
  public void close() {
    try (file) {
      lease.close();
      file.flush();
    }
  }

  private record Watched(Devices devices, List<Call> calls) implements Devices {
    @Override
    public Measurement measurement() {
      return devices.measurement();
    }

    @Override
    public boolean has(String role) {
      boolean present = devices.has(role);
      calls.add(new Call(Call.presence(role), Stored.bytesOf(present)));
      return present;
    }

    @Override
    public <C extends Capability> C get(String role, Class<C> capability) {
      C device = devices.get(role, capability);
      return Proxies.of(
          capability,
          (_, method, arguments) -> {
            String request = Call.request(role, method, arguments);
            Object answer = Proxies.forward(device, method, arguments);
            calls.add(new Call(request, Stored.bytesOf(answer)));
            return answer;
          });
    }
  }
}
