package org.lightloop.device.sim.diffractive.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.device.Size;
import org.lightloop.compute.kernel.Cores;

/** The ports of the diffractive bench, and what they show. */
final class DiffractiveTable implements Device, OpticalTable {
  private static final List<String> PORTS = List.of("dmd", "slm", "threshold", "sensor", "laser");

  private final TableSettings settings;
  private final long seed;
  private final String serial;
  private final LightPath path;
  private final EventPixels pixels;
  private @Nullable GreyFrame picture;
  private double lightLevel;

  /** A bench without a device at the port {@code laser} has it at full power. */
  private double laserLevel = 1;

  private @Nullable Measurement played;
  private List<BitFrame> spikes = List.of();

  DiffractiveTable(TableSettings settings, long seed) {
    this.settings = settings;
    this.seed = seed;
    serial =
        UUID.nameUUIDFromBytes((seed + " " + settings.fingerprint()).getBytes(UTF_8))
            .toString()
            .substring(0, 13);
    path = new LightPath(settings, new Size(settings.window(), settings.window()), seed);
    pixels = new EventPixels(settings, path.face().lit(), seed);
  }

  @Override
  public Identity identity() {
    return new Identity("simulated diffractive table", serial, true);
  }

  @Override
  public Identity unit(String port) {
    requirePort(port, PORTS);
    return new Identity("simulated " + port, serial, true);
  }

  @Override
  public Size size(String port) {
    requirePort(port, PORTS);
    return switch (port) {
      case "dmd" -> path.dmd();
      case "sensor" -> path.face().size();
      default -> path.slm();
    };
  }

  @Override
  public double rating(String port, String name) {
    requirePort(port + " " + name, List.of("sensor contrast"));
    return settings.contrast();
  }

  @Override
  public synchronized void set(String port, double[] values) {
    requirePort(port, List.of("threshold", "laser"));
    if (values.length != 1 || !(values[0] >= 0 && values[0] <= 1)) {
      throw new DeviceException(
          "a light takes one level from 0 to 1, not " + Arrays.toString(values));
    }
    if (port.equals("laser")) {
      laserLevel = values[0];
    } else {
      lightLevel = values[0];
    }
  }

  @Override
  public synchronized void show(String port, GreyFrame shown) {
    requirePort(port, List.of("slm"));
    requireSize(port, shown.size());
    if (picture == null || !Arrays.equals(picture.levels(), shown.levels())) {
      path.show(shown);
      picture = shown;
    }
  }

  @Override
  public synchronized void play(String port, Measurement measurement, List<BitFrame> patterns) {
    Lighting lighting = begin(port, measurement, patterns);
    BitFrame[] frames = new BitFrame[patterns.size()];
    if (lightLevel > 0) {
      // Each hard reset wipes the last frame, so the frames are independent.
      Cores.forEachInPart(
          frames.length,
          (n, part) -> frames[n] = pixels.fireAfterReset(lighting.of(n, part), thresholdLight()));
    } else {
      float[] references = new float[path.face().lit().pixels()];
      for (int n = 0; n < frames.length; n++) {
        frames[n] = pixels.fireWithoutReset(lighting.of(n, 0), references);
      }
    }
    end(measurement, frames);
  }

  @Override
  public synchronized void playAt(
      String port, Measurement measurement, double frameRate, List<BitFrame> patterns) {
    Lighting lighting = begin(port, measurement, patterns);
    TimedPixels timed = new TimedPixels(pixels, path.face().lit(), settings.timing(), frameRate);
    BitFrame[] frames = new BitFrame[patterns.size()];
    Floats[] lights = new Floats[Cores.COUNT];
    for (int next = 0; next < frames.length; next += lights.length) {
      int first = next;
      int count = Math.min(lights.length, frames.length - first);
      Cores.forEach(count, k -> lights[k] = lighting.of(first + k, k));
      for (int k = 0; k < count; k++) {
        frames[first + k] = timed.frame(lights[k], thresholdLight());
      }
    }
    end(measurement, frames);
  }

  /** The light of one of a sequence's patterns; valid until this {@code part} asks again. */
  private interface Lighting {
    Floats of(int pattern, int part);
  }

  private Lighting begin(String port, Measurement measurement, List<BitFrame> patterns) {
    requirePort(port, List.of("dmd"));
    patterns.forEach(pattern -> requireSize(port, pattern.size()));
    long[] noiseKeys =
        Seeds.stream(seed, measurement.purpose().name(), measurement.id())
            .longs(patterns.size())
            .toArray();
    played = null;
    return (n, part) ->
        path.light(patterns.get(n), laserLevel, measurement.clock() + n, noiseKeys[n], part);
  }

  private void end(Measurement measurement, BitFrame[] frames) {
    spikes = Stream.of(frames).map(path.face()::whole).toList();
    played = measurement;
  }

  private float thresholdLight() {
    return (float) (lightLevel * settings.lightFullScale());
  }

  @Override
  public synchronized List<BitFrame> spikes(String port, Measurement measurement) {
    requirePort(port, List.of("sensor"));
    if (!measurement.equals(played)) {
      throw new DeviceException("no trigger came for measurement " + measurement.id());
    }
    return spikes;
  }

  private static void requirePort(String port, List<String> allowed) {
    if (!allowed.contains(port)) {
      throw new DeviceException(
          "'"
              + port
              + "' does not fit here; the simulated diffractive table expects "
              + String.join(", ", allowed));
    }
  }

  private void requireSize(String port, Size size) {
    if (!size.equals(size(port))) {
      throw new DeviceException(
          "the table's '" + port + "' has " + size(port) + " pixels, not " + size);
    }
  }

  @Override
  public void close() {}
}
