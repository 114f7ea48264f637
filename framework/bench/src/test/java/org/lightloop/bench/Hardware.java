package org.lightloop.bench;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.lightloop.api.device.BinaryDisplay;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Camera;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.EventSensor;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.LightSource;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.device.Positioner;
import org.lightloop.api.device.PowerMeter;
import org.lightloop.api.device.Size;
import org.lightloop.api.device.VoltageSource;
import org.lightloop.api.settings.Setting;

/** Instruments that outlive their drivers, keep a log, and misbehave on request. */
public final class Hardware {
  public static final Size SIZE = new Size(9, 11);

  /** The settings of the test drivers. */
  public record Settings(@Setting(doc = "The unit's serial.", byDefault = "A") String serial) {}

  public final List<String> log = new CopyOnWriteArrayList<>();
  public final Map<String, Runnable> before = new ConcurrentHashMap<>();
  public final Map<String, DriverContext> contexts = new ConcurrentHashMap<>();
  public volatile double level;
  public volatile double[] volts = new double[2];
  public volatile List<BitFrame> played = List.of();

  /** A driver named {@code lamp}, {@code heater}, {@code optics} or {@code unit}. */
  public Driver<Settings> driver(String name) {
    return new Driver<>() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public Class<Settings> settingsType() {
        return Settings.class;
      }

      @Override
      public Device open(Settings settings, DriverContext context) {
        Base device =
            switch (name) {
              case "lamp" -> new Lamp();
              case "heater" -> new Heater();
              case "optics" -> new Optics();
              default -> new Unit();
            };
        device.context = context;
        device.serial = settings.serial;
        contexts.put(context.role(), context);
        device.note("open", "");
        return device;
      }
    };
  }

  public long count(String entry) {
    return log.stream().filter(entry::equals).count();
  }

  /** Makes the next {@code times} calls fail. */
  public void fail(String call, int times) {
    AtomicInteger left = new AtomicInteger(times);
    before.put(
        call,
        () -> {
          if (left.getAndDecrement() > 0) {
            throw new DeviceException("unplugged");
          }
        });
  }

  public void once(String call, Runnable action) {
    before.put(
        call,
        () -> {
          before.remove(call);
          action.run();
        });
  }

  private abstract class Base implements Device {
    DriverContext context;
    String serial;

    void note(String call, Object argument) {
      before.getOrDefault(context.role() + "." + call, () -> {}).run();
      log.add((context.role() + "." + call + " " + argument).strip());
    }

    @Override
    public Identity identity() {
      return new Identity("test", serial, true);
    }

    @Override
    public void close() {
      note("close", "");
    }
  }

  private final class Lamp extends Base implements LightSource {
    @Override
    public void setLevel(double next) {
      note("setLevel", next);
      level = next;
    }
  }

  private final class Heater extends Base implements VoltageSource {
    @Override
    public int channels() {
      return 2;
    }

    @Override
    public void setVoltages(double[] next) {
      note("setVoltages", Arrays.toString(next));
      volts = next;
    }
  }

  private final class Unit extends Base
      implements BinaryDisplay, EventSensor, Camera, GreyDisplay, Positioner, PowerMeter {
    private double position;

    @Override
    public Size size() {
      return SIZE;
    }

    @Override
    public void play(Measurement measurement, List<BitFrame> patterns) {
      note("play", measurement.id());
      context.table().play("dmd", measurement, patterns);
    }

    @Override
    public void blank() {
      note("blank", "");
    }

    @Override
    public double contrast() {
      return context.table().rating("sensor", "contrast");
    }

    @Override
    public void arm(Measurement measurement, int frames) {
      note("arm", frames);
    }

    @Override
    public List<BitFrame> readSpikes(Measurement measurement) {
      note("readSpikes", "");
      return context.table().spikes("sensor", measurement);
    }

    @Override
    public void setExposure(double seconds) {
      note("setExposure", seconds);
    }

    @Override
    public List<CameraFrame> readFrames(Measurement measurement) {
      short[] counts = new short[SIZE.pixels()];
      counts[1] = (short) 0xfffe;
      return List.of(new CameraFrame(SIZE, 16, counts));
    }

    @Override
    public void show(GreyFrame picture) {
      note("show", picture.levels()[0]);
    }

    @Override
    public void moveTo(double next) {
      note("moveTo", next);
      position = next;
    }

    @Override
    public double position() {
      return position;
    }

    @Override
    public void stop() {
      note("stop", "");
    }

    @Override
    public double[] readWatts(Measurement measurement) {
      note("readWatts", "");
      return new double[] {level, measurement.attempt(), Double.NaN, -0.0, 0.1 + 0.2};
    }
  }

  private final class Optics extends Base implements OpticalTable {
    @Override
    public Identity unit(String port) {
      return identity();
    }

    @Override
    public Size size(String port) {
      return SIZE;
    }

    @Override
    public double rating(String port, String name) {
      return 0.25;
    }

    @Override
    public void set(String port, double[] values) {
      note("set", port);
    }

    @Override
    public void show(String port, GreyFrame picture) {
      note("show", port);
    }

    @Override
    public void play(String port, Measurement measurement, List<BitFrame> patterns) {
      played = patterns;
    }

    @Override
    public List<BitFrame> spikes(String port, Measurement measurement) {
      return played;
    }
  }
}
