package org.lightloop.device.sim.diffractive.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.Seeds;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.device.Size;
import org.lightloop.compute.kernel.Cores;

/** The ports {@code dmd}, {@code slm}, {@code threshold} and {@code sensor}, and what they show. */
final class DiffractiveTable implements Device, OpticalTable {
  private static final List<String> PORTS = List.of("dmd", "slm", "threshold", "sensor");

  private final TableSettings settings;
  private final long seed;
  private final Size window;
  private final String serial;
  private final LightPath path;
  private final EventPixels pixels;
  private @Nullable GreyFrame picture;
  private double lightLevel;
  private @Nullable Measurement played;
  private List<BitFrame> spikes = List.of();

  DiffractiveTable(TableSettings settings, long seed) {
    this.settings = settings;
    this.seed = seed;
    window = new Size(settings.window(), settings.window());
    serial =
        UUID.nameUUIDFromBytes((seed + " " + settings).getBytes(UTF_8)).toString().substring(0, 13);
    path = new LightPath(settings, window, seed);
    pixels = new EventPixels(settings, window, seed);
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
    return window;
  }

  @Override
  public double rating(String port, String name) {
    requirePort(port + " " + name, List.of("sensor contrast"));
    return settings.contrast();
  }

  @Override
  public synchronized void set(String port, double[] values) {
    requirePort(port, List.of("threshold"));
    if (values.length != 1 || !(values[0] >= 0 && values[0] <= 1)) {
      throw new DeviceException(
          "the threshold light takes one level from 0 to 1, not " + Arrays.toString(values));
    }
    lightLevel = values[0];
  }

  @Override
  public synchronized void show(String port, GreyFrame shown) {
    requirePort(port, List.of("slm"));
    requireWindow(shown.size());
    if (picture == null || !Arrays.equals(picture.levels(), shown.levels())) {
      path.show(shown);
      picture = shown;
    }
  }

  @Override
  public synchronized void play(String port, Measurement measurement, List<BitFrame> patterns) {
    requirePort(port, List.of("dmd"));
    patterns.forEach(pattern -> requireWindow(pattern.size()));
    long[] noiseKeys =
        Seeds.stream(seed, measurement.purpose().name(), measurement.id())
            .longs(patterns.size())
            .toArray();
    BitFrame[] frames = new BitFrame[patterns.size()];
    played = null;
    if (lightLevel > 0) {
      // Each hard reset wipes the last frame, so the frames are independent.
      float reference = (float) (lightLevel * settings.lightFullScale());
      Cores.forEachInPart(
          frames.length,
          (n, part) ->
              frames[n] =
                  pixels.fireAfterReset(
                      path.light(patterns.get(n), measurement.clock() + n, noiseKeys[n], part),
                      reference));
    } else {
      float[] references = new float[window.pixels()];
      for (int n = 0; n < frames.length; n++) {
        frames[n] =
            pixels.fireWithoutReset(
                path.light(patterns.get(n), measurement.clock() + n, noiseKeys[n], 0), references);
      }
    }
    spikes = List.of(frames);
    played = measurement;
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

  private void requireWindow(Size size) {
    if (!size.equals(window)) {
      throw new DeviceException("the table's window is " + window + " pixels, not " + size);
    }
  }

  @Override
  public void close() {}
}
