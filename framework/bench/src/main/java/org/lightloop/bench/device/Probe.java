package org.lightloop.bench.device;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.BinaryDisplay;
import org.lightloop.api.device.Camera;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.EventSensor;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.device.Positioner;
import org.lightloop.api.device.PowerMeter;
import org.lightloop.api.device.VoltageSource;
import org.lightloop.bench.definition.Capabilities;
import org.lightloop.bench.definition.DeviceDefinition;

/**
 * Opens a device outside any bench, and reads it once. It makes no call that sets anything, not
 * even the safe state, so an output that is on stays as it is.
 */
public final class Probe {
  private static final String READING = "reading";
  private static final Measurement LOOK = new Measurement(Measurement.Purpose.PREFLIGHT, 0, 0, 0);

  private final Connector connector;
  private volatile Map<String, Object> result = Map.of();
  private volatile String opened = "";

  public Probe(Connector connector) {
    this.connector = connector;
  }

  /** The whole probe has the device's deadline. A simulated device needs a {@code table}. */
  public Map<String, Object> run(DeviceDefinition device, Optional<DeviceDefinition> table) {
    DriverThread thread = new DriverThread("probe");
    DeviceSlot slot = new DeviceSlot(device, thread, _ -> {});
    try {
      thread.run(
          errand -> result = errand.call(slot, "the probe", () -> open(device, table)),
          () -> false);
      return result;
    } catch (Fault e) {
      throw new Fault(e.detail(), e.role(), opened + e.reason());
    } finally {
      thread.retire();
    }
  }

  private Map<String, Object> open(DeviceDefinition device, Optional<DeviceDefinition> table) {
    if (table.isEmpty()) {
      return openAt(device, Optional.empty());
    }
    try (Device optics = connect(table.get(), Optional.empty()).device()) {
      if (optics instanceof OpticalTable simulated) {
        return openAt(device, Optional.of(simulated));
      }
      throw new BadInputException("'" + table.get().driver() + "' is no simulated table");
    }
  }

  private Map<String, Object> openAt(DeviceDefinition definition, Optional<OpticalTable> table) {
    Connection connection = connect(definition, table);
    try (Device device = connection.device()) {
      Identity identity = connection.identity();
      String name = (identity.model() + " " + identity.serial()).strip();
      opened = "opened " + name + ", but ";
      Map<String, Object> fields = new LinkedHashMap<>();
      fields.put("identity", name);
      fields.put("model", identity.model());
      fields.put("serial", identity.serial());
      fields.put("simulated", identity.simulated());
      fields.put(
          "capabilities", Capabilities.of(device).stream().map(Class::getSimpleName).toList());
      new TreeMap<>(device.report()).forEach((key, value) -> fields.put(key, plain(value)));
      if (!fields.containsKey(READING)) {
        read(device, fields);
      }
      return fields;
    }
  }

  private Connection connect(DeviceDefinition device, Optional<OpticalTable> table) {
    return connector.open(device, new Surroundings("probe", device.role(), 1, table, () -> {}));
  }

  private static void read(Device device, Map<String, Object> fields) {
    switch (device) {
      case PowerMeter meter -> {
        List<Double> watts = Arrays.stream(meter.readWatts(LOOK)).boxed().toList();
        fields.put(READING, watts.size() == 1 ? watts.getFirst() : watts);
        fields.put("unit", "W");
      }
      case Positioner stage -> fields.put(READING, stage.position());
      case Camera camera -> {
        camera.arm(LOOK, 1);
        fields.put(READING, summary(camera.readFrames(LOOK).getFirst()));
      }
      case EventSensor sensor -> {
        sensor.arm(LOOK, 1);
        int spikes = sensor.readSpikes(LOOK).getFirst().countOn();
        fields.put(READING, Map.of("size", sensor.size().toString(), "spikes", spikes));
      }
      case GreyDisplay display -> fields.put(READING, Map.of("size", display.size().toString()));
      case BinaryDisplay display -> fields.put(READING, Map.of("size", display.size().toString()));
      case VoltageSource source -> fields.put(READING, Map.of("channels", source.channels()));
      default -> fields.put(READING, "none: this device has nothing to read");
    }
  }

  private static Map<String, Object> summary(CameraFrame frame) {
    short[] counts = frame.counts();
    IntSummaryStatistics all =
        IntStream.range(0, counts.length)
            .map(i -> Short.toUnsignedInt(counts[i]))
            .summaryStatistics();
    return new TreeMap<>(
        Map.of(
            "size",
            frame.size().toString(),
            "bit_depth",
            frame.bitDepth(),
            "min",
            all.getMin(),
            "mean",
            all.getAverage(),
            "max",
            all.getMax()));
  }

  /** Nothing of the driver's own classes may leave, or Jackson's caches would keep its bundle. */
  private static Object plain(Object value) {
    return switch (value) {
      case Boolean _, Integer _, Long _, Double _ -> value;
      case List<?> items -> items.stream().map(Probe::plain).toList();
      default -> value.toString();
    };
  }
}
