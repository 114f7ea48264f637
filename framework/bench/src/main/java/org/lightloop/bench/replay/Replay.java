package org.lightloop.bench.replay;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Capability;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.host.BenchLease;
import org.lightloop.api.host.MeasurementAbandonedException;
import org.lightloop.bench.definition.DeviceDefinition;
import org.lightloop.bench.device.Proxies;
import org.lightloop.bench.wire.Stored;

/** A recording in the place of a bench. It answers only the very calls that were recorded. */
final class Replay implements BenchLease {
  private final Path path;
  private final Map<RecordingFile.Key, List<RecordingFile.Entry>> entries = new HashMap<>();
  private final RecordingFile file;
  private final Map<String, Identity> units = new TreeMap<>();
  private volatile boolean abandoned;

  Replay(Path path) {
    this.path = path;
    file =
        RecordingFile.open(
            path,
            false,
            entry -> entries.computeIfAbsent(entry.key(), _ -> new ArrayList<>(1)).add(entry));
    try {
      takes(RecordingFile.Key.UNITS)
          .flatMap(List::stream)
          .forEach(
              note ->
                  units.put(
                      note.request(),
                      (Identity)
                          Objects.requireNonNull(Stored.valueOf(note.answer(), Identity.class))));
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private Stream<List<Call>> takes(RecordingFile.Key key) {
    return entries.getOrDefault(key, List.of()).stream().map(file::calls);
  }

  /** The recorded roles, with the table that marks a bench as simulated if any of them was. */
  Stream<String> roles() {
    Stream<String> table =
        units.values().stream()
            .filter(Identity::simulated)
            .limit(1)
            .map(_ -> DeviceDefinition.TABLE);
    return Stream.concat(table, units.keySet().stream());
  }

  @Override
  public Map<String, Identity> require(List<DeviceNeed> needs) {
    Map<String, Identity> found = new LinkedHashMap<>();
    for (DeviceNeed need : needs) {
      Identity unit = units.get(need.role());
      if (unit == null) {
        throw new BadInputException(
            "the recording %s has no device in the role '%s'; it has %s"
                .formatted(path, need.role(), units.keySet()));
      }
      found.put(need.role(), unit);
    }
    return found;
  }

  @Override
  public <T> T measure(Measurement measurement, Function<Devices, T> work) {
    if (abandoned) {
      throw new MeasurementAbandonedException("the replay of " + path + " was given up");
    }
    List<List<Call>> takes = takes(RecordingFile.Key.of(measurement)).toList();
    // A run that went back to a checkpoint used its last take, but keeps its first preflight.
    boolean firstCounts = measurement.purpose() == Measurement.Purpose.PREFLIGHT;
    return work.apply(new Playback(measurement, firstCounts ? takes : takes.reversed()));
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
  public void makeSafe() {}

  @Override
  public Map<String, String> driverBundles() {
    return Map.of();
  }

  @Override
  public void close() {
    file.close();
  }

  /** One measurement. Each call drops the takes that it contradicts. */
  private final class Playback implements Devices {
    private final Measurement measurement;
    private final List<List<Call>> takes;
    private int next;

    Playback(Measurement measurement, List<List<Call>> takes) {
      this.measurement = measurement;
      this.takes = new ArrayList<>(takes);
      if (takes.isEmpty()) {
        throw refusal("it was never made");
      }
    }

    @Override
    public Measurement measurement() {
      return measurement;
    }

    @Override
    public boolean has(String role) {
      return Boolean.TRUE.equals(Stored.valueOf(answer(Call.presence(role)), boolean.class));
    }

    @Override
    public <C extends Capability> C get(String role, Class<C> capability) {
      return Proxies.of(
          capability,
          (_, method, arguments) ->
              Stored.valueOf(
                  answer(Call.request(role, method, arguments)), method.getGenericReturnType()));
    }

    private byte[] answer(String request) {
      int step = next++;
      takes.removeIf(take -> step >= take.size() || !take.get(step).request().equals(request));
      if (takes.isEmpty()) {
        throw refusal(
            "the call "
                + request.substring(0, request.lastIndexOf(' '))
                + " is not the recorded one");
      }
      byte[] answer = takes.getFirst().get(step).answer();
      takes.removeIf(take -> !Arrays.equals(take.get(step).answer(), answer));
      return answer;
    }

    private BadInputException refusal(String cause) {
      return new BadInputException(
          "the recording %s does not hold %s measurement %d: %s. A replay must ask for exactly what the recorded run did"
              .formatted(
                  path,
                  measurement.purpose().name().toLowerCase(Locale.ROOT),
                  measurement.id(),
                  cause));
    }
  }
}
