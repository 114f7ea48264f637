package org.lightloop.device.scpi;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.PowerMeter;

/** Power meters that are read in turn. Each reading is measured after it is asked for. */
final class Meters implements Device, PowerMeter {
  private final MeterSettings settings;
  private final List<Instrument> meters = new ArrayList<>();
  private final List<MeterChannel> channels = new ArrayList<>();

  Meters(MeterSettings settings) {
    this.settings = settings;
  }

  void connect(String address) {
    Instrument meter = new Instrument(address, settings.line());
    meters.add(meter);
    for (int channel : settings.channels()) {
      channels.add(new MeterChannel(meter, channel, settings));
    }
  }

  @Override
  public Identity identity() {
    return new Identity(
        joined(meter -> meter.identity().model()),
        joined(meter -> meter.identity().serial()),
        false);
  }

  @Override
  public double[] readWatts(Measurement measurement) {
    return channels.stream().mapToDouble(MeterChannel::watts).toArray();
  }

  @Override
  public Map<String, Object> report() {
    return Map.of("identity", joined(Instrument::name));
  }

  @Override
  public void close() {
    meters.forEach(Instrument::close);
  }

  private String joined(Function<Instrument, String> part) {
    return meters.stream().map(part).collect(Collectors.joining(" + "));
  }
}
