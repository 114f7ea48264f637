package org.lightloop.device.scpi;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.PowerMeter;

/** Power meters that are read in turn. Each reading is measured after it is asked for. */
final class Meters implements Device, PowerMeter {
  private record Channel(Instrument meter, String query, boolean inDbm) {
    double watts() {
      double value = meter.ask(query, Answers::number);
      double watts = inDbm ? 1e-3 * Math.pow(10, value / 10) : value;
      if (!Double.isFinite(watts)) {
        throw new DeviceException("the meter reads " + value + " dBm");
      }
      return watts;
    }
  }

  private final MeterSettings settings;
  private final List<Instrument> meters = new ArrayList<>();
  private final List<Channel> channels = new ArrayList<>();

  Meters(MeterSettings settings) {
    this.settings = settings;
  }

  void connect(String address) {
    Instrument meter = new Instrument(address, settings.line());
    meters.add(meter);
    MeterSettings.Commands commands = settings.commands();
    for (int channel : settings.channels()) {
      commands.setup().ifPresent(setup -> meter.send(Knob.forChannel(setup, channel)));
      settings
          .wavelength()
          .map(length -> length.metres() * 1e9)
          .ifPresent(
              nm ->
                  meter.set(
                      commands.wavelength(), channel, nm, taken -> Math.abs(taken - nm) <= 1));
      boolean inDbm = staysInDbm(meter, channel);
      channels.add(
          new Channel(meter, Knob.forChannel(commands.read().orElseThrow(), channel), inDbm));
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
    return channels.stream().mapToDouble(Channel::watts).toArray();
  }

  @Override
  public Map<String, Object> report() {
    return Map.of("identity", joined(Instrument::name));
  }

  @Override
  public void close() {
    meters.forEach(Instrument::close);
  }

  /** A meter that has no query for its unit reads in watts. */
  private boolean staysInDbm(Instrument meter, int channel) {
    Knob unit = settings.commands().unit();
    meter.offer(unit.command(channel, "W"));
    return meter.askIfKnown(unit.query(channel), Meters::isDbm).orElse(false);
  }

  private String joined(Function<Instrument, String> part) {
    return meters.stream().map(part).collect(Collectors.joining(" + "));
  }

  private static boolean isDbm(String unit) {
    return switch (unit.replace("\"", "").toUpperCase(Locale.ROOT)) {
      case "W", "WATT", "1", "+1" -> false;
      case "DBM", "0", "+0" -> true;
      default -> throw Answers.garbled(unit, "W or DBM");
    };
  }
}
