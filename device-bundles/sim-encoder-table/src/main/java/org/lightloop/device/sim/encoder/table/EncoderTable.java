package org.lightloop.device.sim.encoder.table;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.device.Size;

/**
 * The light's path: DMD or scene, first multiplier, intensifier, second multiplier. Cameras look at
 * the first LCD, at the phosphor and at the outputs.
 */
final class EncoderTable implements Device, OpticalTable {
  private static final Set<String> PORTS =
      Set.of(
          "table",
          "light",
          "dmd",
          "lamp",
          "turntable",
          "changer",
          "lcd1",
          "intensifier",
          "lcd2",
          "monitor1",
          "monitor2",
          "camera");
  private static final int SUPERPIXEL = 49;
  private static final double DRIFT_PERIOD_EXPOSURES = 400_000;

  private final TableSettings settings;
  private final long seed;
  private final Multiplier first;
  private final Intensifier intensifier;
  private final Multiplier second;
  private final Scene scene = new Scene();
  private final Map<String, Sensor> sensors;
  private final int[] pixelOfMirror;
  private final double driftPhase;
  private final Buffer pictures = new Buffer();
  private final Buffer sums = new Buffer();
  private final Buffer phosphor = new Buffer();
  private double light;
  private double lamp;
  private @Nullable Sequence played;

  /** The light that each camera had during one sequence, frame by frame. */
  private record Sequence(Measurement measurement, long noiseSeed, Map<String, View> views) {}

  private record View(List<float[]> frames, int binning) {}

  EncoderTable(TableSettings settings, long seed) {
    this.settings = settings;
    this.seed = seed;
    int neurons = settings.neuronsAcross();
    first = new Multiplier(settings.side(), 1, 1, neurons, settings, Seeds.stream(seed, "lcd1"));
    intensifier = new Intensifier(settings, Seeds.stream(seed, "intensifier"));
    second =
        new Multiplier(
            neurons, 6, 2, settings.outputsAcross(), settings, Seeds.stream(seed, "lcd2"));
    sensors =
        Map.of(
            "monitor1", new Sensor(first.size().width(), 4e7, 1, settings.readNoise()),
            "monitor2", new Sensor(neurons, 2e7, SUPERPIXEL, settings.readNoise()),
            "camera",
                new Sensor(
                    settings.outputsAcross(),
                    2.5e7 / first.outputs(),
                    SUPERPIXEL,
                    settings.readNoise()));
    int mirrors = settings.mirrors();
    int width = settings.side() * mirrors;
    pixelOfMirror = new int[width * width];
    Arrays.setAll(
        pixelOfMirror, at -> at / width / mirrors * settings.side() + at % width / mirrors);
    driftPhase = Seeds.stream(seed, "drift").nextDouble(Math.TAU);
  }

  @Override
  public Identity identity() {
    return unit("table");
  }

  @Override
  public Identity unit(String port) {
    if (!PORTS.contains(port)) {
      throw noSuch("port", port);
    }
    return new Identity(
        "simulated encoder " + port,
        "%d-%08x".formatted(seed, settings.toString().hashCode()),
        true);
  }

  @Override
  public Size size(String port) {
    return switch (port) {
      case "dmd" ->
          new Size(settings.side() * settings.mirrors(), settings.side() * settings.mirrors());
      case "lcd1", "lcd2" -> lcd(port).size();
      default -> sensor(port).size();
    };
  }

  @Override
  public synchronized double rating(String port, String name) {
    return switch (port + " " + name) {
      case "turntable position" -> scene.degrees();
      case "changer position" -> scene.sign();
      default -> throw noSuch("figure '" + name + "'", port);
    };
  }

  @Override
  public synchronized void set(String port, double[] values) {
    double value = values[0];
    switch (port) {
      case "light" -> light = value;
      case "lamp" -> lamp = value;
      case "intensifier" -> intensifier.setVolts(value);
      case "turntable" -> scene.turn(value);
      case "changer" -> scene.choose(value);
      case "monitor1/binning" -> bin((int) value);
      default -> sensor(port).setExposure(value);
    }
  }

  private void bin(int side) {
    if (side != 1 && side != first.pitch()) {
      throw new DeviceException("monitor1 bins by 1 or " + first.pitch() + ", not by " + side);
    }
    sensor("monitor1").setBinning(side);
  }

  @Override
  public synchronized void show(String port, GreyFrame picture) {
    lcd(port).show(picture);
  }

  @Override
  public synchronized void play(String port, Measurement measurement, List<BitFrame> patterns) {
    if (!port.equals("dmd")) {
      throw noSuch("DMD", port);
    }
    played = null;
    int frames = patterns.size();
    // One measurement plays a sequence at each pose of the scene, and each has noise of its own.
    long pose = lamp > 0 ? Double.doubleToLongBits(scene.degrees()) + scene.sign() + 1 : 0;
    RandomGenerator random =
        Seeds.stream(seed, measurement.purpose().name(), measurement.id(), pose);
    Floats inputs = illuminate(patterns, measurement.clock());
    Floats behindFirst = sums.ofLength(frames * first.outputs());
    first.multiply(inputs, frames, behindFirst);
    Floats glow = phosphor.ofLength(behindFirst.length());
    intensifier.amplify(behindFirst, frames, glow, random);
    int binning = sensor("monitor1").binning();
    View lcd =
        view(
            frames,
            binning,
            frame ->
                binning == 1
                    ? first.image(inputs.part(frame, frames), sums)
                    : behindFirst.part(frame, frames).toArray());
    Floats behindSecond = sums.ofLength(frames * second.outputs());
    second.multiply(glow, frames, behindSecond);
    Crosstalk crosstalk = new Crosstalk(settings.outputsAcross(), settings.crosstalk());
    played =
        new Sequence(
            measurement,
            random.nextLong(),
            Map.of(
                "monitor1", lcd,
                "monitor2", view(frames, 1, frame -> glow.part(frame, frames).toArray()),
                "camera",
                    view(frames, 1, frame -> crosstalk.spill(behindSecond.part(frame, frames)))));
  }

  private static View view(int frames, int binning, IntFunction<float[]> frameAt) {
    return new View(IntStream.range(0, frames).mapToObj(frameAt).toList(), binning);
  }

  /** The pictures in front of the first microlens array, which cannot resolve single mirrors. */
  private Floats illuminate(List<BitFrame> patterns, long clock) {
    int side = settings.side();
    double power =
        1
            + settings.drift()
                * StrictMath.sin(driftPhase + Math.TAU * clock / DRIFT_PERIOD_EXPOSURES);
    float mirror = (float) (power * light / (settings.mirrors() * settings.mirrors()));
    Floats all = pictures.ofLength(patterns.size() * side * side);
    float[] picture = new float[side * side];
    for (int frame = 0; frame < patterns.size(); frame++) {
      BitFrame pattern = patterns.get(frame);
      if (!pattern.size().equals(size("dmd"))) {
        throw new DeviceException("a DMD of " + size("dmd") + " cannot show " + pattern.size());
      }
      Arrays.fill(picture, 0);
      long[] words = pattern.words();
      for (int word = 0; word < words.length; word++) {
        for (long left = words[word]; left != 0; left &= left - 1) {
          picture[pixelOfMirror[word * Long.SIZE + Long.numberOfTrailingZeros(left)]] += mirror;
        }
      }
      Floats own = all.part(frame, patterns.size());
      own.copyFrom(picture);
      if (lamp > 0) {
        scene.addTo(own, side, power * lamp);
      }
    }
    return all;
  }

  @Override
  public synchronized List<CameraFrame> frames(String port, Measurement measurement) {
    Sensor sensor = sensor(port);
    if (played == null || !played.measurement().equals(measurement)) {
      throw new DeviceException(port + " had no triggers for this measurement");
    }
    View view = Objects.requireNonNull(played.views().get(port));
    RandomGenerator random = Seeds.stream(played.noiseSeed(), port);
    return view.frames().stream().map(frame -> sensor.read(frame, view.binning(), random)).toList();
  }

  private Multiplier lcd(String port) {
    return switch (port) {
      case "lcd1" -> first;
      case "lcd2" -> second;
      default -> throw noSuch("LCD", port);
    };
  }

  private Sensor sensor(String port) {
    Sensor sensor = sensors.get(port);
    if (sensor == null) {
      throw noSuch("camera", port);
    }
    return sensor;
  }

  private static DeviceException noSuch(String what, String port) {
    return new DeviceException("the encoder table has no " + what + " at '" + port + "'");
  }

  @Override
  public void close() {}
}
